"""Plain output. Text from skills and messages passes through here, so that it cannot steer a terminal."""

import re
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

BAR_WIDTH = 30
SLOW_TO_INDEX = 100  # skills; a log gets no bar, but it should explain a long wait

# Control characters other than tab and newline, and the marks that reverse the direction of text.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def excerpt(text: str, width: int = 70) -> str:
    return _shortened(one_line(text), width)


def say(note: object) -> None:
    """Tell the user something beside the result, on stderr."""
    print(f"skill-router: {one_line(str(note))}", file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_table(rows: Sequence[Sequence[str]], max_width: int | None = None) -> None:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        line = "  ".join(padded).rstrip()
        print(_shortened(line, max_width) if max_width else line)


def show_progress(done: int, total: int, doing: str = "indexing") -> None:
    if sys.stderr.isatty():
        bar = f"{doing} [{'#' * (BAR_WIDTH * done // total):{BAR_WIDTH}}] {done:,}/{total:,}"
        sys.stderr.write(f"\r{bar}" if done < total else f"\r{' ' * len(bar)}\r")
        sys.stderr.flush()
    elif done == 0 and total >= SLOW_TO_INDEX:
        say(f"{doing} {counted(total, 'skill')}")


def _shortened(line: str, width: int) -> str:
    if _width(line) <= width:
        return line
    return line[: bisect_right(list(accumulate(map(_width, line[:width]))), width - 3)] + "..."


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1 for character in spacing)
