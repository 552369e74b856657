"""The inverted index, as one sorted array: each 64-bit posting is a term, a skill's row, and counts.

Sorting the integers groups them by term and then by row, so a look-up is a binary search, an update is a
filter and a sort, and the file needs no other structure.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skill_router.index.terms import Terms, pairs

Postings = NDArray[np.uint64]
Rows = NDArray[np.intp]


class Fields(NamedTuple):
    """A skill's terms, by where they stand."""

    name: Terms
    description: Terms
    examples: Terms
    exclusions: Terms
    text: Terms  # name, description and body


NAME, DESCRIPTION, EXAMPLES, EXCLUSIONS, TEXT = range(len(Fields._fields))

_COUNT_BITS = np.array([1, 2, 2, 1, 6], dtype=np.uint64)  # a count stops at what its bits can hold
_COUNT_SHIFTS = _COUNT_BITS.cumsum() - _COUNT_BITS
_COUNT_LIMITS = (1 << _COUNT_BITS) - 1
_ROW_SHIFT, _TERM_SHIFT = 12, 32
_ROW_BITS = np.uint64((1 << _TERM_SHIFT) - (1 << _ROW_SHIFT))


def postings_of(fields: Fields, row: int) -> Postings:
    found = [*fields[:TEXT], np.concatenate([fields.text, pairs(fields.text)])]
    terms, places = np.unique(np.concatenate(found), return_inverse=True)
    field_of = np.repeat(np.arange(len(found)), [len(field) for field in found])
    counts = np.bincount(places * len(found) + field_of, minlength=len(terms) * len(found))
    capped = np.minimum(counts.reshape(-1, len(found)).astype(np.uint64), _COUNT_LIMITS)
    postings: Postings = _keys(terms, np.array(row)) | capped @ (1 << _COUNT_SHIFTS)
    return postings


def rows_of(postings: Postings) -> Rows:
    return ((postings & _ROW_BITS) >> _ROW_SHIFT).view(np.intp)


def count_of(postings: Postings, field: int) -> NDArray[np.float32]:
    return np.asarray((postings >> _COUNT_SHIFTS[field]) & _COUNT_LIMITS[field], dtype=np.float32)


def moved(postings: Postings, new_rows: Rows) -> Postings:
    """The postings with each skill at its new row. Those whose new row is -1 are left out."""
    rows = new_rows[rows_of(postings)]
    kept = rows >= 0
    return np.asarray((postings[kept] & ~_ROW_BITS) | (rows[kept].view(np.uint64) << _ROW_SHIFT), np.uint64)


def merged(parts: Sequence[Postings]) -> Postings:
    postings = np.concatenate([np.empty(0, np.uint64), *parts])
    postings.sort()
    return postings


def spans(postings: Postings, terms: Terms) -> tuple[Rows, Rows]:
    """Where each term's postings start and end."""
    first = _keys(terms, np.array(0))
    return postings.searchsorted(first), postings.searchsorted(first | np.uint64(0xFFFFFFFF), side="right")


def skills_per_term(postings: Postings, terms: Terms) -> Rows:
    """How many skills hold each term."""
    starts, ends = spans(postings, terms)
    return ends - starts


def counts(postings: Postings, terms: Terms, rows: Rows) -> NDArray[np.float32]:
    """How often each term stands in each field of each skill, indexed [field, term, skill]."""
    wanted = _keys(terms[:, None], rows)
    found = postings.take(postings.searchsorted(wanted), mode="clip") if len(postings) else wanted
    found = np.where((found ^ wanted) >> _ROW_SHIFT, 0, found)
    return np.asarray((found >> _COUNT_SHIFTS[:, None, None]) & _COUNT_LIMITS[:, None, None], np.float32)


def _keys(terms: Terms, rows: Rows) -> Postings:
    return np.asarray(
        terms.astype(np.uint64) << _TERM_SHIFT | rows.astype(np.uint64) << _ROW_SHIFT, np.uint64
    )
