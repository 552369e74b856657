"""The few skills worth scoring: the best by cosine, by BM25 and by intent.

Cosine and BM25 measure the subject. Intent, from `index/head.py`, measures the work that a message asks for.
A skill is known by its row in the index.
"""

from typing import Any

import numpy as np

from skill_router.index.encoders import Embedding, Vectors
from skill_router.index.index import Index, Mask
from skill_router.index.postings import DESCRIPTION, EXAMPLES, NAME, TEXT, Rows, count_of, rows_of, spans
from skill_router.index.terms import Terms

# How many candidates come from each ranking. In a large library, intent favours many general skills, which
# would push out the one that a message describes. So the best by subject alone are kept as well.
BY_ALL, BY_SUBJECT, BY_CLAUSE = 12, 8, 2
SHORTLIST = 40  # from each kind of evidence; not tuned, only well above the number of candidates
WORDS_WEIGHT = 0.8  # of the best BM25 score, against a scaled cosine
INTENT_WEIGHT = 0.3  # of the head's log-odds
MAX_POSTINGS = 20_000  # rare words are read first, so only the commonest in a huge library go unread


def candidates(index: Index, terms: Terms, message: Embedding, among: Mask | None = None) -> Rows:
    words = word_scores(index, terms)
    intent = index.intent_scores(message.intents[0]) if message.intents.size else np.zeros_like(words)
    allowed = np.arange(len(index)) if among is None else np.flatnonzero(among)
    if len(allowed) > SHORTLIST:
        vector, *clause_vectors = message.vectors
        shortlists = [index.nearest(vector, SHORTLIST, among)]
        shortlists += [index.nearest(each, BY_CLAUSE, among) for each in clause_vectors]
        for scores in (words[allowed], intent[allowed]):
            shortlists.append(allowed[np.argpartition(-scores, SHORTLIST)[:SHORTLIST]])
        allowed = np.unique(np.concatenate(shortlists))
    cosine, *clause_cosines = index.cosine_scale.scaled(message.vectors @ index.centroids_at(allowed).T)
    by_words = WORDS_WEIGHT * words[allowed] / (words[allowed].max() or 1)
    best = [
        _best_first(cosine + by_words + INTENT_WEIGHT * intent[allowed])[:BY_ALL],
        _best_first(cosine + by_words)[:BY_SUBJECT],
        *(_best_first(each + by_words / 2)[:BY_CLAUSE] for each in clause_cosines),
    ]
    rows: Rows = allowed[np.unique(np.concatenate(best))]
    return rows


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
        for field, weight in ((NAME, 0.5), (DESCRIPTION, 1), (EXAMPLES, 1), (TEXT, 1))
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
