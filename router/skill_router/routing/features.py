"""What a message and each candidate skill have in common, as named numbers for the ranker."""

from dataclasses import dataclass

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.index import Index
from skill_router.index.postings import DESCRIPTION, TEXT, Rows, counts, spans
from skill_router.index.terms import terms
from skill_router.routing.candidates import candidates, idf, saturated

Features = dict[str, Vectors]  # each has a value for every candidate


@dataclass(frozen=True, slots=True)
class Evidence:
    rows: Rows
    features: Features


def evidence(index: Index, text: str, vector: Vectors) -> Evidence:
    words = np.unique(terms(text))
    rows = candidates(index, words, vector)
    starts, ends = spans(index.postings, words)
    found = saturated(counts(index.postings, words, rows), index.relative_lengths[:, None, rows])
    scores = idf(ends - starts, len(index)) @ found
    cosine = index.gauge.scaled(index.centroids_at(rows) @ vector)
    text_ = scores[TEXT] + scores[DESCRIPTION]
    return Evidence(
        rows, {"cosine": cosine, "words": text_ / (text_.max() + 0.1), "absolute": np.log1p(text_)}
    )
