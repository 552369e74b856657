"""What users can change: the gain from lessons, and the trade of each sensitivity."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from measures.contenders import Bench, held_out, held_out_encoder
from measures.pages import metrics_table, percent
from skill_router import Router
from skill_router.evaluation import Case, Suite, evaluate
from skill_router.evaluation.sessions import Counts, Routed, count_sessions, turns
from skill_router.routing.sensitivity import ODDS
from skill_router.values.decision import Sensitivity


def sensitivities(bench: Bench) -> str:
    def router(sensitivity: Sensitivity, suite: Suite, paths: Sequence[Path]) -> Router:
        return Router.from_paths(paths, model=held_out_encoder(suite.name), sensitivity=sensitivity)

    suites, names = bench.suites("field"), [name for name in ODDS if name != "balanced"]
    scores = {f"`{name}`": evaluate(suites, make_router=partial(router, name)).metrics for name in names}
    return metrics_table(scores, ("recall", "precision", "noise"))


def gain(bench: Bench) -> str:
    before, after = Counts(), Counts()
    for suite in bench.suites("sessions"):
        router, (first, second) = held_out(suite, suite.skills), _halves(suite.cases)
        before += count_sessions(_routed(router, second))
        _correct(router, first)
        after += count_sessions(_routed(router, second))
    return (
        f"recall in the second half from {percent(before.recall)} to {percent(after.recall)}, "
        f"and precision from {percent(before.precision)} to {percent(after.precision)}."
    )


def _correct(router: Router, cases: Sequence[Case]) -> None:
    """As a user would: name the skill that did not come, and rule out one that came unwanted."""
    for case, turn in zip(cases, turns(_routed(router, cases)), strict=True):
        relevant = tuple(case.relevant or ()) if turn.need and not turn.met else None
        if relevant or turn.noise:
            router.teach(case.query, relevant=relevant, forbidden=turn.noise)


def _halves(cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    """No session is cut in two."""
    early = {case.session for case in cases[: len(cases) // 2]}
    return [c for c in cases if c.session in early], [c for c in cases if c.session not in early]


def _routed(router: Router, cases: Iterable[Case]) -> Iterator[Routed]:
    """Lazily, so that a lesson holds for the next prompt."""
    for case in cases:
        yield case, [skill.id for skill in router.route(case.query).selected], None
