"""Calibration and thresholds: the part of the model that users can fit to their own labels."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from skill_router.values.decision import RANKING_LENGTH, Level

VERSION = 1
RANGES = {
    "silence": (0, RANKING_LENGTH),
    "pointer": (0, 1),
    "full": (0, 1),
    "slope": (0.01, 100),  # above 0, so that the order of skills stands
    "shift": (-100, 100),
}


@dataclass(frozen=True, slots=True)
class Tuning:
    silence: float  # nothing is selected unless the best confidence reaches this
    pointer: float  # the least confidence for each level
    full: float
    slope: float = 1.0  # calibration, on the log-odds
    shift: float = 0.0

    def calibrated(self, probability: float) -> float:
        exponent = self.slope * logit(probability) + self.shift
        return 1 / (1 + math.exp(min(-exponent, 700)))

    def judge(
        self, probabilities: Sequence[float], thresholds: Sequence[float | None]
    ) -> list[tuple[float, Level | None]]:
        """A confidence and a level for each skill. Its own threshold overrules ours."""
        confidences = list(map(self.calibrated, probabilities))
        pointer = self.pointer if message_score(confidences) >= self.silence else math.inf
        return [
            (confidence, self._level(confidence, pointer if threshold is None else threshold))
            for confidence, threshold in zip(confidences, thresholds, strict=True)
        ]

    def to_json(self, model: str) -> str:
        return json.dumps({"version": VERSION, "model": model, **asdict(self)}, indent=2) + "\n"

    def _level(self, confidence: float, least: float) -> Level | None:
        if confidence < least:
            return None
        return "full" if confidence >= self.full else "pointer"


def message_score(confidences: Sequence[float]) -> float:
    """What `silence` is compared with, from a ranking's confidences."""
    return max(confidences, default=0)


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-12), 1 - 1e-12)
    return math.log(probability / (1 - probability))
