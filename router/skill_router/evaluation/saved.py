"""A run as JSON, and how a later run differs from it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from skill_router.cases.rows import located, read_json
from skill_router.configuration.locations import StrPath
from skill_router.evaluation.metrics import Metrics
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.report import Report
from skill_router.library.files import Unusable, read_text
from skill_router.system.versions import version_mismatch

VERSION = 1
MAX_RUN_BYTES = 512 << 20


class SavedCase(NamedTuple):
    failure: str | None
    reasons: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Run:
    metrics: Mapping[str, float]
    cases: Mapping[str, SavedCase]  # by `Outcome.key`


@dataclass(frozen=True, slots=True)
class Comparison:
    won: Sequence[Outcome]
    lost: Sequence[Outcome]
    added: int
    removed: int
    before: Mapping[str, float]  # the saved metrics; none if they are of other cases
    saved_cases: Mapping[str, SavedCase] = field(repr=False)  # by `Outcome.key`


def to_json(report: Report, comparison: Comparison | None = None) -> dict[str, Any]:
    run = {
        "version": VERSION,
        "metrics": _plain(report.metrics),
        "mean_over_suites": report.mean_over_suites,
        "by_suite": _each(report.by_suite),
        "by_group": _each(report.by_group),
        "by_skill": {suite: _each(skills) for suite, skills in report.by_skill.items()},
        "confusions": [confusion._asdict() for confusion in report.confusions],
        "uncovered": report.uncovered,
        "body_only": [skill._asdict() for skill in report.body_only],
        "cases": [case_json(outcome) for outcome in report.outcomes],
    }
    if comparison:
        won, lost = (
            [case_json(each) | {"before": comparison.saved_cases[each.key]._asdict()} for each in outcomes]
            for outcomes in (comparison.won, comparison.lost)
        )
        counts = {"added": comparison.added, "removed": comparison.removed}
        run["comparison"] = {"won": won, "lost": lost, **counts, "before": comparison.before}
    return run


def case_json(outcome: Outcome) -> dict[str, Any]:
    case = outcome.case
    values: dict[str, Any] = {
        "key": outcome.key,
        "suite": outcome.suite,
        "source": case.source,
        "group": case.group,
        "query": case.query,
        "relevant": None if case.relevant is None else list(case.relevant),
        "forbidden": list(case.forbidden),
        "selected": {skill.id: skill.level for skill in outcome.selected},
        "ranking": {skill.id: round(skill.confidence, 4) for skill in outcome.ranking},
        "failure": outcome.failure,
        "reasons": outcome.reasons,
    }
    if turn := outcome.turn:
        values |= {"session": case.session, "acceptable": list(case.acceptable)}
        values |= {"need": turn.need, "sent": list(turn.sent), "noise": list(turn.noise)}
        values |= {"host": case.host, "had": list(case.had), "loaded": list(case.loaded)} if case.host else {}
    return values


def read_run(path: StrPath) -> Run:
    with located(path):
        run = read_json(read_text(Path(path).expanduser(), limit=MAX_RUN_BYTES).strip() or "{}")
        try:
            if cause := version_mismatch(run["version"], VERSION):
                raise Unusable(f"its {cause}", "upgrade skill-router, or save the run again")
            metrics = {name: float(estimate["value"]) for name, estimate in run["metrics"].items()}
            return Run(metrics, {case["key"]: _saved_case(case) for case in run["cases"]})
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise Unusable(
                "it is not a saved run", "save one with skill-router eval --json > FILE"
            ) from error


def _saved_case(case: dict[str, Any]) -> SavedCase:
    failure = case["failure"]
    return SavedCase(None if failure is None else str(failure), tuple(map(str, case.get("reasons", ()))))


def compare(report: Report, before: Run) -> Comparison:
    now = {outcome.key: outcome for outcome in report.outcomes}
    shared = [(outcome, not before.cases[key].failure) for key, outcome in now.items() if key in before.cases]
    if not shared:  # reporting "none lost" here would mislead
        raise Unusable("the saved run has no case in common with this one", "run the same suites")
    return Comparison(
        won=[outcome for outcome, passed in shared if not passed and not outcome.failure],
        lost=[outcome for outcome, passed in shared if passed and outcome.failure],
        added=len(now) - len(shared),
        removed=len(before.cases) - len(shared),
        before=before.metrics if now.keys() == before.cases.keys() else {},
        saved_cases=before.cases,
    )


def _plain(metrics: Metrics) -> dict[str, Any]:
    return {name: asdict(estimate) for name, estimate in metrics.items()}


def _each(parts: Mapping[str, Metrics]) -> dict[str, Any]:
    return {name: _plain(metrics) for name, metrics in parts.items()}
