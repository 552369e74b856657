"""Calibration and thresholds: the part of the ranker that users can fit to their own labels."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from skill_router.errors import Diagnostic
from skill_router.library.files import Unusable, read_text
from skill_router.routing.decision import RANKING_LENGTH, Level

VERSION = 1


@dataclass(frozen=True, slots=True)
class Tuning:
    silence: float  # nothing is selected unless the ranking's confidences add up to this
    pointer: float  # the least confidence for each level
    full: float
    slope: float = 1.0  # calibration, on the log-odds
    shift: float = 0.0

    def calibrated(self, chance: float) -> float:
        chance = min(max(chance, 1e-12), 1 - 1e-12)
        exponent = self.slope * math.log(chance / (1 - chance)) + self.shift
        return 1 / (1 + math.exp(min(-exponent, 700)))

    def judge(
        self, chances: Sequence[float], thresholds: Sequence[float | None]
    ) -> list[tuple[float, Level | None]]:
        """A confidence and a level for each skill, given best first. Its own threshold overrules ours."""
        confidences = list(map(self.calibrated, chances))
        pointer = self.pointer if sum(confidences[:RANKING_LENGTH]) >= self.silence else math.inf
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


def read_tuning(path: Path | None, model: str) -> tuple[Tuning | None, list[Diagnostic]]:
    """A file that cannot be used leaves the defaults in force, and says so."""
    try:
        return (_parsed(read_text(path), model) if path else None), []
    except Unusable as problem:
        return None, [Diagnostic("ignored", str(path), problem.cause, problem.fix)]


def _parsed(text: str, model: str) -> Tuning:
    again = "run skill-router tune again"
    try:
        data = dict(json.loads(text))
    except (ValueError, TypeError, RecursionError) as error:
        raise Unusable(f"it is not a JSON object ({error})", again) from error
    if (version := data.pop("version", None)) != VERSION:
        raise Unusable(
            f"version is {version!r}, but this release reads only {VERSION}", "upgrade skill-router"
        )
    if (tuned_for := data.pop("model", None)) != model:
        raise Unusable(f"it was tuned for the model {tuned_for}, not {model}", again)
    names = [field.name for field in fields(Tuning)]
    for name in {*names, *data}:
        value = data.get(name)
        if (
            name not in names
            or type(value) not in (int, float)
            or not abs(value) < 1000
            or (name == "slope" and value <= 0)
        ):
            raise Unusable(f"{name} is {value!r}", f"give numbers for {', '.join(names)}, or {again}")
    return Tuning(**data)
