"""The scorer: a small network that turns a candidate's features into its own probability of being needed.

Its first half scores each candidate alone. Its second half also sees how that score compares with the others.
`models/fitting/scorer_network.py` is the same network in torch, for fitting.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from skill_router.index.default_encoder import WEIGHTS, DefaultEncoder
from skill_router.index.encoders import Encoder, Vectors
from skill_router.index.index import Mask
from skill_router.routing.features import Features
from skill_router.routing.tuning import Tuning

SCORER_FILE, OTHER_SCORER_FILE = "scorer.npz", "other-encoders.npz"
NO_RIVAL = -8.0  # the score of an absent rival, so that a catalogue of one skill is like any other


@dataclass(frozen=True, slots=True)
class Scorer:
    inputs: Sequence[str]
    weights: Mapping[str, Vectors]  # each has a first axis for the networks of an ensemble
    tuning: Tuning  # the default thresholds
    checksum: str

    @classmethod
    def of(cls, arrays: Mapping[str, Any]) -> Self:
        return cls(
            arrays["inputs"].tolist(), arrays, Tuning(*arrays["thresholds"].tolist()), str(arrays["checksum"])
        )

    def log_odds(self, features: Features, is_rival: Mask) -> Vectors:
        """For each candidate. One that cannot be selected is no rival to the others."""
        values = table(features, self.inputs, len(is_rival))
        hidden = np.tanh(self._linear("hidden", values))
        scores = self._linear("direct", values) + self._linear("score", hidden)
        rivals = np.where(is_rival & ~np.eye(len(is_rival), dtype=bool), scores.swapaxes(1, 2), -np.inf)
        lead = scores - rivals.max(axis=2, keepdims=True, initial=NO_RIVAL)
        share = 1 / (1 + np.exp(NO_RIVAL - scores) + np.exp(rivals - scores).sum(axis=2, keepdims=True))
        compared = np.concatenate([hidden, scores / 4, np.tanh(lead / 3), share], axis=2)
        correction = self._linear("correction", np.tanh(self._linear("compared", compared)))
        result: Vectors = (scores + correction).mean(axis=0)[:, 0]
        return result

    def _linear(self, name: str, values: Any) -> Any:
        return values @ self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]


def table(features: Features, names: Sequence[str], count: int) -> Vectors:
    """Indexed [candidate, feature]."""
    values = np.empty((count, len(names)), dtype=np.float32)
    for column, name in enumerate(names):
        values[:, column] = features[name]
    return values


def scorer_for(encoder: Encoder) -> Scorer:
    """Any encoder but the default has no head, and gets the scorer that was fitted without one."""
    if isinstance(encoder, DefaultEncoder):
        return read_scorer(encoder.weights / SCORER_FILE)
    return read_scorer(WEIGHTS / OTHER_SCORER_FILE)


@cache
def read_scorer(file: Path) -> Scorer:
    with np.load(file) as stored:
        return Scorer.of(dict(stored))


def probability(log_odds: Any) -> Any:
    return (1 + np.tanh(log_odds / 2)) / 2
