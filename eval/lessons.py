"""Measure what lessons gain and cost, and what each sensitivity trades, and write it into docs/lessons.md."""

import statistics
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from accuracy import SKILL_SUITES
from contenders import held_out
from fitting import LENDERS
from pages import parser_for, publish, table

from skill_router import Router
from skill_router.cases.lessons import Lesson, add_lessons, query_of
from skill_router.configuration.config import LessonsFile
from skill_router.evaluation import Case, Suite, evaluate, read_suite
from skill_router.evaluation.runner import Routes
from skill_router.evaluation.sessions import Counts, Routed, count_sessions, turns, with_history
from skill_router.routing.sensitivity import ODDS
from skill_router.values.decision import Sensitivity

UNRELATED_SUITE, TIMED_SUITE = "nvidia", "b-library"
TIMED_LESSONS, TIMED_ROUNDS = 1000, 5

Taught = list[tuple[Case, Lesson]]


def gain(bench: Path) -> str:
    unrelated = read_suite(bench / "suites" / UNRELATED_SUITE)
    before, after, lessons, followed, served = {}, {}, 0, [], []
    for suite in _session_suites(bench):
        router, (first, second) = held_out(suite, suite.skills), _halves(suite)
        before[suite.name] = count_sessions(_routed(router, second))
        taught = _correct(router, first)
        after[suite.name] = count_sessions(_routed(router, second))
        lessons += len(taught)
        followed += [_is_followed(router, *each) for each in {t[1].query: t for t in taught}.values()]
        served.append(_served_around(taught, suite, unrelated))

    rows = []
    for family in [*sorted({name[0] for name in before}), ""]:
        pooled = [
            sum((c for n, c in side.items() if n.startswith(family)), Counts()) for side in (before, after)
        ]
        cells = [_percent(getattr(side, name)) for name in ("recall", "precision") for side in pooled]
        rows.append([f"family {family}" if family else "**all**", *cells, f"{pooled[0].needs:,}"])
    untaught, with_lessons = map(statistics.mean, zip(*served, strict=True))
    return "\n\n".join(
        [
            table(["", "recall", "taught", "precision", "taught", "needs"], rows),
            f"A suite got {lessons / len(before):.0f} lessons on average. After the last of them, "
            f"{_percent(statistics.mean(followed))}% of the taught messages are routed as taught.\n"
            f"With `{UNRELATED_SUITE}` loaded into the same router, its served goes from "
            f"{_percent(untaught)} to {_percent(with_lessons)}. The most that one suite's lessons cost it is "
            f"{_percent(max(old - new for old, new in served))} points.",
        ]
    )


def _correct(router: Router, cases: Sequence[Case]) -> Taught:
    """As a user would: name the skill that did not come, and rule out one that came unwanted."""
    taught = []
    for case, turn in zip(cases, turns(_routed(router, cases)), strict=True):
        relevant = tuple(case.relevant or ()) if turn.need and not turn.met else None
        if relevant or turn.noise:
            router.teach(case.query, relevant=relevant, forbidden=turn.noise)
            taught.append((case, Lesson(query_of(case.query), relevant, turn.noise)))
    return taught


def _is_followed(router: Router, case: Case, lesson: Lesson) -> bool:
    selected = {skill.id for skill in router.route(case.query, history=case.history).selected}
    return selected == set(lesson.relevant) if lesson.relevant else selected.isdisjoint(lesson.forbidden)


def _served_around(taught: Taught, suite: Suite, unrelated: Suite) -> tuple[float, float]:
    """For the unrelated suite's cases, before and after the lessons."""
    router = held_out(suite, [*suite.skills, *unrelated.skills])
    cases = [case for case in unrelated.cases if case.relevant]

    def served() -> float:
        return statistics.mean(
            not set(ids).isdisjoint(case.relevant or ()) for case, ids, _ in _routed(router, cases)
        )

    before = served()
    for _, lesson in taught:
        router.teach(lesson.query, relevant=lesson.relevant, forbidden=lesson.forbidden)
    return before, served()


def sensitivities(bench: Path) -> str:
    def at(sensitivity: Sensitivity, suite: Suite, paths: Sequence[Path]) -> Routes:
        return SimpleNamespace(route=partial(held_out(suite, paths).route, sensitivity=sensitivity))

    sessions, rows = _session_suites(bench), []
    for name in ODDS:
        counts = sum(
            (count_sessions(_routed(at(name, s, s.skills), with_history(s.cases))) for s in sessions),
            Counts(),
        )
        metrics = evaluate(
            [bench / "suites" / suite for suite in SKILL_SUITES],
            no_skill=sorted((bench / "no-skill").glob("*.jsonl")),
            off_topic=LENDERS,
            make_router=partial(at, name),
        ).metrics
        of_suites = (_percent(metrics[metric].value) for metric in ("served", "false_fire", "off_topic"))
        of_sessions = _percent(counts.recall), _percent(counts.precision), f"{counts.noise:.1f}"
        rows.append([f"`{name}`", *of_sessions, *of_suites])
    return table(["", "recall", "precision", "noise", "served", "false-fire", "off-topic"], rows)


def speed(bench: Path) -> str:
    suite = read_suite(bench / "sessions" / TIMED_SUITE)
    cases = list({case.query: case for case in suite.cases}.values())
    with tempfile.TemporaryDirectory() as folder:
        file = LessonsFile(Path(folder, "lessons.jsonl"))
        add_lessons(file, (Lesson(query_of(c.query), tuple(c.relevant or ())) for c in cases[:TIMED_LESSONS]))
        routers = [Router.from_paths(suite.skills, lessons=path) for path in (None, file.path)]
    seconds: tuple[list[float], ...] = ([], [])
    for turn, case in enumerate(cases[TIMED_LESSONS:] * TIMED_ROUNDS):
        for side in (turn % 2, 1 - turn % 2):
            start = time.perf_counter()
            routers[side].route(case.query)
            seconds[side].append(time.perf_counter() - start)
    ratio = statistics.median(seconds[1]) / statistics.median(seconds[0])
    return f"With {TIMED_LESSONS:,} lessons, the median route takes {ratio:.2f} times as long as with none."


def _session_suites(bench: Path) -> list[Suite]:
    return [read_suite(file) for file in sorted((bench / "sessions").glob("*/sessions.jsonl"))]


def _halves(suite: Suite) -> tuple[list[Case], list[Case]]:
    """No session is cut in two."""
    cases = list(with_history(suite.cases))
    early = {case.session for case in cases[: len(cases) // 2]}
    return [c for c in cases if c.session in early], [c for c in cases if c.session not in early]


def _routed(router: Routes, cases: Iterable[Case]) -> Iterator[Routed]:
    """Lazily, so that a lesson holds for the next prompt."""
    for case in cases:
        yield case, [skill.id for skill in router.route(case.query, history=case.history).selected], None


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


PARTS = {"gain": gain, "sensitivity": sensitivities, "speed": speed}

if __name__ == "__main__":
    arguments = parser_for(__doc__, PARTS).parse_args()
    for part in arguments.only:
        publish("lessons.md", part, PARTS[part](arguments.bench))
