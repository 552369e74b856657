"""A linear map from a clause's hidden states, inside a message, to the vector that it would have alone."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fitting.states import CachedGranite
from skill_router.index.clauses import clauses
from skill_router.index.default_encoder import clause_tokens
from skill_router.index.encoders import Vectors, unit
from skill_router.index.head import span_means

RIDGE = 0.05  # of the inputs' total variance


def fit_clause_map(texts: Sequence[str], centre: Vectors, granite: CachedGranite) -> dict[str, Any]:
    """Ridge regression. It reads no label."""
    granite.prepare([*texts, *(clause for text in texts for clause in clauses(text))])
    inputs, targets = [], []
    for text in texts:
        if len(parts := clauses(text)) == len(starts := clause_tokens(granite, text)):
            inputs += list(span_means(granite.states(text), starts))
            targets += [granite.stored(part)[0, -1] for part in parts]
    means, subjects = np.array(inputs), unit(unit(np.array(targets)) - centre)
    mean, deviation = means.mean(axis=0), means.std(axis=0) + 1e-3
    standard = (means - mean) / deviation
    gram = standard.T @ standard + RIDGE * len(standard) * np.eye(len(mean))
    weight = np.linalg.solve(gram, standard.T @ subjects) / deviation[:, None]
    bias = subjects.mean(axis=0) - mean @ weight
    return {
        "clause.weight": (100 * weight).astype(np.float16),
        "clause.bias": 100 * bias,
    }  # float16 has no tiny values
