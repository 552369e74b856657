"""Where a message's clauses start. One message can hold several requests, so each clause gets a vector."""

import re

FEWEST_CHARACTERS = 10  # a shorter clause is part of its neighbour
MAX_CLAUSES = 8

_BREAK = re.compile(r"[.!?;:](?=\s)|[。！？；\n]|,?(?= (?:and|then|but|plus|as well as|along with) )")


def clause_starts(text: str) -> list[int]:
    """The offsets, of which the first is 0. In a long text, the middle is one clause."""
    starts = [0]
    for match in _BREAK.finditer(text):
        if starts[-1] + FEWEST_CHARACTERS <= match.end() <= len(text) - FEWEST_CHARACTERS:
            starts.append(match.end())
    del starts[MAX_CLAUSES // 2 + 1 : 1 - MAX_CLAUSES // 2]
    return starts


def clauses(text: str) -> list[str]:
    starts = clause_starts(text)
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]
