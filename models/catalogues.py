"""Skills with their index and their labelled cases, and variations on them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Self

import numpy as np
from folds import FOLDS

from skill_router import Skill
from skill_router.evaluation import Case
from skill_router.index.index import Index
from skill_router.index.passages import passages
from skill_router.index.probes import embed_probes
from skill_router.index.terms import words
from skill_router.index.work import FittedEncoder, offers_of
from skill_router.routing.features import Evidence, evidence
from skill_router.routing.meaning import as_read

SEVERAL = ("several", "long", "multi")  # in other groups, several relevant ids are alternatives

Encoders = Mapping[str, FittedEncoder]  # for each fold, with the work head that never saw it


@dataclass(frozen=True, eq=False)
class Catalogue:
    name: str
    skills: Sequence[Skill]
    cases: Sequence[Case]
    encoders: Encoders
    index: Index
    hidden: frozenset[str]  # the fits that must not see it
    _indexes: dict[str, Index] = field(default_factory=dict, init=False)
    _seen: dict[tuple[str, str, bool], Evidence] = field(default_factory=dict, init=False)

    @classmethod
    def of(
        cls,
        name: str,
        skills: Sequence[Skill],
        cases: Sequence[Case],
        encoders: Encoders,
        hidden: frozenset[str],
    ) -> Self:
        keys, encoder = [f"{name} {skill.id}".encode() for skill in skills], encoders[FOLDS[0]]
        index = Index.of(skills, keys, lambda skill: skill.body or "", encoder, embed_probes(encoder))
        return cls(name, skills, cases, encoders, index, hidden)

    @cached_property
    def requests(self) -> list[Case]:
        """The cases that ask for one skill, with no history."""
        return [case for case in self.cases if case.relevant and is_single(case)]

    @cached_property
    def has_examples(self) -> bool:
        return any(skill.examples for skill in self.skills)

    def rows(self, ids: Iterable[str] | None) -> list[int]:
        return sorted({self._row_of[id] for id in ids or () if id in self._row_of})

    def index_for(self, fold: str) -> Index:
        if fold not in self._indexes:
            self._indexes[fold] = replace(self.index, offers=offers_of(self.skills, self.encoders[fold]))
        return self._indexes[fold]

    def evidence(self, message: str, fold: str, foreign: bool) -> Evidence:
        if (key := (message, fold, foreign)) not in self._seen:
            text = as_read(message)
            [embedding] = self.encoders[fold].embed_with_work([text])
            self._seen[key] = evidence(self.index_for(fold), _foreign(text) if foreign else text, embedding)
        return self._seen[key]

    def without_bodies(self) -> Self:
        skills = [replace(skill, body="") for skill in self.skills]
        return self._rebuilt(skills, self.cases)

    def with_examples(self, most: int, chance: Random) -> Self:
        """Some cases become their skills' examples, and are cases no longer."""
        skills, used = [], set()
        for skill in self.skills:
            own = [c.query for c in self.cases if list(c.relevant or ()) == [skill.id] and not c.history]
            examples = chance.sample(own, min(len(own) * 2 // 3, chance.choice([0, most, most, most])))
            skills.append(replace(skill, examples=examples))
            used.update(examples)
        cases = [case for case in self.cases if case.query not in used]
        return self._rebuilt(skills, cases)

    def with_exclusions(self, chance: Random) -> Self:
        """A third of the skills go, and the nearest one left says that it is not for their work."""
        gone = chance.sample(range(len(self.skills)), len(self.skills) // 3)
        skills = {row: skill for row, skill in enumerate(self.skills) if row not in gone}
        for row, centroid in zip(gone, self.index.centroids_at(np.array(gone, np.intp)), strict=True):
            near = next(other for other in self.index.nearest(centroid, len(self.skills)) if other in skills)
            clause = f"Not for {passages(self.skills[row]).sentences[0].rstrip('.')}."
            skills[near] = replace(skills[near], description=f"{skills[near].description}\n{clause}")
        left = {skill.id for skill in skills.values()}
        cases = [replace(c, relevant=[id for id in c.relevant or () if id in left]) for c in self.requests]
        return self._rebuilt(list(skills.values()), cases)

    def subset(self, rows: Iterable[int]) -> Self:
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
        return replace(self, skills=[*self.skills, *other.skills], index=index)

    def _rebuilt(self, skills: Sequence[Skill], cases: Sequence[Case]) -> Self:
        return self.of(self.name, skills, cases, self.encoders, self.hidden)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {skill.id: row for row, skill in enumerate(self.skills)}


def is_single(case: Case) -> bool:
    """Whether its label holds for the message alone. In a session, a follow-up needs no skill again."""
    return bool(case.session or not case.history) and case.group not in SEVERAL


def _foreign(text: str) -> str:
    """Words that match nothing, though as in a real language, the odd one is the same as in English."""
    return " ".join(f"q{word}z" if number % 5 < 4 else word for number, word in enumerate(words(text)))
