"""Measure routing on labelled cases, offline."""

from skill_router.evaluation.cases import Case
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.report import Report
from skill_router.evaluation.runner import evaluate
from skill_router.evaluation.suite import Suite, read_suite

__all__ = ["Case", "Outcome", "Report", "Suite", "evaluate", "read_suite"]
