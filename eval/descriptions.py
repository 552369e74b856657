"""Do the skills that `check` calls weak or eager go wrong? Writes the answer into docs/check.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

from accuracy import OTHER_SUITES, SKILL_SUITES
from contenders import held_out
from pages import parser_for, publish, table

from skill_router.checks.eager import eager_skills
from skill_router.checks.weak import WEAK, ratings
from skill_router.evaluation import evaluate, read_suite


@dataclass(frozen=True)
class Scored:
    rating: float
    place: float  # among its suite's skills, from 0 for the weakest to 1
    missed: float  # the share of its cases in which no relevant skill was selected


def weak(bench: Path) -> str:
    names = sorted(file.parent.name for file in (bench / "suites").glob("*/queries.jsonl"))
    others = [name for name in names if name not in (*SKILL_SUITES, *OTHER_SUITES)]
    groups = {"Six skill suites": SKILL_SUITES, "Nine further suites": others}
    rows = []
    for title, group in (groups | {"All": [*SKILL_SUITES, *others]}).items():
        skills = sorted(
            (s for name in group for s in _scored(bench / "suites" / name)), key=lambda s: s.rating
        )
        tenth = round(len(skills) / 10)
        rows += [
            _row(f"{title}: weakest tenth", skills, tenth),
            _row(f"{title}: weakest tenth of each suite", sorted(skills, key=lambda s: s.place), tenth),
            _row(f"{title}: reported", skills, sum(s.rating < WEAK for s in skills)),
        ]
    return table(["", "Skills", "Missed, %", "The rest, %", "Ratio"], rows)


def eager(bench: Path) -> str:
    noise: dict[bool, list[float]] = {True: [], False: []}
    for folder in sorted(file.parent for file in (bench / "sessions").glob("*/sessions.jsonl")):
        suite = read_suite(folder)
        router = held_out(suite, suite.skills)
        assert router._snapshot.meaning
        flagged = {finding.skills[0] for finding in eager_skills(router._snapshot.meaning)}
        outcomes = evaluate(suite, make_router=held_out).outcomes
        sent = [id for outcome in outcomes if outcome.turn for id in outcome.turn.noise]
        for skill in router.skills:
            noise[skill.id in flagged].append(1000 * sent.count(skill.id) / len(outcomes))
    titles = {True: "Reported", False: "The rest"}
    rows = [
        [titles[key], str(len(each)), f"{fmean(each):.1f}" if each else "-"] for key, each in noise.items()
    ]
    return table(["", "Skills", "Unwanted sends of each, per 1,000 prompts"], rows)


@cache
def _scored(folder: Path) -> list[Scored]:
    """The skills that have a case. One that gets no rating counts as strong."""
    suite = read_suite(folder)
    router = held_out(suite, suite.skills)
    served: dict[str, list[bool]] = {}
    for case in (case for case in suite.cases if case.relevant):
        selected = {skill.id for skill in router.route(case.query, history=case.history).selected}
        relevant = case.relevant or ()
        for id in relevant:
            served.setdefault(id, []).append(not selected.isdisjoint(relevant))
    rated = ratings(router._snapshot, [skill for skill in router.skills if skill.id in served])
    scores = {rating.skill.id: rating.score for rating in rated}
    ids = sorted(served, key=lambda id: scores.get(id, 1))
    return [
        Scored(scores.get(id, 1), (n + 0.5) / len(ids), 1 - fmean(served[id])) for n, id in enumerate(ids)
    ]


def _row(title: str, weakest_first: Sequence[Scored], count: int) -> list[str]:
    first, rest = (fmean(s.missed for s in part) for part in (weakest_first[:count], weakest_first[count:]))
    cells = (f"{number:.1f}" for number in (100 * first, 100 * rest, first / rest))
    return [title, f"{count} of {len(weakest_first)}", *cells]


PARTS = {"weak": weak, "eager": eager}

if __name__ == "__main__":
    arguments = parser_for(__doc__, PARTS).parse_args()
    for part in arguments.only:
        publish("check.md", part, PARTS[part](arguments.bench))
