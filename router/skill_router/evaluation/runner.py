"""Routing every case of every suite."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from skill_router.api.router import Router
from skill_router.cases.case import Case
from skill_router.configuration.locations import StrPath
from skill_router.evaluation.outcome import Outcome, with_turns
from skill_router.evaluation.report import Report
from skill_router.evaluation.routers import RouterFactory, Setup
from skill_router.evaluation.sessions import with_history
from skill_router.evaluation.suite import (
    STARTER_SUITE,
    Suite,
    catalogue,
    listed,
    read_no_skill,
    read_suite,
)
from skill_router.index.store import Progress
from skill_router.library.roots import named_roots
from skill_router.text.tokens import estimate_tokens
from skill_router.text.user_text import Message
from skill_router.values.decision import Decision
from skill_router.values.errors import RouterError
from skill_router.values.skill import Skill

OFF_TOPIC_STEP = 5


class Routes(Protocol):
    def route(self, message: str, /, *, history: Sequence[Message]) -> Decision: ...


def evaluate(
    suites: Suite | StrPath | Iterable[Suite | StrPath] = STARTER_SUITE,
    *,
    no_skill: StrPath | Iterable[StrPath] = (),
    distractors: StrPath | Iterable[StrPath] = (),
    off_topic: Iterable[str] = (),
    make_router: Callable[[Suite, Sequence[Path]], Routes] | None = None,
    descriptions_only: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Route each suite against its own skills.

    The suites named in `off_topic` get every fifth positive case of each other, as negatives.
    With `descriptions_only`, the router reads only names and descriptions, as a host's model does.
    `make_router` gets a suite and its skill paths, distractors first: the later path must win an id clash.
    """
    make_router = make_router or RouterFactory()
    factory = make_router if isinstance(make_router, RouterFactory) else None
    if descriptions_only and not factory:
        raise RouterError("descriptions_only cannot change a router from make_router: leave out one of them")
    given = [suites] if isinstance(suites, Suite | str | os.PathLike) else suites
    chosen = [suite if isinstance(suite, Suite) else read_suite(suite) for suite in given]
    padding = [root.path for root in named_roots(listed(distractors))]
    swapping = list(dict.fromkeys(off_topic))
    _check(chosen, swapping, padded=bool(padding))
    negatives = [case for path in listed(no_skill) for case in read_no_skill(path)]
    plan = [
        (suite, [*suite.cases, *negatives, *_off_topic_cases(suite, chosen, swapping)]) for suite in chosen
    ]
    total = sum(len(cases) for _, cases in plan)

    outcomes, descriptions, setups, own = [], {}, {}, {}
    for suite, cases in plan:
        paths = [*padding, *suite.skills]
        skills = catalogue(paths, suite.config).skills.values()
        descriptions[suite.name] = {skill.id: skill.description for skill in skills}
        listing = "\n".join(f"{s.id}: {s.description}" for s in skills if s.active and not s.manual_only)
        router, listing_tokens = make_router(suite, paths), estimate_tokens(listing)
        own[suite.name] = list(catalogue(suite.skills, suite.config).skills.values() if padding else skills)
        if isinstance(router, Router):
            router = factory.descriptions_only(router.snapshot) if factory and descriptions_only else router
            setups[suite.name] = Setup(suite, router.snapshot, factory, descriptions_only)
        for case in with_history(cases):
            outcomes.append(_route(router, suite, case, listing_tokens))
            if progress:
                progress(len(outcomes), total)
    return Report(with_turns(outcomes), descriptions, setups, _uncovered(chosen, own))


def _uncovered(suites: Sequence[Suite], skills: Mapping[str, Sequence[Skill]]) -> dict[str, list[str]]:
    """Suites may share skills. One is covered by a case of any of them, and otherwise listed once."""
    seen: set[tuple[Path | None, str]] = set()
    for suite in suites:
        wanted = {id for case in suite.cases for id in case.relevant or ()}
        seen.update((skill.path, skill.id) for skill in skills[suite.name] if skill.id in wanted)
    uncovered = defaultdict(list)
    for name, of_suite in skills.items():
        for skill in of_suite:
            if (
                skill.active
                and not (skill.manual_only or skill.always)
                and (skill.path, skill.id) not in seen
            ):
                seen.add((skill.path, skill.id))
                uncovered[name].append(skill.id)
    return dict(uncovered)


def _check(suites: Sequence[Suite], swapping: Sequence[str], padded: bool) -> None:
    names = [suite.name for suite in suites]
    for suite in suites:
        if names.count(suite.name) > 1:
            raise RouterError(f"two suites are named {suite.name!r}: rename one, or give it once")
        if padded and not suite.skills:
            raise RouterError(f"distractors cannot pad the usual folders: name the skills of {suite.name!r}")
    for name in swapping:
        if name not in names:
            raise RouterError(f"off-topic names {name!r}, which is no suite here: use {', '.join(names)}")
    if len(swapping) == 1:
        raise RouterError(f"off-topic names only {swapping[0]!r}: name two or more suites, to swap cases")


def _off_topic_cases(suite: Suite, suites: Sequence[Suite], swapping: Sequence[str]) -> list[Case]:
    return [
        replace(case, relevant=(), forbidden=(), group="off-topic", off_topic=True, session="")
        for other in suites
        if other is not suite and suite.name in swapping and other.name in swapping
        for case in [case for case in other.cases if case.relevant][::OFF_TOPIC_STEP]
    ]


def _route(router: Routes, suite: Suite, case: Case, listing_tokens: int) -> Outcome:
    start = time.perf_counter()
    decision = router.route(case.query, history=case.history)
    milliseconds = (time.perf_counter() - start) * 1000
    if decision.warnings and not decision.ranking:  # an encoder that is down must not be scored
        raise RouterError(f"{suite.name}: {decision.warnings[0]}")
    return Outcome(
        suite.name,
        case,
        decision.selected,
        decision.dropped,
        decision.ranking,
        decision.tokens,
        listing_tokens,
        milliseconds,
    )
