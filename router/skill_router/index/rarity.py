"""How rare a word is in English, and in skills at large. A catalogue of five skills cannot tell us that."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skill_router.index.terms import Terms, terms

TABLE_FILE = Path(__file__).with_name("rarity.npy")  # sorted rows of term, English, skills; see models/
RAREST = 255


@cache
def _table() -> NDArray[Any]:
    return np.ascontiguousarray(np.load(TABLE_FILE).T)


def rarity(wanted: Terms) -> NDArray[np.float32]:
    """A row for English and one for skills: 0 for the commonest words, 1 for those not in the table."""
    found = _table().take(_table()[0].searchsorted(wanted), axis=1, mode="clip")
    return (np.where(found[0] == wanted, found[1:], RAREST) / RAREST).astype(np.float32)


def is_everyday(keyword: str) -> bool:
    """Whether a keyword is one ordinary English word, which may well turn up in another sense."""
    return keyword.isascii() and keyword.isalpha() and bool((rarity(terms(keyword))[0] < 1).all())
