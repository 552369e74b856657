"""Selection by meaning: a confidence for each likely skill, against the chance that none fits."""

from collections.abc import Callable, Container, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from skill_router.index.encoders import Encoder, wrong_answer
from skill_router.index.index import Index, Mask
from skill_router.index.work import FittedEncoder, embed_messages
from skill_router.routing.clauses import clauses, with_clauses
from skill_router.routing.features import Evidence, evidence
from skill_router.routing.follow_ups import TURN_CHARACTERS, followed
from skill_router.routing.products import named_product
from skill_router.routing.ranker import Assessment, Confidences, Ranker
from skill_router.routing.sensitivity import adjusted
from skill_router.routing.session import NO_SESSION, Session
from skill_router.routing.tuning import Tuning, logit
from skill_router.text.pastes import without_frames
from skill_router.text.user_text import ends
from skill_router.values.decision import Level, Sensitivity
from skill_router.values.reasons import Reason, Why, WhyNot
from skill_router.values.skill import Skill

FOLLOWED_TURNS = 5
MESSAGE_CHARACTERS = 500  # of a longer one, clauses stand in for the middle
PASTE_CHARACTERS = 20_000  # no more is searched for a stack trace
BY_MEANING = Reason(Why.MEANING)

Barred = Callable[[Skill], object]


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    confidence: float
    level: Level | None  # None when it is too unlikely to select
    reason: Reason = BY_MEANING
    barred: bool = False


class Meaning:
    def __init__(
        self,
        skills: Sequence[Skill],
        index: Index,
        encoder: Encoder,
        ranker: Ranker,
        among: Mask | None = None,
    ) -> None:
        self.skills, self.index = skills, index  # a skill for each row
        self._encoder, self._ranker, self._among = encoder, ranker, among
        # A conversation's earlier turns come again with each new one.
        self._recall = lru_cache(maxsize=256)(lambda turn: self._gather([turn])[0])

    def among(self, ids: Container[str]) -> "Meaning | None":
        """On the same index, with only these skills as candidates. None if it has none of them."""
        among = np.array([skill.id in ids for skill in self.skills])
        return Meaning(self.skills, self.index, self._encoder, self._ranker, among) if among.any() else None

    def at(self, sensitivity: Sensitivity) -> "Meaning":
        if sensitivity == "balanced":
            return self
        other = copy(self)  # which shares what it recalls
        other._ranker = replace(self._ranker, tuning=adjusted(self.tuning, sensitivity))
        return other

    @property
    def tuning(self) -> Tuning:
        return self._ranker.tuning

    def read(self, text: str) -> Evidence:
        return self._gather([as_read(text)])[0]

    def warnings(self, text: str) -> tuple[str, ...]:
        if script := self._unread_script(text):
            return (f'the model cannot read {script} script: set model = "multilingual" in the config',)
        return ()

    def matches(
        self,
        text: str,
        earlier: Sequence[str],
        barred: Barred,
        found: Evidence | None = None,
        session: Session = NO_SESSION,
    ) -> list[Match]:
        """Best first. A barred skill takes no share, and is listed only if it would have been picked."""
        if not text:
            return []
        index, ranker = self.index, self._ranker
        found = found or self.read(text)
        if not (assessments := self._assess([found], barred)):
            return self._barred_matches(found, barred)
        [whole] = assessments
        parts = self._assess(self._gather(clauses(index, text, whole)), barred)
        own = with_clauses(index, ranker.clause, whole, parts)
        if self._unread_script(text):
            own = _backed_by_words(own, found)
        recalled = [
            self._recall(as_read(turn, TURN_CHARACTERS)) for turn in reversed(earlier[:FOLLOWED_TURNS])
        ]
        confidences = followed(index, ranker.follow_up, [*self._assess(recalled, barred), whole], own)

        matches = self._judge(confidences)
        for row, match in matches.items():
            if match.level:
                carried = own.get(row, 0) < confidences[row] / 2
                reason = Reason(Why.FOLLOW_UP) if carried else _reason(found, row)
                matches[row] = replace(match, reason=reason)
        self._point_to_products(matches, found.said.text)
        if session.priors:
            matches = self._with_priors(matches, confidences, session)
        return [*matches.values(), *self._barred_matches(found, barred)]

    def order(self, text: str) -> list[str]:
        """Every id, the most relevant first: the ranker's candidates, then the rest by cosine."""
        found = self.read(text)
        nearest = self.index.nearest(found.vector, len(self.index), self._among)
        rows = [*self._ranker.assess(found).confidences, *nearest]
        return [self.skills[row].id for row in dict.fromkeys(rows)]

    def _with_priors(
        self, before: dict[int, Match], confidences: Confidences, session: Session
    ) -> dict[int, Match]:
        shifted = {
            row: float(1 / (1 + np.exp(-logit(chance) - session.priors.get(self.skills[row].id, 0))))
            for row, chance in confidences.items()
        }
        matches = self._judge(shifted)
        for row, match in matches.items():
            reason = before[row].reason
            if bool(match.level) != bool(before[row].level) and session.priors.get(match.id):
                reason = Reason(Why.USED if match.level else WhyNot.IGNORED)
            matches[row] = replace(match, reason=reason)
        return matches

    def _unread_script(self, text: str) -> str | None:
        if isinstance(self._encoder, FittedEncoder):
            return self._encoder.unread_script(ends(text, MESSAGE_CHARACTERS))
        return None

    def _point_to_products(self, matches: dict[int, Match], text: str) -> None:
        """The best skill for each product that the text names gets at least a pointer."""
        served = set()
        for row, match in matches.items():
            skill = self.skills[row]
            if (product := named_product(skill, text)) and product.lower() not in served:
                served.add(product.lower())
                if not match.level and skill.threshold is None:
                    matches[row] = replace(match, level="pointer", reason=Reason(Why.PRODUCT, (product,)))

    def _gather(self, texts: Sequence[str]) -> list[Evidence]:
        embeddings = embed_messages(self._encoder, texts, work=self._ranker.reads_work)
        if embeddings and (size := len(embeddings[0].vector)) != (indexed := self.index.probes.shape[1]):
            raise wrong_answer(self._encoder, f"rows of {size}, after rows of {indexed}")
        return [evidence(self.index, *each, self._among) for each in zip(texts, embeddings, strict=True)]

    def _assess(self, found: Sequence[Evidence], barred: Barred) -> list[Assessment]:
        allowed = (self._without_barred(each, barred) for each in found)
        return [self._ranker.assess(each) for each in allowed if len(each.rows)]

    def _without_barred(self, found: Evidence, barred: Barred) -> Evidence:
        """Where barred skills have taken over a quarter of the shortlist, it is drawn again from the rest."""
        kept = [not barred(self.skills[row]) for row in found.rows]
        rows = range(len(self.skills)) if self._among is None else np.flatnonzero(self._among).tolist()
        if kept.count(False) > len(kept) / 4 and len(kept) < len(rows):
            others = (self.skills[row] for row in rows)
            if rest := self.among({skill.id for skill in others if not barred(skill)}):
                return rest._gather([found.said.text])[0]
        return found.among(kept)

    def _barred_matches(self, found: Evidence, barred: Barred) -> list[Match]:
        if not (rows := {row for row in found.rows.tolist() if barred(self.skills[row])}):
            return []
        matches = self._judge(self._ranker.assess(found).confidences)
        return [replace(match, barred=True) for row, match in matches.items() if match.level and row in rows]

    def _judge(self, confidences: Confidences) -> dict[int, Match]:
        rows = sorted(confidences, key=lambda row: (-confidences[row], row))
        thresholds = [self.skills[row].threshold for row in rows]
        verdicts = self._ranker.tuning.judge([confidences[row] for row in rows], thresholds)
        return {
            row: Match(self.skills[row].id, *verdict) for row, verdict in zip(rows, verdicts, strict=True)
        }


def as_read(text: str, length: int = MESSAGE_CHARACTERS) -> str:
    """The part of a text that the model and the word scores read."""
    return ends(without_frames(ends(text, PASTE_CHARACTERS)), length)


def _backed_by_words(confidences: Confidences, found: Evidence) -> Confidences:
    """To a model that cannot read them, texts in one script are all alike. A lone character is no word."""
    with_pairs = found.rows[found.of_skills["pairs"] > 0]
    return {
        row: chance if row in with_pairs or any(len(word) > 1 for word in found.said.shared_with(row)) else 0
        for row, chance in confidences.items()
    }


def _reason(found: Evidence, row: int) -> Reason:
    if not (shared := tuple(found.said.shared_with(row))):
        return BY_MEANING
    return Reason(Why.MEANING_AND_WORDS if len(shared) > 1 else Why.MEANING_AND_WORD, shared)
