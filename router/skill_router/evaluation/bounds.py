"""Bounds on metrics, such as `served=80%`, that decide whether a run passes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

from skill_router.evaluation.metrics import FRACTIONS, METRICS, dashed, shown
from skill_router.library.names import did_you_mean
from skill_router.values.errors import RouterError

NAMES = (*METRICS, "lost", "uncovered", "body_only")

_FORM = re.compile(r"([^=]+)=\s*([0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)\s*(%?)\s*")


@dataclass(frozen=True, slots=True)
class Bound:
    side: Literal["min", "max"]
    name: str
    limit: float

    @classmethod
    def parse(cls, side: Literal["min", "max"], text: str) -> Self:
        if not (match := _FORM.fullmatch(text)):
            raise RouterError(f"--{side} {text!r} is not METRIC=NUMBER: write it like served=80%")
        written, number, percent = match.groups()
        if (name := re.sub("[-@ ]", "_", written.strip().lower())) not in NAMES:
            names = list(map(dashed, NAMES))
            fix = did_you_mean(written, names, f"use one of {', '.join(names)}")
            raise RouterError(f"--{side}: no metric is named {written!r}: {fix}")
        # Dividing by 100 would round 0.7% to just below 7 in 1,000.
        bound = float(f"{number}e-2" if percent else number)
        if name in FRACTIONS and bound > 1:
            raise RouterError(f"--{side} {text}: {written} runs from 0 to 1: write it like 0.8 or 80%")
        if percent and name not in FRACTIONS:
            raise RouterError(f"--{side} {text}: {written} is not a share: leave out the %")
        return cls(side, name, bound)

    def breach(self, values: Mapping[str, float]) -> str | None:
        if (value := values.get(self.name)) is None:
            raise RouterError(
                f"no case measures {dashed(self.name)}: add such cases, or drop its --{self.side}"
            )
        if value >= self.limit if self.side == "min" else value <= self.limit:
            return None
        pair = [shown(self.name, number) for number in (value, self.limit)]
        actual, bound = pair if pair[0] != pair[1] else (value, self.limit)
        way = "below the minimum" if self.side == "min" else "above the maximum"
        return f"{dashed(self.name)} is {actual}, {way} of {bound}"
