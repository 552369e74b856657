"""`@id` in a message."""

import re
from collections.abc import Iterator

from skill_router.index.terms import UNSPACED
from skill_router.library.library import Library

MAX_NAME_LENGTH = 128
MAX_SIGNS = 100  # of the `@` signs in a paste, so many are tried from each end

# Python's \w leaves out combining accents, and the vowel signs of Indic scripts.
LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"

# In a chat, a fence also opens at the end of a sentence, and closes at the end of the code's last line.
_CODE = re.compile(
    r"(?:^[ \t>]*+(?=`{3,}+[^`\n]*+$|~{3})|(?<!`)(?=`{3,}+[\w+-]*+[ \t\r]*+\n))(?P<fence>`++|~++)"
    r".*?(?:^[ \t>]*+(?P=fence)[`~]*+|(?<![`~])(?P=fence)[ \t\r]*+$|\Z)"
    r"|(?<!`)(?P<ticks>`{1,3})(?!`)[^\n]+?(?P=ticks)",
    re.MULTILINE | re.DOTALL,
)
_URL = re.compile(rf"://[^\s<>()\"'{UNSPACED}]+")
_SIGN = re.compile(rf"[@＠](?<!{LETTER}.)(?<!{LETTER}[-_+].)(?<![/\\@].)(?=[\w.])")
# A name ends where neither a longer name, nor a path, address or dotted name goes on.
_NAME_END = re.compile(rf"(?<=\S)(?!{LETTER}|(?:[-.:@]|[.]?_++){LETTER}|[/\\][\w.*]|\+\+|#)")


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
