"""The points of the plots."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from skill_router.evaluation.metrics import calibration_bins
from skill_router.evaluation.outcome import Outcome

THRESHOLDS = np.linspace(0, 1, 101)


def gate_curves(outcomes: Sequence[Outcome]) -> dict[str, list[float]]:
    """The shares at each threshold, had the router spoken just when its ranking's confidences reached it."""
    sums: dict[str, list[float]] = {}
    for outcome in outcomes:
        case, total = outcome.case, sum(skill.confidence for skill in outcome.ranking)
        if case.relevant:
            # A router that speaks names its first skill; no threshold serves a case where that is wrong.
            sums.setdefault("served", []).append(total if outcome.served or 1 in outcome.ranks else -1)
        elif case.relevant is not None:
            sums.setdefault("off_topic" if case.off_topic else "false_fire", []).append(total)
    return {
        name: np.less_equal.outer(THRESHOLDS, totals).mean(axis=1).tolist() for name, totals in sums.items()
    }


def calibration_points(outcomes: Sequence[Outcome]) -> list[dict[str, float]]:
    return [
        {
            "confidence": fmean(forecast.confidence for forecast in forecasts),
            "right": fmean(forecast.right for forecast in forecasts),
            "n": len(forecasts),
        }
        for forecasts in calibration_bins(outcomes)
    ]
