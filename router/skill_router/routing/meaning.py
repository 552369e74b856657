"""Selection by meaning: each likely skill's probability of being needed, and the level that it earns."""

from collections.abc import Callable, Container, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from skill_router.index.default_encoder import DefaultEncoder
from skill_router.index.embedding import embed_messages
from skill_router.index.encoders import Encoder, Vectors, wrong_answer
from skill_router.index.index import Index, Mask
from skill_router.index.postings import Rows
from skill_router.routing.candidates import candidates
from skill_router.routing.context import Context, Turn
from skill_router.routing.features import Features, Message, features
from skill_router.routing.reading import agent_part, message_part
from skill_router.routing.scorer import Scorer, probability
from skill_router.routing.sensitivity import adjusted
from skill_router.routing.session import NO_SESSION, Session
from skill_router.routing.tuning import Tuning
from skill_router.routing.weighted_words import WeightedWords
from skill_router.values.decision import Level, Sensitivity
from skill_router.values.errors import MeaningUnavailable
from skill_router.values.reasons import Reason, Why, WhyNot
from skill_router.values.skill import Skill

FOLLOWED_TURNS = 5  # each costs an embedding, the first time that it is seen
BY_MEANING = Reason(Why.MEANING)

Barred = Callable[[Skill], object]  # truthy if meaning may not select the skill: see `picks.restriction`


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    confidence: float
    level: Level | None  # None when it is too unlikely to select
    reason: Reason = BY_MEANING
    barred: bool = False


class Meaning:
    def __init__(
        self, skills: Sequence[Skill], index: Index, encoder: Encoder, scorer: Scorer, tuning: Tuning
    ) -> None:
        self.skills, self.index, self.tuning = skills, index, tuning  # a skill for each row
        self._encoder, self._scorer = encoder, scorer
        self._among: Mask | None = None
        # A conversation's earlier turns come again with each new one.
        self._message = lru_cache(maxsize=256)(self._embedded)
        self._turn = lru_cache(maxsize=256)(self._scored_alone)

    def among(self, ids: Container[str]) -> "Meaning | None":
        """On the same index, with only these skills as candidates. None if it has none of them."""
        other = copy(self)
        other._among = np.array([skill.id in ids for skill in self.skills])
        other._turn = lru_cache(maxsize=256)(other._scored_alone)
        return other if other._among.any() else None

    def at(self, sensitivity: Sensitivity) -> "Meaning":
        other = copy(self)
        other.tuning = adjusted(self.tuning, sensitivity)
        return other

    def read(self, text: str) -> Message:
        """A text's words and embedding, cached by `_message` from `_embedded`."""
        return self._message(message_part(text))

    def context(self, text: str, session: Session) -> Context:
        turns = [self._turn(message_part(turn)) for turn in session.earlier[:FOLLOWED_TURNS] if turn]
        offer = agent_part(session.agent_message, text)
        return Context(turns, self._turn(message_part(offer)).probabilities if offer else {}, session.files)

    def matches(self, text: str, barred: Barred, session: Session = NO_SESSION) -> list[Match]:
        """Best first. A barred skill is no rival to others, and is listed only if it would be selected."""
        if not text:
            return []
        message, context = self.read(text), self.context(text, session)
        rows = self.candidates(message, context, barred)
        skills = [self.skills[row] for row in rows]
        allowed = np.array([not barred(skill) for skill in skills])
        own = features(self.index, message, rows)
        log_odds = self._log_odds(own, message, context, rows, allowed)
        priors = [session.priors.get(skill.id, 0) for skill in skills]
        matches = self._judged(skills, log_odds + priors, allowed)

        # To give a reason, the skills are judged again without the priors, and without the context.
        unaided = self._judged(skills, log_odds, allowed) if any(priors) else matches
        alone = self._log_odds(own, message, Context(), rows, allowed) if context.rows else log_odds
        for place, (match, row) in enumerate(zip(matches, rows.tolist(), strict=True)):
            if priors[place] and bool(match.level) != bool(unaided[place].level):
                matches[place] = replace(match, reason=Reason(Why.USED if match.level else WhyNot.IGNORED))
            elif probability(alone[place]) < probability(log_odds[place]) / 2:
                is_offered = context.offered.get(row, 0) > context.topic.get(row, 0)
                matches[place] = replace(match, reason=Reason(Why.OFFERED if is_offered else Why.FOLLOW_UP))
            elif match.level and (shared := tuple(message.words.shared_with(row))):
                kind = Why.MEANING_AND_WORDS if len(shared) > 1 else Why.MEANING_AND_WORD
                matches[place] = replace(match, reason=Reason(kind, shared))
        listed = (match for match in matches if match.level or not match.barred)
        return sorted(listed, key=lambda match: (match.barred, -match.confidence))

    def order(self, text: str) -> list[str]:
        """Every id, the nearest first."""
        nearest = self.index.nearest(self.read(text).embedding.vectors[0], len(self.index), self._among)
        return [self.skills[row].id for row in nearest]

    def candidates(self, message: Message, context: Context, barred: Barred = lambda skill: False) -> Rows:
        """Where barred skills take over a quarter of the places, more are drawn from the rest."""
        terms, embedding = message.words.terms, message.embedding
        rows = candidates(self.index, terms, embedding, self._among)
        if sum(bool(barred(self.skills[row])) for row in rows) > len(rows) / 4:
            rest = np.array([not barred(skill) for skill in self.skills])
            rest &= True if self._among is None else self._among
            rows = np.union1d(rows, candidates(self.index, terms, embedding, rest)) if rest.any() else rows
        return np.union1d(rows, np.array(context.rows, np.intp))

    def _log_odds(
        self, own: Features, message: Message, context: Context, rows: Rows, allowed: Mask
    ) -> Vectors:
        return self._scorer.log_odds(own | context.features(self.index, message, rows), allowed)

    def _judged(self, skills: Sequence[Skill], log_odds: Vectors, allowed: Mask) -> list[Match]:
        """A barred skill is judged among all of them, and the others as if it were not there."""
        probabilities, thresholds = probability(log_odds.astype(float)), [skill.threshold for skill in skills]
        verdicts = self.tuning.judge((probabilities * allowed).tolist(), thresholds)
        if not allowed.all():
            with_barred = self.tuning.judge(probabilities.tolist(), thresholds)
            verdicts = [pair[not each] for each, *pair in zip(allowed, verdicts, with_barred, strict=True)]
        return [
            Match(skill.id, *verdict, barred=not each)
            for skill, verdict, each in zip(skills, verdicts, allowed, strict=True)
        ]

    def _embedded(self, text: str) -> Message:
        try:
            [embedding] = embed_messages(self._encoder, [text])
            if (size := embedding.vectors.shape[1]) != (indexed := self.index.probes.shape[1]):
                raise wrong_answer(self._encoder, f"rows of {size}, after rows of {indexed}")
        except Exception as error:
            if isinstance(self._encoder, DefaultEncoder):  # then it is a bug of ours, which must be seen
                raise
            raise MeaningUnavailable(error) from error  # any other encoder may be far away
        return Message(WeightedWords(self.index, text), embedding)

    def _scored_alone(self, text: str) -> Turn:
        """An earlier turn or the agent's message, with no context of its own. `_turn` caches it."""
        message, context = self._message(text), Context()
        rows = self.candidates(message, context)
        own = features(self.index, message, rows)
        log_odds = self._log_odds(own, message, context, rows, np.ones(len(rows), bool))
        return Turn(message, dict(zip(rows.tolist(), probability(log_odds).tolist(), strict=True)))
