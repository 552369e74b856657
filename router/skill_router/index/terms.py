"""Text to the terms that lexical search matches: stemmed words, and pairs of neighbouring words."""

import re
import zlib
from functools import lru_cache

import numpy as np
import Stemmer
from numpy.typing import NDArray

from skill_router.values.letters import UNSPACED
from skill_router.values.unicode import fold

Terms = NDArray[np.uint32]

_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_FUNCTION_WORDS = frozenset(
    """a about all also am an and any are as at be been but by can could d did do does for from had has have
    he her his how i if in into is it its just ll m me my of on or our re s she should so some t than that
    the their them then there these they this those to us ve was we were what when where which who will
    with would you your""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    """Content words in order. In an unspaced script each character is one, and the pairs find real words."""
    return [word for word in _WORD.findall(fold(text)) if word not in _FUNCTION_WORDS]


@lru_cache(maxsize=200_000)
def term(word: str) -> int:
    """A word's stem, hashed so that the index needs no vocabulary."""
    # A stemmer must not be shared between threads, and one without a cache costs nothing to make.
    return zlib.crc32(Stemmer.Stemmer("english", 0).stemWord(word).encode())


def terms(text: str) -> Terms:
    return np.fromiter(map(term, words(text)), dtype=np.uint32)


def pairs(sequence: Terms) -> Terms:
    return sequence[:-1] * np.uint32(0x9E3779B1) + sequence[1:]
