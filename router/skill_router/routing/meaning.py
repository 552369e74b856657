"""Selection by meaning: a confidence for each likely skill, against the chance that none fits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from skill_router.index.encoders import Encoder, Vectors
from skill_router.index.index import Index
from skill_router.index.postings import DESCRIPTION, TEXT, counts
from skill_router.routing.clauses import clause_features, clauses
from skill_router.routing.decision import Level
from skill_router.routing.features import Evidence, Wording, evidence
from skill_router.routing.follow_ups import FOLLOWED_TURNS, TURN_CHARACTERS, followed
from skill_router.routing.ranker import Belief, Ranker, Reading
from skill_router.routing.typed import ends
from skill_router.skill import Skill

MESSAGE_CHARACTERS = 600  # of a longer one, clauses stand in for the middle
WORDS_SHOWN = 3

Barred = Callable[[Skill], object]


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    confidence: float
    level: Level | None  # None when it is too unlikely to select
    reason: str = ""
    barred: bool = False


class Meaning:
    def __init__(self, skills: Sequence[Skill], index: Index, encoder: Encoder, ranker: Ranker) -> None:
        self.skills, self.index = skills, index  # a skill for each row
        self._encoder, self._ranker = encoder, ranker
        # A conversation's earlier turns come again with each new one.
        self._recalled = lru_cache(maxsize=256)(lambda text: _evidence(index, encoder, [text])[0])

    def matches(self, text: str, earlier: Sequence[str], barred: Barred) -> list[Match]:
        """Best first. A barred skill takes nothing from the others, and is listed only if it would have won."""
        if not text:
            return []
        [found] = _evidence(self.index, self._encoder, [ends(text, MESSAGE_CHARACTERS)])
        matches = []
        if any(barred(self.skills[row]) for row in found.rows):
            unbarred = self._matches(self._ranker.read(found).belief, lambda row: "")
            skills = {self.skills[row].id: self.skills[row] for row in found.rows}
            matches = [
                Match(m.id, m.confidence, m.level, barred=True)
                for m in unbarred
                if m.level and barred(skills[m.id])
            ]
        if not (read := self._read([found], barred)):
            return matches
        own = self._with_clauses(text, read[0], barred)
        turns = self._read(
            [self._recalled(ends(turn, TURN_CHARACTERS)) for turn in earlier[:FOLLOWED_TURNS]], barred
        )
        belief = followed(self.index, self._ranker.follow_up, [*reversed(turns), *read], own)

        def reason(row: int) -> str:
            return self._shared_words(found.text, row) if own.get(row, 0) > belief[row] / 2 else "follow-up"

        return self._matches(belief, reason) + matches

    def order(self, text: str) -> list[str]:
        """Every id, the most relevant first: the ranker's candidates, then the rest by cosine."""
        [found] = _evidence(self.index, self._encoder, [ends(text, MESSAGE_CHARACTERS)])
        rows = [*self._ranker.read(found).belief, *self.index.nearest(found.vector, len(self.index))]
        return [self.skills[row].id for row in dict.fromkeys(rows)]

    def _read(self, found: Sequence[Evidence], barred: Barred) -> list[Reading]:
        allowed = (each.among([not barred(self.skills[row]) for row in each.rows]) for each in found)
        return [self._ranker.read(each) for each in allowed if len(each.rows)]

    def _with_clauses(self, text: str, whole: Reading, barred: Barred) -> Belief:
        belief = dict(whole.belief)
        for clause in self._read(
            _evidence(self.index, self._encoder, clauses(self.index, text, whole)), barred
        ):
            rows, features = clause_features(self.index, whole, clause)
            for row, chance in zip(rows, self._ranker.clause.chances(features), strict=True):
                belief[row] = max(belief.get(row, 0), chance)
        return belief

    def _matches(self, belief: Belief, reason: Callable[[int], str]) -> list[Match]:
        rows = sorted(belief, key=lambda row: (-belief[row], row))
        judged = self._ranker.tuning.judge(
            [belief[row] for row in rows], [self.skills[row].threshold for row in rows]
        )
        return [
            Match(self.skills[row].id, confidence, level, reason(row) if level else "")
            for row, (confidence, level) in zip(rows, judged, strict=True)
        ]

    def _shared_words(self, text: str, row: int) -> str:
        wording = Wording(self.index, text)
        found = counts(self.index.postings, wording.terms, np.array([row]))[:, :, 0]
        scores = wording.weights * np.log1p(found[TEXT] + 10 * found[DESCRIPTION])
        best = [place for place in np.argsort(-scores, kind="stable")[:WORDS_SHOWN] if scores[place]]
        shared = [wording.words[place] for place in sorted(best, key=wording.places.__getitem__)]
        return f"meaning, and the words {', '.join(shared)}" if shared else "meaning"


def _evidence(index: Index, encoder: Encoder, texts: Sequence[str]) -> list[Evidence]:
    vectors = encoder.encode(texts, query=True) if texts else ()
    return [evidence(index, text, vector) for text, vector in zip(texts, vectors, strict=True)]
