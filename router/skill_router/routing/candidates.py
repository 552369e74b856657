"""The few skills worth a close look: the nearest by meaning, the best by BM25 and by the work asked for."""

from typing import Any

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.index import Index, Mask
from skill_router.index.postings import DESCRIPTION, NAME, TEXT, Rows, count_of, rows_of, spans
from skill_router.index.terms import Terms
from skill_router.index.work import Embedding

CANDIDATES = 14  # they hold the right skill in 99% of the skill suites' cases
# The best without the work head are kept as well. In a large library it favours many general skills, which
# would push the one that a message describes out of the candidates in 12% of cases.
BY_SUBJECT = 6
SHORTLIST = 40  # from each kind of evidence; not tuned, only well above CANDIDATES
WORDS_WEIGHT = 0.8  # of the best word score, against a cosine after scaling
WORK_WEIGHT = 0.25  # of the work score; the head was fitted beside about four times the scaled cosine
MAX_POSTINGS = 20_000  # rare words are read first, so only the commonest in a huge library go unread


def candidates(
    index: Index, terms: Terms, message: Embedding, among: Mask | None = None
) -> tuple[Rows, Vectors]:
    """Their rows and first scores."""
    words = word_scores(index, terms)
    if among is not None:
        words *= among
    words /= words.max() or 1
    good = np.flatnonzero(words > 1 / 3)
    shortlists = [index.nearest(message.vector, SHORTLIST, among), good[_best_first(words[good])[:SHORTLIST]]]
    work = np.zeros_like(words)
    if len(message.work):
        work = index.work_scores(message.work)
        allowed = np.arange(len(index)) if among is None else np.flatnonzero(among)
        shortlists.append(
            allowed[np.argpartition(-work[allowed], min(SHORTLIST, len(allowed) - 1))[:SHORTLIST]]
        )
    rows = np.unique(np.concatenate(shortlists))
    cosines = index.cosine_scale.scaled(index.centroids_at(rows) @ message.vector)
    by_subject = cosines + WORDS_WEIGHT * words[rows]
    fused = by_subject + WORK_WEIGHT * work[rows]
    best = list(dict.fromkeys([*_best_first(fused)[:CANDIDATES], *_best_first(by_subject)[:BY_SUBJECT]]))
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
