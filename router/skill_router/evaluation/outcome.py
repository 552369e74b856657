"""What the router did with one case, and whether that was right."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from skill_router.cases.case import Case
from skill_router.evaluation.sessions import ScoredTurn, turns
from skill_router.system.storage import digest
from skill_router.values.decision import Decision, Dropped, Ranked, Selected


@dataclass(frozen=True, slots=True)
class Outcome:
    suite: str
    case: Case
    selected: tuple[Selected, ...]
    dropped: tuple[Dropped, ...]
    ranking: tuple[Ranked, ...]
    tokens: int
    listing_tokens: int  # what every skill's id and description would cost instead
    milliseconds: float
    turn: ScoredTurn | None = None  # for a prompt of a session

    def with_decision(self, decision: Decision) -> Self:
        return replace(
            self,
            selected=decision.selected,
            dropped=decision.dropped,
            ranking=decision.ranking,
            tokens=decision.tokens,
        )

    @property
    def key(self) -> str:
        """The same in two runs if the suite, message and labels are, wherever the row has moved."""
        case = self.case
        relevant = None if case.relevant is None else sorted(case.relevant)
        parts = [case.query, list(case.history), relevant, sorted(case.forbidden), case.off_topic]
        parts += [case.session, sorted(case.acceptable)] if case.session else []
        return digest(self.suite, json.dumps(parts, sort_keys=True, default=str))

    @property
    def ids(self) -> set[str]:
        return {skill.id for skill in self.selected}

    @property
    def first(self) -> str | None:
        return self.ranking[0].id if self.ranking else None

    @property
    def wanted(self) -> Sequence[str]:
        """The relevant skills, unless an earlier prompt of the session needed one of them."""
        return () if self.turn and not self.turn.need else self.case.relevant or ()

    @property
    def missed(self) -> list[str]:
        """The wanted skills that were not selected or, in a session, sent by then."""
        return [id for id in self.wanted if id not in (self.turn.met if self.turn else self.ids)]

    @property
    def served(self) -> bool:
        return not self.ids.isdisjoint(self.case.relevant or ())

    @property
    def ranks(self) -> list[int]:
        """Where the relevant skills stand in the ranking, from 1."""
        return [rank for rank, skill in enumerate(self.ranking, 1) if skill.id in (self.case.relevant or ())]

    @property
    def failure(self) -> str | None:
        case, ids = self.case, self.ids
        if not ids.isdisjoint(case.forbidden):
            return "near-miss"
        if turn := self.turn:
            if turn.need and not turn.met:
                return "wrong skill" if turn.sent else "silent"
            return "noise" if turn.noise else None
        if case.relevant is None:
            return None
        if not case.relevant:
            return ("off-topic" if case.off_topic else "false-fire") if ids else None
        if not self.served:
            return "wrong skill" if ids else "silent"
        return None if ids.issuperset(case.relevant) else "incomplete"

    @property
    def wrong_picks(self) -> list[str]:
        """The skills whose selection makes this case fail."""
        failure, forbidden = self.failure, self.case.forbidden
        if self.turn:
            return [skill.id for skill in self.selected if skill.id in (*self.turn.noise, *forbidden)]
        all_wrong = failure and self.case.relevant is not None and not self.served
        return [skill.id for skill in self.selected if all_wrong or skill.id in forbidden]

    @property
    def reasons(self) -> list[str]:
        """Why each skill was selected, and what became of the relevant ones that were not."""
        reasons = []
        for skill in self.selected:
            note = ", which is forbidden" if skill.id in self.case.forbidden else ""
            if self.turn and skill.id not in self.turn.sent:
                note += ", which was sent earlier"
            elif self.turn and skill.id in self.turn.noise and not note:
                note = ", which was wrongly sent"
            why = "; ".join(skill.reasons)
            reasons.append(f"selected {skill.id}{note} ({skill.level}, {skill.confidence:.2f}): {why}")
        fates = {s.id: f"ranked {rank} at {s.confidence:.2f}" for rank, s in enumerate(self.ranking, 1)}
        fates |= {skill.id: f"dropped: {skill.reason}" for skill in self.dropped}
        missing = self.missed
        if missing and self.ranking and self.first not in (*self.ids, *missing):
            reasons.append(f"ranked first: {self.first} at {self.ranking[0].confidence:.2f}")
        return reasons + [f"wanted {id}: {fates.get(id, 'not in the ranking')}" for id in missing]

    def for_each_label(self) -> list["Outcome"]:
        """Copies with one label each, so that no skill is credited with another's hit."""
        cases = [replace(self.case, relevant=(id,), forbidden=()) for id in self.wanted]
        cases += [replace(self.case, relevant=None, forbidden=(id,)) for id in self.case.forbidden]
        return [replace(self, case=case, turn=self.turn and self.turn.about(case)) for case in cases]


def with_turns(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The same outcomes, with each prompt of a session judged against the earlier ones."""
    judged = turns(
        (
            replace(outcome.case, session=f"{outcome.suite}\0{outcome.case.session}"),
            [skill.id for skill in outcome.selected],
            outcome.first,
        )
        for outcome in outcomes
        if outcome.case.session
    )
    return [replace(outcome, turn=next(judged)) if outcome.case.session else outcome for outcome in outcomes]
