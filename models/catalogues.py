"""Skills with their index and their labelled cases, and variations on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Self

import numpy as np

from skill_router import Encoder, Skill
from skill_router.evaluation import Case
from skill_router.index.index import Index
from skill_router.index.passages import passages
from skill_router.index.probes import embed_probes
from skill_router.index.terms import words
from skill_router.routing.features import Evidence, evidence
from skill_router.routing.meaning import MESSAGE_CHARACTERS
from skill_router.text.user_text import ends

SEVERAL = ("several", "long", "multi")  # in other groups, several relevant ids are alternatives


@dataclass(frozen=True, eq=False)
class Catalogue:
    name: str  # of the suite, so that it can be held out
    skills: Sequence[Skill]
    cases: Sequence[Case]
    encoder: Encoder
    index: Index
    padding: str | None = None  # the suite whose skills were added to its own
    _seen: dict[tuple[str, bool], Evidence] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, name: str, skills: Sequence[Skill], cases: Sequence[Case], encoder: Encoder) -> Self:
        keys = [f"{name} {skill.id}".encode() for skill in skills]
        index = Index.of(skills, keys, lambda skill: skill.body or "", encoder, embed_probes(encoder))
        return cls(name, skills, cases, encoder, index)

    @property
    def requests(self) -> list[Case]:
        """The cases that ask for one skill, with no history."""
        return [case for case in self.cases if case.relevant and is_single(case)]

    def rows(self, ids: Sequence[str]) -> list[int]:
        return [row for row, skill in enumerate(self.skills) if skill.id in ids]

    def evidence(self, message: str, foreign: bool) -> Evidence:
        if (message, foreign) not in self._seen:
            text = ends(message, MESSAGE_CHARACTERS)
            vector = self.encoder.encode([text], query=True)[0]
            self._seen[message, foreign] = evidence(self.index, _foreign(text) if foreign else text, vector)
        return self._seen[message, foreign]

    def without_bodies(self) -> Self:
        skills = [replace(skill, body="") for skill in self.skills]
        return self.of(self.name, skills, self.cases, self.encoder)

    def with_examples(self, most: int, chance: Random) -> Self:
        """Some cases become their skills' examples, and are cases no longer."""
        skills, used = [], set()
        for skill in self.skills:
            own = [c.query for c in self.cases if list(c.relevant or ()) == [skill.id] and not c.history]
            examples = chance.sample(own, min(len(own) * 2 // 3, chance.choice([0, most, most, most])))
            skills.append(replace(skill, examples=examples))
            used.update(examples)
        cases = [case for case in self.cases if case.query not in used]
        return self.of(self.name, skills, cases, self.encoder)

    def with_exclusions(self, chance: Random) -> Self:
        """A third of the skills go, and the nearest one left says that it is not for their work."""
        gone = chance.sample(range(len(self.skills)), len(self.skills) // 3)
        skills = {row: skill for row, skill in enumerate(self.skills) if row not in gone}
        for row, centroid in zip(gone, self.index.centroids_at(np.array(gone)), strict=True):
            near = next(other for other in self.index.nearest(centroid, len(self.skills)) if other in skills)
            clause = f"Not for {passages(self.skills[row]).sentences[0].rstrip('.')}."
            skills[near] = replace(skills[near], description=f"{skills[near].description}\n{clause}")
        left = {skill.id for skill in skills.values()}
        cases = [replace(c, relevant=[id for id in c.relevant if id in left]) for c in self.requests]
        return self.of(self.name, list(skills.values()), cases, self.encoder)

    def subset(self, rows: Sequence[int]) -> Self:
        rows = sorted(rows)
        index = Index.gathered(self.index.digests[rows].tolist(), [self.index])
        return replace(self, skills=[self.skills[row] for row in rows], index=index)

    def sample(self, size: int, chance: Random, holding: Sequence[str] = ()) -> Self:
        rows = self.rows(holding)
        others = [row for row in range(len(self.skills)) if row not in rows]
        return self.subset(rows + chance.sample(others, min(max(size - len(rows), 0), len(others))))

    def padded(self, other: Self) -> Self:
        keys = [*self.index.digests.tolist(), *other.index.digests.tolist()]
        index = Index.gathered(keys, [self.index, other.index])
        return replace(self, skills=[*self.skills, *other.skills], index=index, padding=other.name)


def is_single(case: Case) -> bool:
    return not case.history and case.group not in SEVERAL


def _foreign(text: str) -> str:
    """Words that match nothing, though as in a real language, the odd one is the same as in English."""
    return " ".join(f"q{word}z" if number % 5 < 4 else word for number, word in enumerate(words(text)))
