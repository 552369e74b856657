"""The points of the plots."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from skill_router.evaluation.gate import Gate
from skill_router.evaluation.metrics import Metrics, calibration_bins, measure
from skill_router.evaluation.outcome import Outcome, with_turns
from skill_router.evaluation.report import Report

THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


class OperatingPoint(NamedTuple):
    gate: Gate
    current: bool
    metrics: Metrics


def operating_points(report: Report) -> list[OperatingPoint]:
    """The run among the others, lowest threshold first. Empty unless our router ran under one tuning."""
    if (
        len({gate.tuning for gate in report.gates.values()}) != 1
        or report.gates.keys() < report.by_suite.keys()
    ):
        return []
    gate = next(iter(report.gates.values()))
    points = [OperatingPoint(gate, True, report.metrics)]
    for threshold in THRESHOLDS:
        if threshold != round(gate.threshold, 2):
            outcomes = [report.gates[each.suite].moved(each, threshold) for each in report.outcomes]
            points.append(OperatingPoint(gate.at(threshold), False, measure(with_turns(outcomes))))
    return sorted(points, key=lambda point: point.gate.threshold)


def calibration_points(outcomes: Sequence[Outcome]) -> list[dict[str, float]]:
    return [
        {
            "confidence": fmean(forecast.confidence for forecast in forecasts),
            "right": fmean(forecast.right for forecast in forecasts),
            "n": len(forecasts),
        }
        for forecasts in calibration_bins(outcomes)
    ]
