"""A report as one HTML page. The page gets data, never markup, and builds itself from text nodes."""

import json
from pathlib import Path
from typing import Any

from skill_router.evaluation.curves import calibration_points, operating_points
from skill_router.evaluation.metrics import Metrics, shown
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.report import Report
from skill_router.evaluation.saved import Comparison, case_json

QUERY_CHARACTERS = 2000


def to_html(report: Report, comparison: Comparison | None = None) -> str:
    descriptions = report.descriptions
    data = {
        "cases": len(report.outcomes),
        "metrics": _cells(report.metrics),
        "mean": {name: {"text": shown(name, value)} for name, value in report.mean_over_suites.items()},
        "suites": [[name, _cells(metrics)] for name, metrics in report.by_suite.items()],
        "groups": [[name, _cells(metrics)] for name, metrics in report.by_group.items()],
        "skills": [[suite, id, _cells(metrics)] for suite, id, metrics in report.weakest_skills],
        "uncovered": [[suite, id] for suite, ids in report.uncovered.items() for id in ids],
        "points": [
            {"threshold": gate.threshold, "silence": gate.tuning.silence, "pointer": gate.tuning.pointer}
            | {"current": current, "metrics": _cells(metrics)}
            for gate, current, metrics in operating_points(report)
        ],
        "calibration": calibration_points(report.outcomes),
        "confusions": [
            pair._asdict()
            | {"about": [descriptions.get(pair.suite, {}).get(id, "") for id in (pair.wanted, pair.got)]}
            for pair in report.confusions
        ],
        # A case can pass, and still be part of a confusion.
        "listed": [_case(o) for o in report.outcomes if o.failure or (o.wanted and 1 not in o.ranks)],
        "comparison": comparison
        and {
            "won": list(map(_case, comparison.won)),
            "lost": list(map(_case, comparison.lost)),
            "added": comparison.added,
            "removed": comparison.removed,
            "before": {name: shown(name, value) for name, value in comparison.before.items()},
        },
    }
    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return template.replace("{{data}}", json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def _case(outcome: Outcome) -> dict[str, Any]:
    case = case_json(outcome) | {"query": outcome.case.excerpt(QUERY_CHARACTERS)}
    skills = {"wanted": list(outcome.wanted), "first": outcome.first, "wrong": outcome.wrong_picks}
    return {key: case[key] for key in ("suite", "source", "group", "query", "failure", "reasons")} | skills


def _cells(metrics: Metrics) -> dict[str, Any]:
    return {
        name: {
            "value": estimate.value,
            "n": estimate.n,
            "text": shown(name, estimate.value),
            "interval": " – ".join(shown(name, end) for end in estimate.interval or ()),
        }
        for name, estimate in metrics.items()
    }
