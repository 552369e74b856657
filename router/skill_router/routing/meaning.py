"""Selection by meaning: a confidence for each likely skill, against the chance that none fits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skill_router.index.encoders import Encoder
from skill_router.index.index import Index
from skill_router.routing.decision import Level
from skill_router.routing.features import evidence
from skill_router.routing.ranker import Ranker
from skill_router.routing.typed import ends
from skill_router.skill import Skill

FOLLOWED_TURNS = 5


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    confidence: float
    level: Level | None  # None when it is too unlikely to select
    reason: str
    barred: bool


@dataclass(frozen=True, slots=True)
class Meaning:
    skills: Sequence[Skill]  # one for each row of the index
    index: Index
    encoder: Encoder
    ranker: Ranker

    def matches(self, text: str, earlier: Sequence[str], barred: Callable[[Skill], object]) -> list[Match]:
        if not text:
            return []
        text = ends(text, 1200)
        found = evidence(self.index, text, self.encoder.encode([text], query=True)[0])
        confidences = self.ranker.confidences(found.features)
        matches = []
        for row, confidence in zip(found.rows, confidences.tolist(), strict=True):
            level: Level | None = None
            if confidences.sum() > 0.5 and confidence > 0.15:
                level = "full" if confidence > 0.6 else "pointer"
            skill = self.skills[row]
            matches.append(Match(skill.id, confidence, level, "meaning", bool(barred(skill))))
        return sorted(matches, key=lambda match: -match.confidence)

    def order(self, text: str) -> list[str]:
        """Every id, the most relevant first: the ranker's candidates, then the rest by cosine."""
        vector = self.encoder.encode([ends(text, 600)], query=True)[0]
        rest = (self.skills[row].id for row in self.index.nearest(vector, len(self.index)))
        return list(dict.fromkeys([*(match.id for match in self.matches(text, (), lambda _: False)), *rest]))
