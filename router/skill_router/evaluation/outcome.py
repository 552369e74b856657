"""What the router did with one case, and whether that was right."""

import json
from dataclasses import dataclass, replace

from skill_router.evaluation.cases import Case
from skill_router.system.storage import digest
from skill_router.values.decision import Dropped, Ranked, Selected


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

    @property
    def key(self) -> str:
        """The same in two runs if the suite, message and labels are, wherever the row has moved."""
        case = self.case
        relevant = None if case.relevant is None else sorted(case.relevant)
        parts = [case.query, list(case.history), relevant, sorted(case.forbidden), case.off_topic]
        return digest(self.suite, json.dumps(parts, sort_keys=True, default=str))

    @property
    def ids(self) -> set[str]:
        return {skill.id for skill in self.selected}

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
        if case.relevant is None:
            return None
        if not case.relevant:
            return ("off-topic" if case.off_topic else "false-fire") if ids else None
        if not self.served:
            return "wrong skill" if ids else "silent"
        return None if ids.issuperset(case.relevant) else "incomplete"

    @property
    def reasons(self) -> list[str]:
        """Why each skill was selected, and what became of the relevant ones that were not."""
        reasons = []
        for skill in self.selected:
            note = ", which is forbidden" if skill.id in self.case.forbidden else ""
            why = "; ".join(skill.reasons)
            reasons.append(f"selected {skill.id}{note} ({skill.level}, {skill.confidence:.2f}): {why}")
        fates = {s.id: f"ranked {rank} at {s.confidence:.2f}" for rank, s in enumerate(self.ranking, 1)}
        fates |= {skill.id: f"dropped: {skill.reason}" for skill in self.dropped}
        missing = (id for id in self.case.relevant or () if id not in self.ids)
        return reasons + [f"wanted {id}: {fates.get(id, 'not in the ranking')}" for id in missing]

    def for_each_label(self) -> list["Outcome"]:
        """Copies with one label each, so that no skill is credited with another's hit."""
        cases = [replace(self.case, relevant=(id,), forbidden=()) for id in self.case.relevant or ()]
        cases += [replace(self.case, relevant=None, forbidden=(id,)) for id in self.case.forbidden]
        return [replace(self, case=case) for case in cases]
