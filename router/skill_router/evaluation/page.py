"""A report as one HTML page. The page gets data, never markup, and builds itself from text nodes."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from skill_router.evaluation.metrics import Metrics, calibration_bins, shown
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.report import Report
from skill_router.evaluation.saved import Comparison, case_json
from skill_router.evaluation.thresholds import (
    NEW_CONFIG,
    command_for,
    operating_points,
    read_no_config,
    shared_setup,
)
from skill_router.text.user_text import ends, user_turns

QUERY_CHARACTERS = 2000
EARLIER_CHARACTERS = 300


def to_html(report: Report, comparison: Comparison | None = None) -> str:
    descriptions, cases = report.descriptions, _Cases(report.outcomes)
    data = {
        "cases": len(report.outcomes),
        "metrics": _cells(report.metrics),
        "mean": {name: {"text": shown(name, value)} for name, value in report.mean_over_suites.items()},
        "suites": [[name, _cells(metrics)] for name, metrics in report.by_suite.items()],
        "groups": [[name, _cells(metrics)] for name, metrics in report.by_group.items()],
        "skills": [[suite, id, _cells(metrics)] for suite, id, metrics in report.weakest_skills],
        "uncovered": [[suite, id] for suite, ids in report.uncovered.items() for id in ids],
        "bodyOnly": [s._asdict() | {"about": descriptions[s.suite].get(s.id, "")} for s in report.body_only],
        "descriptionsOnly": any(setup.descriptions_only for setup in report.setups.values()),
        **_thresholds(report),
        "calibration": [
            {
                "confidence": fmean(each.confidence for each in predictions),
                "right": fmean(each.right for each in predictions),
                "n": len(predictions),
            }
            for predictions in calibration_bins(report.outcomes)
        ],
        "confusions": [
            pair._asdict()
            | {"about": [descriptions.get(pair.suite, {}).get(id, "") for id in (pair.wanted, pair.got)]}
            for pair in report.confusions
        ],
        # A case can pass, and still be part of a confusion or miss one of its skills.
        "listed": [
            cases.entry(each)
            for each in report.outcomes
            if each.failure or each.missed or (each.wanted and 1 not in each.ranks)
        ],
        "sessions": cases.sessions,
        "comparison": comparison
        and {
            "won": [cases.changed(each, comparison) for each in comparison.won],
            "lost": [cases.changed(each, comparison) for each in comparison.lost],
            "added": comparison.added,
            "removed": comparison.removed,
            "before": {name: shown(name, value) for name, value in comparison.before.items()},
        },
    }
    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return template.replace("{{data}}", json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def _thresholds(report: Report) -> dict[str, Any]:
    if not (setup := shared_setup(report)):
        return {"points": []}
    return {
        "points": [
            {"threshold": threshold, "current": current, "metrics": _cells(metrics)}
            | {"command": 0 < threshold < 1 and command_for(setup, threshold)}
            for threshold, current, metrics in operating_points(report)
        ],
        "sensitivity": setup.snapshot.config.sensitivity,
        "newConfig": read_no_config(setup) and NEW_CONFIG,
    }


class _Cases:
    """The page's data for cases. A session's prompts are stored once, and each case has its place in them."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self.sessions: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._places: dict[int, dict[str, Any]] = {}
        for outcome in outcomes:
            if outcome.turn:
                prompts = self.sessions[key := json.dumps([outcome.suite, outcome.case.session])]
                self._places[id(outcome)] = {"session": key, "position": len(prompts)}
                prompts.append({"query": outcome.case.excerpt(EARLIER_CHARACTERS), "sent": outcome.turn.sent})

    def entry(self, outcome: Outcome) -> dict[str, Any]:
        case = outcome.case
        values = case_json(outcome) | {"query": case.excerpt(QUERY_CHARACTERS)}
        return {
            **{key: values[key] for key in ("suite", "source", "group", "query", "failure", "reasons")},
            **(self._places.get(id(outcome)) or {"history": self._history(outcome)}),
            "offer": case.offer[-EARLIER_CHARACTERS:],
            "wanted": outcome.wanted,
            "missed": outcome.missed,
            "wrong": outcome.wrong_picks,
            "first": outcome.first,
        }

    def changed(self, outcome: Outcome, comparison: Comparison) -> dict[str, Any]:
        return self.entry(outcome) | {"before": comparison.saved_cases[outcome.key]._asdict()}

    @staticmethod
    def _history(outcome: Outcome) -> list[dict[str, Any]]:
        turns = reversed(list(user_turns(outcome.case.history)))
        return [{"query": ends(text, EARLIER_CHARACTERS), "sent": ()} for text in turns]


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
