"""The result of a run: every outcome, and the ways to sum them up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from skill_router.evaluation.metrics import Estimate, Metrics, measure
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.routers import Setup


class Confusion(NamedTuple):
    suite: str
    wanted: str
    got: str  # the skill ranked first instead
    cases: int


class BodyOnly(NamedTuple):
    """A skill that loses some of its cases when the router reads only names and descriptions."""

    suite: str
    id: str
    served: int  # cases
    by_description: int  # how many of those it keeps


@dataclass(frozen=True)
class Report:
    outcomes: Sequence[Outcome] = field(repr=False)
    descriptions: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)  # by suite and id
    setups: Mapping[str, Setup] = field(default_factory=dict, repr=False, compare=False)  # by suite
    uncovered: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by suite: ids that no case wants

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
        """By suite, then id."""
        suites = _parts(self.outcomes, lambda outcome: [outcome.suite])
        return {suite: _by_skill(outcomes) for suite, outcomes in suites.items()}

    @cached_property
    def weakest_skills(self) -> list[tuple[str, str, Metrics]]:
        """Suite, id and metrics, those with the most misses and wrong picks first."""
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

    @cached_property
    def body_only(self) -> list[BodyOnly]:
        """Skills that a host's model would miss, as it sees no body, example, trigger or lesson.

        The served cases are routed again. Empty for a router that the caller made.
        """
        served = [outcome for outcome in self.outcomes if not outcome.ids.isdisjoint(outcome.wanted)]
        skills = [
            skill
            for suite, outcomes in _parts(served, lambda outcome: [outcome.suite]).items()
            if suite in self.setups
            for skill in _body_only(self.setups[suite], outcomes)
        ]
        return sorted(skills, key=lambda skill: skill.by_description - skill.served)


def _body_only(setup: Setup, outcomes: Sequence[Outcome]) -> list[BodyOnly]:
    if setup.descriptions_only or not setup.factory:
        return []
    router = setup.factory.descriptions_only(setup.snapshot)
    served, kept = Counter[str](), Counter[str]()
    for outcome in outcomes:
        ids = [id for id in outcome.wanted if id in outcome.ids]
        served.update(ids)
        decision = router.route(outcome.case.query, history=outcome.case.history)
        kept.update(skill.id for skill in decision.selected if skill.id in ids)
    return [BodyOnly(setup.suite.name, id, n, kept[id]) for id, n in served.items() if kept[id] < n]


def _by_skill(outcomes: Sequence[Outcome]) -> dict[str, Metrics]:
    """Over the cases that name a skill, and then what it does to all the others."""
    labelled = [view for outcome in outcomes for view in outcome.for_each_label()]
    skills = _split(labelled, lambda outcome: outcome.case.relevant or outcome.case.forbidden)
    picks = Counter(id for outcome in outcomes for id in outcome.wrong_picks)
    for id in (*skills, *picks):
        skills.setdefault(id, {})["wrong_picks"] = Estimate(picks[id], len(outcomes))
    for name, part in _parts(outcomes, _fire_metric).items():
        fires = Counter(id for outcome in part for id in outcome.wrong_picks)
        for id, metrics in skills.items():
            metrics[name] = Estimate(fires[id] / len(part) * (100 if name == "noise" else 1), len(part))
    return skills


def _fire_metric(outcome: Outcome) -> list[str]:
    if outcome.turn:
        return ["noise"]
    if outcome.case.relevant or outcome.case.relevant is None:
        return []
    return ["off_topic" if outcome.case.off_topic else "false_fire"]


def _mistakes(metrics: Metrics) -> int:
    misses = (each.n * (1 - each.value) for name, each in metrics.items() if name in ("recall", "served"))
    return round(sum(misses) + metrics["wrong_picks"].value)


def _split(outcomes: Iterable[Outcome], keys: Callable[[Outcome], Iterable[str]]) -> dict[str, Metrics]:
    return {key: measure(part) for key, part in _parts(outcomes, keys).items()}


def _parts(outcomes: Iterable[Outcome], keys: Callable[[Outcome], Iterable[str]]) -> dict[str, list[Outcome]]:
    parts = defaultdict(list)
    for outcome in outcomes:
        for key in keys(outcome):
            parts[key].append(outcome)
    return parts
