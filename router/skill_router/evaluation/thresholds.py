"""What a run gives at other thresholds, and the command that applies each."""

import os
import shlex
import subprocess
from dataclasses import replace
from typing import NamedTuple

from skill_router.configuration.config import CONFIG_FILE
from skill_router.evaluation.cached_router import CachedRouter
from skill_router.evaluation.metrics import Metrics, measure
from skill_router.evaluation.outcome import with_turns
from skill_router.evaluation.report import Report
from skill_router.evaluation.routers import Setup
from skill_router.routing.tuning import Tuning

THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
# For a run that read no config. It has its own folder, or it would become the project's config.
NEW_CONFIG = f"tuning/{CONFIG_FILE}"


class OperatingPoint(NamedTuple):
    threshold: float
    current: bool
    metrics: Metrics


def threshold_of(tuning: Tuning) -> float:
    """The least confidence at which the best skill is selected, at the sensitivity "balanced"."""
    return max(tuning.silence, tuning.pointer)


def with_threshold(tuning: Tuning, threshold: float) -> Tuning:
    """`silence` and `pointer` keep their proportion."""
    if not (before := threshold_of(tuning)):
        return replace(tuning, silence=threshold, pointer=threshold)
    silence, pointer = (value / before * threshold for value in (tuning.silence, tuning.pointer))
    return replace(tuning, silence=silence, pointer=pointer)


def shared_setup(report: Report) -> Setup | None:
    """One suite's setup, if a single tuning file could change them all alike."""
    setups = list(report.setups.values())
    settings = {
        (each.snapshot.meaning.tuning, each.snapshot.config.sensitivity, tuple(_options(each)))
        for each in setups
        if each.snapshot.meaning
    }
    if len(settings) != 1 or report.setups.keys() < report.by_suite.keys():
        return None
    return next(each for each in setups if each.snapshot.meaning)


def operating_points(report: Report) -> list[OperatingPoint]:
    """The run itself, and the same cases routed at other thresholds. Lowest threshold first."""
    if not (setup := shared_setup(report)) or not (meaning := setup.snapshot.meaning):
        return []
    routers = {suite: CachedRouter(each.snapshot) for suite, each in report.setups.items()}
    points = [OperatingPoint(current := threshold_of(meaning.tuning), True, report.metrics)]
    for threshold in THRESHOLDS:
        if threshold != round(current, 2):
            # The snapshots' confidences are calibrated already.
            tuning = replace(with_threshold(meaning.tuning, threshold), slope=1, shift=0)
            outcomes = [routers[outcome.suite].under(tuning, outcome) for outcome in report.outcomes]
            points.append(OperatingPoint(threshold, False, measure(with_turns(outcomes))))
    return sorted(points, key=lambda point: point.threshold)


def command_for(setup: Setup, threshold: float) -> str:
    words = ["skill-router", "tune", "--threshold", f"{threshold:g}", *_options(setup)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def read_no_config(setup: Setup) -> bool:
    return bool(setup.suite.skills) and not setup.suite.config


def _options(setup: Setup) -> list[str]:
    config = NEW_CONFIG if read_no_config(setup) else setup.suite.config
    model = setup.factory and setup.factory.model
    return [*(["--config", str(config)] if config else []), *(["--model", model] if model else [])]
