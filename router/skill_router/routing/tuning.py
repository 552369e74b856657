"""Calibration and thresholds: the part of the ranker that users can fit to their own labels."""

import json
import math
import reprlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from skill_router.library.files import Unusable, read_text
from skill_router.values.decision import RANKING_LENGTH, Level
from skill_router.values.errors import Diagnostic

VERSION = 1
RANGES = {
    "silence": (0, RANKING_LENGTH),
    "pointer": (0, 1),
    "full": (0, 1),
    "slope": (0.01, 100),  # above 0, so that the order of skills stands
    "shift": (-100, 100),
}

_AGAIN = "run skill-router tune again"
_AFRESH = f"correct it, or delete it and {_AGAIN}"


@dataclass(frozen=True, slots=True)
class Tuning:
    silence: float  # nothing is selected unless the ranking's confidences add up to this
    pointer: float  # the least confidence for each level
    full: float
    slope: float = 1.0  # calibration, on the log-odds
    shift: float = 0.0

    def calibrated(self, chance: float) -> float:
        exponent = self.slope * logit(chance) + self.shift
        return 1 / (1 + math.exp(min(-exponent, 700)))

    def judge(
        self, chances: Sequence[float], thresholds: Sequence[float | None]
    ) -> list[tuple[float, Level | None]]:
        """A confidence and a level for each skill, best first. Its own threshold overrules ours."""
        confidences = list(map(self.calibrated, chances))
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


class StoredTuning(NamedTuple):
    scale: str  # as `Ranker.scale`; the file calls it "model"
    tuning: Tuning


def message_score(confidences: Sequence[float]) -> float:
    """What `silence` is compared with, from a ranking's confidences."""
    return max(confidences, default=0)


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-12), 1 - 1e-12)
    return math.log(chance / (1 - chance))


def read_tuning(path: Path | None, scales: Sequence[str]) -> tuple[StoredTuning | None, list[Diagnostic]]:
    """A file that cannot be used leaves the defaults in force, and says so."""
    try:
        return (_parsed(read_text(path), scales) if path else None), []
    except Unusable as problem:
        return None, [Diagnostic("ignored", str(path), problem.cause, problem.fix)]


def is_tuning_file(path: Path) -> bool:
    """Also one for another model or release, or with a wrong value."""
    try:
        return _object(read_text(path)).keys() >= {"version", "model", "silence"}
    except Unusable:
        return False


def _object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unusable(f"it is not valid JSON ({error})", _AFRESH) from error
    if not isinstance(data, dict):
        raise Unusable("it is not a JSON object", _AFRESH)
    return data


def _parsed(text: str, scales: Sequence[str]) -> StoredTuning:
    data = _object(text)
    if missing := [key for key in ("version", "model") if key not in data]:
        raise Unusable(f"it has no {missing[0]}", _AFRESH)
    if (version := data.pop("version")) != VERSION:
        cause = f"version is {reprlib.repr(version)}, but this release reads only {VERSION}"
        raise Unusable(cause, f"upgrade skill-router, or {_AGAIN}" if type(version) is int else _AFRESH)
    if (tuned_for := data.pop("model")) not in scales:
        raise Unusable(f"it was tuned for the model {tuned_for!r}, not {scales[0]!r}", _AGAIN)
    if unknown := data.keys() - RANGES.keys():
        raise Unusable(f"the key {min(unknown)!r} is unknown", f"use only {', '.join(RANGES)}")
    for name, (least, most) in RANGES.items():
        if type(value := data.get(name)) not in (int, float) or not least <= data[name] <= most:
            cause = f"{name} is {reprlib.repr(value) if name in data else 'missing'}"
            raise Unusable(cause, f"write a number from {least} to {most}")
    return StoredTuning(tuned_for, Tuning(**data))
