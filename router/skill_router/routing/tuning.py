"""Calibration and thresholds: the part of the ranker that users can fit to their own labels."""

from dataclasses import dataclass
from pathlib import Path

from skill_router.errors import Diagnostic


@dataclass(frozen=True, slots=True)
class Tuning:
    silence: float = 0.5
    pointer: float = 0.15
    full: float = 0.6


def read_tuning(path: Path | None, model: str) -> tuple[Tuning | None, list[Diagnostic]]:
    return None, []
