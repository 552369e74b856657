"""Timing calls side by side."""

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import Any, TypeVar

# Calls in a row. A runtime's threads spin on after a call, so taking turns at every call would slow them all.
TURN = 20

Key = TypeVar("Key")


def interleaved(work: Mapping[Key, tuple[Callable[[Any], object], Sequence[object]]]) -> dict[Key, float]:
    """The median seconds of each function over its inputs. They take turns, so noise hits them alike."""
    times: dict[Key, list[float]] = {key: [] for key in work}
    for start in range(0, max(len(inputs) for _, inputs in work.values()), TURN):
        for key, (function, inputs) in work.items():
            for each in inputs[start : start + TURN]:
                began = time.perf_counter()
                function(each)
                times[key].append(time.perf_counter() - began)
    return {key: median(seconds) for key, seconds in times.items()}


def ratio(value: float, base: float) -> str:
    return f"{value / base:#.2g}".rstrip(".")
