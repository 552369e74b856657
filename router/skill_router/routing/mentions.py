"""`@id` in a message."""

import re

from skill_router.library.library import Library
from skill_router.library.names import name_ends
from skill_router.text.prose import without_code_and_urls
from skill_router.values.letters import LETTER

MAX_SIGNS = 100  # how many `@` signs are tried from each end of a long paste

_SIGN = re.compile(rf"[@＠](?<!{LETTER}.)(?<!{LETTER}[-_+].)(?<![/\\@].)(?=[\w.])")


def mentions(text: str, library: Library) -> list[str]:
    """The known names that a text mentions, ambiguous ones too, in order."""
    if "@" not in text and "＠" not in text:
        return []
    prose = without_code_and_urls(text)
    starts = [sign.end() for sign in _SIGN.finditer(prose)]
    del starts[MAX_SIGNS:-MAX_SIGNS]
    return list(dict.fromkeys(filter(None, (_longest_name(prose, start, library) for start in starts))))


def _longest_name(text: str, start: int, library: Library) -> str | None:
    names = (text[start:end] for end in name_ends(text, start))
    return next((name for name in names if library.find(name) or library.candidates(name)), None)
