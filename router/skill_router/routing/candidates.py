"""The few skills worth a close look: the nearest by meaning and the best by BM25."""

from typing import Any

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.index import Index, Mask
from skill_router.index.postings import DESCRIPTION, NAME, TEXT, Rows, count_of, rows_of, spans
from skill_router.index.terms import Terms

CANDIDATES = 14  # they hold the right skill in 99% of the skill suites' cases
SHORTLIST = 40
WORDS_WEIGHT = 0.8  # of the best word score, against a cosine after scaling
MAX_POSTINGS = 20_000  # rare words are read first, so only the commonest in a huge library go unread


def candidates(
    index: Index, terms: Terms, vector: Vectors, among: Mask | None = None
) -> tuple[Rows, Vectors]:
    """Their rows and first scores, best first."""
    scores = word_scores(index, terms)
    if among is not None:
        scores *= among
    scores /= scores.max() or 1
    good = np.flatnonzero(scores > 1 / 3)
    rows = np.union1d(index.nearest(vector, SHORTLIST, among), good[_best_first(scores[good])[:SHORTLIST]])
    fused = index.cosine_scale.scaled(index.centroids_at(rows) @ vector) + WORDS_WEIGHT * scores[rows]
    best = _best_first(fused)[:CANDIDATES]
    return rows[best], fused[best]


def word_scores(index: Index, terms: Terms) -> Vectors:
    """BM25 for every skill."""
    starts, ends = spans(index.postings, terms)
    sizes = ends - starts
    rarest = _best_first(-sizes)
    read = rarest[sizes[rarest].cumsum() <= max(MAX_POSTINGS, len(index))]
    postings = np.concatenate([index.postings[:0], *(index.postings[starts[i] : ends[i]] for i in read)])
    rows = rows_of(postings)
    strength = sum(
        weight * saturated(count_of(postings, field), index.relative_lengths[field][rows])
        for field, weight in ((NAME, 0.5), (DESCRIPTION, 1), (TEXT, 1))
    )
    weights = np.repeat(idf(sizes[read], len(index)), sizes[read])
    return np.bincount(rows, weights * strength, len(index)).astype(np.float32)


def idf(skills_per_term: Rows, skills: int) -> Any:
    """BM25's inverse document frequency, scaled so that a word which no skill holds has 1."""
    return np.log((skills + 1) / (skills_per_term + 0.5)) / np.log((skills + 1) / 0.5)


def saturated(counts: Vectors, relative_lengths: Vectors) -> Any:
    """BM25's term frequency, with the usual k1 of 1.2 and b of 0.75."""
    return counts / (counts + 0.3 + 0.9 * relative_lengths)


def _best_first(scores: Any) -> Rows:
    return np.argsort(-scores, kind="stable")
