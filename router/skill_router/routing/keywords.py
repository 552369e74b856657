"""Finding whole words and phrases in what the user said."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from skill_router.text.prose import without_addresses, without_blocks_of_code
from skill_router.text.user_text import ends
from skill_router.values.letters import LETTER
from skill_router.values.unicode import fold

_SEPARATORS = re.compile(r"[\s\u2010-\u2015-]+")
_LETTERS = re.compile(rf"{LETTER}+")
_START = re.compile(rf"(?<!{LETTER}|_)")
_END = re.compile(rf"(?!{LETTER}|_|[+#]++(?!\w))")
_PART_OF_ADDRESS = re.compile(r"\.\w|\w[/\\]")  # `.pdf`, `package.json`, `docs/adr`


class Keyword(NamedTuple):
    text: str
    words: frozenset[str]
    # Only an edge that is a letter or digit needs a boundary: `c++`, `.net` and CJK words have none.
    starts_word: bool
    ends_word: bool
    is_address: bool


class Said:
    """A message, ready for many keywords. One that is itself like a path or a URL also matches in those."""

    def __init__(self, message: str, length: int) -> None:
        self._message, self._length = message, length

    def keyword(self, written: str) -> str | None:
        """The keyword in its plain form, if it was said."""
        keyword = _prepared(written)
        if not keyword.text or not keyword.words <= self._words:
            return None
        text = self._plain if keyword.is_address else self._spoken
        start = -1
        while (start := text.find(keyword.text, start + 1)) >= 0:
            if (not keyword.starts_word or _START.match(text, start)) and (
                not keyword.ends_word or _END.match(text, start + len(keyword.text))
            ):
                return keyword.text
        return None

    @cached_property
    def _prose(self) -> str:
        # A cut through a paste may part a fence from its end, so the blocks go before most of the cutting.
        return ends(without_blocks_of_code(ends(self._message, 10 * self._length)), self._length)

    @cached_property
    def _plain(self) -> str:
        return _plain(self._prose)

    @cached_property
    def _spoken(self) -> str:
        return _plain(without_addresses(self._prose))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_LETTERS.findall(self._plain))


def _plain(text: str) -> str:
    return _SEPARATORS.sub(" ", fold(text).replace("’", "'")).strip()


@lru_cache(maxsize=65_536)
def _prepared(written: str) -> Keyword:
    text = _plain(written)
    starts_word, ends_word = bool(_LETTERS.match(text)), bool(_LETTERS.match(text[-1:]))
    words = frozenset(_LETTERS.findall(text))
    return Keyword(text, words, starts_word, ends_word, is_address=bool(_PART_OF_ADDRESS.search(text)))
