"""The few skills worth a close look: the nearest by meaning and the best by words."""

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.index import Index
from skill_router.index.postings import DESCRIPTION, NAME, TEXT, Rows, count_of, rows_of, spans
from skill_router.index.terms import Terms

CANDIDATES = 14  # the right skill is among so many for over 98% of the skill suites' cases
SHORTLIST = 40
WORDS_WEIGHT = 0.8  # of the best word score, against a cosine on the gauge's scale
MAX_POSTINGS = 20_000  # rare words are read first, so only the commonest in a huge library go unread


def candidates(index: Index, terms: Terms, vector: Vectors) -> Rows:
    scores = _word_scores(index, terms)
    best = np.flatnonzero(scores > scores.max() / 3)
    rows = np.union1d(
        index.nearest(vector, SHORTLIST), best[np.argsort(-scores[best], kind="stable")[:SHORTLIST]]
    )
    fused = index.gauge.scaled(index.centroids_at(rows) @ vector) + WORDS_WEIGHT * scores[rows] / (
        scores.max() or 1
    )
    return rows[np.argsort(-fused, kind="stable")[:CANDIDATES]]


def idf(holders: Rows, skills: int) -> Vectors:
    """BM25's inverse document frequency, scaled so that a word which no skill holds has 1."""
    return (np.log((skills + 1) / (holders + 0.5)) / np.log((skills + 1) / 0.5)).astype(np.float32)


def saturated(counts: Vectors, relative_lengths: Vectors) -> Vectors:
    """BM25's term frequency, with the usual k1 of 1.2 and b of 0.75."""
    return counts / (counts + 0.3 + 0.9 * relative_lengths)


def _word_scores(index: Index, terms: Terms) -> Vectors:
    starts, ends = spans(index.postings, terms)
    rarest = np.argsort(ends - starts, kind="stable")
    read = rarest[(ends - starts)[rarest].cumsum() <= max(MAX_POSTINGS, len(index))]
    postings = np.concatenate([index.postings[:0], *(index.postings[starts[i] : ends[i]] for i in read)])
    rows, sizes = rows_of(postings), (ends - starts)[read]
    strength = sum(
        weight * saturated(count_of(postings, field), index.relative_lengths[field][rows])
        for field, weight in ((NAME, 0.5), (DESCRIPTION, 1), (TEXT, 1))
    )
    return np.bincount(rows, np.repeat(idf(sizes, len(index)), sizes) * strength, len(index)).astype(
        np.float32
    )
