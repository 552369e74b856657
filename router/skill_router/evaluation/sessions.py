"""Scoring whole sessions, where a skill is sent once and then stays. docs/evaluation.md has the terms."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from typing import Self

from skill_router.cases.case import Case

Routed = tuple[Case, Iterable[str], str | None]  # a prompt, the ids selected, and the id ranked first


@dataclass(frozen=True, slots=True)
class ScoredTurn:
    """One prompt, seen against the earlier ones of its session."""

    need: bool  # it has relevant skills, and none was relevant earlier
    met: tuple[str, ...]  # the relevant skills sent by now
    first: bool  # a relevant skill is ranked first
    sent: tuple[str, ...]  # selected for the first time
    noise: tuple[str, ...]  # those sent that no prompt so far found relevant or acceptable
    by_host: bool | None = None  # the agent loaded a relevant skill unaided; None where that is unknown

    def about(self, case: Case) -> Self:
        """Only what concerns this case's relevant skills."""
        met = tuple(id for id in self.met if id in (case.relevant or ()))
        return replace(
            self, need=self.need and bool(case.relevant), met=met, sent=(), noise=(), by_host=_by_host(case)
        )


@dataclass(frozen=True, slots=True)
class Counts:
    """Add them to pool suites. A figure with nothing to count is NaN."""

    prompts: int = 0
    needs: int = 0
    met: int = 0
    first: int = 0
    sends: int = 0
    wrong: int = 0
    host_needs: int = 0  # the needs for which it is known what the agent loaded
    met_by_host: int = 0
    met_by_either: int = 0

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def recall(self) -> float:
        return self.met / (self.needs or math.nan)

    @property
    def precision(self) -> float:
        return 1 - self.wrong / (self.sends or math.nan)

    @property
    def noise(self) -> float:
        return 100 * self.wrong / (self.prompts or math.nan)

    @property
    def top_1(self) -> float:
        return self.first / (self.needs or math.nan)

    @property
    def host(self) -> float:
        return self.met_by_host / (self.host_needs or math.nan)

    @property
    def host_and_us(self) -> float:
        return self.met_by_either / (self.host_needs or math.nan)


def turns(prompts: Iterable[Routed]) -> Iterator[ScoredTurn]:
    """A turn for each prompt of one suite, in order. Sessions may be interleaved."""
    sessions: dict[str, tuple[set[str], ...]] = defaultdict(lambda: (set(), set(), set()))
    for case, selected, first in prompts:
        needed, welcome, held = sessions[case.session]
        relevant = case.relevant or ()
        need = bool(relevant) and needed.isdisjoint(relevant)
        sent = tuple(id for id in selected if id not in held)
        needed.update(relevant)
        welcome.update(relevant, case.acceptable)
        held.update(sent)
        met = tuple(id for id in relevant if id in held)
        noise = tuple(id for id in sent if id not in welcome)
        yield ScoredTurn(need, met, first in relevant, sent, noise, _by_host(case))


def _by_host(case: Case) -> bool | None:
    """An agent is judged only on prompts for which its host listed a relevant skill."""
    relevant = set(case.relevant or ())
    if not case.host or relevant.issubset(case.unlisted):
        return None
    return not relevant.isdisjoint((*case.had, *case.loaded))


def count_sessions(prompts: Iterable[Routed]) -> Counts:
    """The counts of one suite, from its prompts in order."""
    judged = list(turns(prompts))
    needs = [turn for turn in judged if turn.need]
    host_needs = [turn for turn in needs if turn.by_host is not None]
    return Counts(
        prompts=len(judged),
        needs=len(needs),
        met=sum(bool(turn.met) for turn in needs),
        first=sum(turn.first for turn in needs),
        sends=sum(len(turn.sent) for turn in judged),
        wrong=sum(len(turn.noise) for turn in judged),
        host_needs=len(host_needs),
        met_by_host=sum(bool(turn.by_host) for turn in host_needs),
        met_by_either=sum(bool(turn.by_host or turn.met) for turn in host_needs),
    )


def with_history(cases: Iterable[Case]) -> Iterator[Case]:
    """Each prompt of a session gets the earlier ones as its history, unless it has its own.

    A session recorded from a host gets none, so its figures hold also for hosts that give no transcript.
    """
    cases = list(cases)
    recorded = {case.session for case in cases if case.recorded}
    earlier: dict[str, list[dict[str, str]]] = defaultdict(list)
    for case in cases:
        yield replace(case, history=case.history or tuple(earlier[case.session]))
        if case.session and case.session not in recorded:
            earlier[case.session].append({"role": "user", "content": case.query})
