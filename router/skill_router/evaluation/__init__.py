"""Measure routing on labelled cases, offline."""

from skill_router.cases.case import Case
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.page import to_html
from skill_router.evaluation.report import Report
from skill_router.evaluation.runner import evaluate
from skill_router.evaluation.saved import compare, read_run, to_json
from skill_router.evaluation.suite import Suite, read_suite
from skill_router.evaluation.tuner import Tuned, tune

__all__ = [
    "Case",
    "Outcome",
    "Report",
    "Suite",
    "Tuned",
    "compare",
    "evaluate",
    "read_run",
    "read_suite",
    "to_html",
    "to_json",
    "tune",
]
