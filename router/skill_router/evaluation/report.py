"""The result of a run: every outcome, and the ways to sum them up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from skill_router.evaluation.metrics import Estimate, Metrics, measure
from skill_router.evaluation.outcome import Outcome


class Confusion(NamedTuple):
    suite: str
    wanted: str
    got: str  # the skill ranked first instead
    cases: int


@dataclass(frozen=True)
class Report:
    outcomes: Sequence[Outcome] = field(repr=False)
    descriptions: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)  # by suite and id

    @cached_property
    def metrics(self) -> Metrics:
        """Pooled over suites."""
        return measure(self.outcomes)

    @cached_property
    def by_suite(self) -> dict[str, Metrics]:
        return _split(self.outcomes, lambda outcome: [outcome.suite])

    @cached_property
    def by_group(self) -> dict[str, Metrics]:
        return _split(self.outcomes, lambda outcome: filter(None, [outcome.case.group]))

    @cached_property
    def by_skill(self) -> dict[str, dict[str, Metrics]]:
        """By suite, then id: over the cases where the skill is relevant, or for near-miss, forbidden."""
        views: dict[str, list[Outcome]] = defaultdict(list)
        for outcome in self.outcomes:
            views[outcome.suite] += outcome.for_each_label()
        skills = {
            suite: _split(outcomes, lambda outcome: outcome.case.relevant or outcome.case.forbidden)
            for suite, outcomes in views.items()
        }
        for by_id in skills.values():
            for metrics in by_id.values():
                metrics.pop("noise", None)  # which is of whole sessions
        return skills

    @cached_property
    def weakest_skills(self) -> list[tuple[str, str, Metrics]]:
        """Suite, id and metrics, those with the most failing cases first."""
        skills = [(suite, *item) for suite, by_id in self.by_skill.items() for item in by_id.items()]
        return sorted(skills, key=lambda skill: -_mistakes(skill[2]))

    @cached_property
    def mean_over_suites(self) -> dict[str, float]:
        """Each suite counts once, however many cases it has."""
        suites = self.by_suite.values()
        return {name: fmean(suite[name].value for suite in suites if name in suite) for name in self.metrics}

    @cached_property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.failure]

    @cached_property
    def confusions(self) -> list[Confusion]:
        """The most frequent first."""
        pairs = Counter(
            (outcome.suite, wanted, outcome.ranking[0].id)
            for outcome in self.outcomes
            if outcome.ranking and 1 not in outcome.ranks
            for wanted in outcome.wanted
        )
        return [Confusion(*pair, count) for pair, count in pairs.most_common()]


def _mistakes(metrics: Metrics) -> int:
    met, served, near_miss = (metrics.get(name, Estimate(0, 0)) for name in ("recall", "served", "near_miss"))
    return round(sum(each.n * (1 - each.value) for each in (met, served)) + near_miss.n * near_miss.value)


def _split(outcomes: Iterable[Outcome], keys: Callable[[Outcome], Iterable[str]]) -> dict[str, Metrics]:
    parts = defaultdict(list)
    for outcome in outcomes:
        for key in keys(outcome):
            parts[key].append(outcome)
    return {key: measure(part) for key, part in parts.items()}
