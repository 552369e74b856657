"""`@id` in a message."""

import re
from collections.abc import Iterator

from skill_router.index.terms import UNSPACED
from skill_router.library.library import Library

MAX_NAME_LENGTH = 128
MAX_SIGNS = 100  # of the `@` signs in a paste, so many are tried from each end

_LETTER = rf"[^\W_{UNSPACED}]"
_CODE = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`{1,3})(?!`)[^\n]{1,500}?(?P=ticks)",
    re.MULTILINE | re.DOTALL,
)
_URL = re.compile(rf"://[^\s<>()\"'{UNSPACED}]+")
_SIGN = re.compile(rf"[@＠](?<!{_LETTER}.)(?<!{_LETTER}[-_+].)(?<![/\\@].)(?=\w)")
# A name ends where neither a longer name, nor a path, address or dotted name goes on.
_NAME_END = re.compile(rf"(?<=\S)(?!{_LETTER}|(?:[-.:/\\@]|_++){_LETTER}|/[._])")


def mentions(text: str, library: Library) -> list[str]:
    """The known names that a text mentions, ambiguous ones too, in order."""
    if "@" not in text and "＠" not in text:
        return []
    prose = _URL.sub(" ", _CODE.sub(" ", text))
    starts = [sign.end() for sign in _SIGN.finditer(prose)]
    del starts[MAX_SIGNS:-MAX_SIGNS]
    longest = (next(_known_names(prose, start, library), None) for start in starts)
    return list(dict.fromkeys(filter(None, longest)))


def _known_names(text: str, start: int, library: Library) -> Iterator[str]:
    for end in reversed(list(_NAME_END.finditer(text, start + 1, start + MAX_NAME_LENGTH + 1))):
        name = text[start : end.start()]
        if library.find(name) or library.candidates(name):
            yield name
