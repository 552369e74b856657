"""A report as a few titled tables of text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from skill_router.evaluation.metrics import Estimate, Metrics, dashed, shown
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.report import Report
from skill_router.evaluation.saved import Comparison, SavedCase

COLUMNS = (
    "recall",
    "precision",
    "noise",
    "host",
    "host_and_us",
    "top_1",
    "served",
    "false_fire",
    "off_topic",
    "near_miss",
    "wrong_picks",
    "count",
)
COUNTS = ("wrong_picks", "count")
QUERY_CHARACTERS = 100


class Table(NamedTuple):
    title: str
    rows: Sequence[Sequence[str]]


def summary(report: Report, comparison: Comparison | None, limit: int | None) -> Iterator[Table]:
    """Long lists are cut to `limit` entries."""
    several = len(report.by_suite) > 1

    def title(text: str, count: int) -> str:
        return f"{text} (first {limit} of {count:,}; --all lists them)" if limit and count > limit else text

    def named(suite: str, id: str) -> str:
        return f"{suite}/{id}" if several else id

    if report.failures:
        yield Table(
            title("Failing cases", len(report.failures)), _cases(report.failures[:limit], several, {})
        )
    if pairs := report.confusions:
        rows = [(str(pair.cases), named(pair.suite, pair.wanted), pair.got) for pair in pairs[:limit]]
        yield Table(title("Confusions", len(pairs)), [("cases", "wanted", "ranked first"), *rows])
    if skills := report.weakest_skills:
        by_skill = [(named(suite, id), metrics) for suite, id, metrics in skills[:limit]]
        yield Table(title("Skills, weakest first", len(skills)), _breakdown("skill", by_skill))
    if ids := [named(suite, id) for suite, ids in report.uncovered.items() for id in ids]:
        yield Table(title("Skills that no case covers", len(ids)), [[id] for id in ids[:limit]])
    if body_only := report.body_only:
        rows = [(named(s.suite, s.id), str(s.served), str(s.by_description)) for s in body_only[:limit]]
        yield Table(
            title("Skills that pass only through their bodies, examples or triggers", len(body_only)),
            [("skill", "cases served", "with --descriptions-only, as a host's model reads it"), *rows],
        )
    if groups := list(report.by_group.items()):
        yield Table(title("Groups", len(groups)), _breakdown("group", groups[:limit]))
    if several:
        mean = {name: Estimate(value, 0) for name, value in report.mean_over_suites.items()}
        yield Table("Suites", _breakdown("suite", [*report.by_suite.items(), ("mean over suites", mean)]))
    if comparison:
        for text, outcomes in (("Won", comparison.won), ("Lost", comparison.lost)):
            if outcomes:
                yield Table(
                    title(text, len(outcomes)), _cases(outcomes[:limit], several, comparison.saved_cases)
                )
    yield Table(
        _totals(report, comparison), _metrics(report.metrics, comparison.before if comparison else {})
    )


def _totals(report: Report, comparison: Comparison | None) -> str:
    total = len(report.outcomes)
    text = f"{', '.join(report.by_suite)}: {total - len(report.failures):,} of {total:,} cases pass"
    if any(setup.descriptions_only for setup in report.setups.values()):
        text += " on descriptions only"
    if comparison:
        text += f"; {len(comparison.won):,} won, {len(comparison.lost):,} lost"
        text += f", {comparison.added:,} added, {comparison.removed:,} removed"
    return text


def _metrics(metrics: Metrics, before: Mapping[str, float]) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = [("metric", "value", "95% interval", "over", "was" if before else "")]
    for name, estimate in metrics.items():
        interval = " to ".join(shown(name, end) for end in estimate.interval or ())
        was = shown(name, before[name]) if name in before else ""
        rows.append((dashed(name), shown(name, estimate.value), interval, f"{estimate.n:,}", was))
    return rows


def _breakdown(label: str, parts: Sequence[tuple[str, Metrics]]) -> list[Sequence[str]]:
    names = [name for name in COLUMNS if any(name in metrics for _, metrics in parts)]
    rows = [[part, *(_cell(name, metrics.get(name)) for name in names)] for part, metrics in parts]
    return [[label, *map(dashed, names)], *rows]


def _cell(name: str, estimate: Estimate | None) -> str:
    if not estimate:
        return "-"
    return shown(name, estimate.value) + (f" of {estimate.n:,}" if estimate.n and name not in COUNTS else "")


def _cases(outcomes: Sequence[Outcome], several: bool, saved: Mapping[str, SavedCase]) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = []
    for outcome in outcomes:
        place = outcome.case.source + (f" (against {outcome.suite})" if several else "")
        rows.append((outcome.failure or "passed", f'"{outcome.case.excerpt(QUERY_CHARACTERS)}"'))
        rows += [("", line) for line in outcome.reasons]
        if before := saved.get(outcome.key):
            rows.append(("", f"before: {before.failure or 'passed'}"))
            rows += [("", f"before: {line}") for line in before.reasons]
        rows.append(("", place))
    return rows
