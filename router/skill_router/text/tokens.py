"""A token count that needs no download and errs on the high side."""

import math
import re
from collections.abc import Callable

TokenCounter = Callable[[str], int]

# The run lengths are the longest that kept the count at or above o200k_base for 99.5% of real skill files.
_PIECE = re.compile(
    r" ?(?:[A-Z]?[a-z]{1,8}|[A-Z]{1,3}|[!-/:-@\[-`{-~]{1,2}|[\u0370-\u06ff]{1,2})"
    r"|[0-9]{1,3}|\n{1,4}|[ \t]{1,16}|.",
    re.DOTALL,
)
_PER_EXTRA_BYTE = 0.375  # a CJK character counts 1.75: at 1.5, Cantonese and rare kanji came out too low


def estimate_tokens(text: str) -> int:
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return len(_PIECE.findall(text)) + math.ceil(extra_bytes * _PER_EXTRA_BYTE)
