"""The fitted model: which candidate fits best, and whether any does. `models/` has its card and its script."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.routing.features import Features
from skill_router.routing.tuning import Tuning

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Ranker:
    tuning: Tuning

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(Tuning())

    def confidences(self, features: Features) -> Vectors:
        scores = 4 * features["cosine"] + 5 * features["words"]
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        return shares / (1 + np.exp(5.5 - shares @ (6 * features["cosine"] + 2 * features["absolute"])))


@cache
def shipped_ranker() -> Ranker:
    return Ranker.read(WEIGHTS_FILE)
