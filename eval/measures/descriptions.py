"""Whether the skills that `check` calls weak really miss more of their cases."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from measures.contenders import Bench, held_out
from measures.pages import percent
from measures.requests import SKILL_SUITES
from skill_router.checks.weak import WEAK, ratings
from skill_router.evaluation import Suite


def weak(bench: Bench) -> str:
    skills = [each for name in SKILL_SUITES for each in rated_misses(bench.suite(name))]
    flagged = [missed for rating, missed in skills if rating < WEAK]
    rest = [missed for rating, missed in skills if rating >= WEAK]
    return (
        f"`check` calls {len(flagged)} of their {len(skills)} skills `weak`. Those miss "
        f"{percent(fmean(flagged))}% of their cases, and the rest {percent(fmean(rest))}%."
    )


def rated_misses(suite: Suite) -> Iterator[tuple[float, float]]:
    """For each skill that has cases, its rating and the share of them that got no relevant skill."""
    router, misses = held_out(suite, suite.skills), defaultdict(list)
    for case in (case for case in suite.cases if case.relevant):
        selected = {skill.id for skill in router.route(case.query, history=case.history).selected}
        for id in (relevant := case.relevant or ()):
            misses[id].append(selected.isdisjoint(relevant))
    rated = ratings(router.snapshot, [skill for skill in router.skills if skill.id in misses])
    scores = {rating.skill.id: rating.score for rating in rated}
    return ((scores.get(id, 1), fmean(each)) for id, each in misses.items())
