"""Lessons, applied after the scorer: each moves the confidences for messages that are similar to its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from skill_router.cases.lessons import Lesson, query_of
from skill_router.index.encoders import Embedding, Vectors, unit
from skill_router.index.head import MATCH
from skill_router.library.trust import is_trusted, may_change
from skill_router.routing.meaning import Barred, Match
from skill_router.routing.triggers import Fired
from skill_router.routing.tuning import Tuning
from skill_router.values.decision import Level
from skill_router.values.reasons import Reason, Why, WhyNot
from skill_router.values.skill import Skill

# The similarity at which a lesson starts to move a skill that it forbids, one that it only leaves out, and
# one that it names as relevant. Lowering either of the first two raises precision, but lowering the
# second also silences unrelated skills. eval/accuracy.py measures the gain.
FORBIDDEN, LEFT_OUT, RELEVANT = 0.25, 0.4, 0.5
SAME = 0.95  # the similarity at which the lesson alone decides
NEAREST = 8  # only so many lessons pull, which bounds the time for a message
OVERRULING = 0.5  # the pull that outweighs a keyword or a regex
QUOTED_CHARACTERS = 40


@dataclass(frozen=True, slots=True)
class RaisedByProject(Match):
    """A match whose confidence a project's lesson raised. Like a trigger, it counts against its share."""


@dataclass(frozen=True, slots=True)
class Pull:
    """One lesson's effect on the message at hand."""

    lesson: Lesson
    similarity: float  # of the two messages, up to SAME

    def strength(self, skill: Skill) -> float:
        """The share of the way from a skill's confidence to its target."""
        lesson = self.lesson
        if not may_change(skill, by_trusted=not lesson.by_project):
            return 0
        if self.target(skill):
            start = RELEVANT
        elif skill.id in lesson.forbidden:
            start = FORBIDDEN
        elif lesson.relevant is None:
            return 0
        else:
            start = LEFT_OUT
        return max(0, (self.similarity - start) / (SAME - start))

    def target(self, skill: Skill) -> int:
        return int(skill.id in (self.lesson.relevant or ()))

    def reason(self, kind: Why | WhyNot) -> Reason:
        words = " ".join(self.lesson.query[: 2 * QUOTED_CHARACTERS].split())
        return Reason(
            kind, (words if len(words) <= QUOTED_CHARACTERS else f"{words[:QUOTED_CHARACTERS]}...",)
        )


class Lessons:
    def __init__(self, lessons: Sequence[Lesson], vectors: Vectors, centre: Vectors) -> None:
        """The oldest first, with `LessonStore`'s rows. `centre` is what all requests have in common."""
        self._lessons, self._centre = lessons, centre
        vectors, intents = np.split(vectors, [len(centre)], axis=1)
        self._directions, self._intents = unit(vectors - centre), unit(intents[:, MATCH])
        self._by_project = np.array([lesson.by_project for lesson in lessons])
        self._rows_of: dict[str, list[int]] = {}
        for row, lesson in enumerate(lessons):
            self._rows_of.setdefault(lesson.query.casefold(), []).append(row)

    def advice(self, message: str, embedding: Embedding, skills: Mapping[str, Skill]) -> "Advice":
        """For a message, in a call that may select these skills."""
        pulls = []
        for pull in self._pulls(message, embedding):
            if (relevant := pull.lesson.relevant) and not all(id in skills for id in relevant):
                left = tuple(id for id in relevant if id in skills)
                pull = replace(pull, lesson=replace(pull.lesson, relevant=left or None))
            pulls.append(pull)
        return Advice(pulls, skills)

    def _pulls(self, message: str, embedding: Embedding) -> Iterator[Pull]:
        """In rising precedence: the user's over a project's, then the more similar, then the newer."""
        similarity = _cosines(self._directions, embedding.vectors[0] - self._centre)
        # Messages must be alike in subject and in the work asked for. By one alone, precision falls.
        # A close rewording counts whatever its intent, which is noise if the message names no work.
        if embedding.intents.size:
            in_both = np.sqrt(similarity * _cosines(self._intents, embedding.intents[0, MATCH]))
            similarity = np.maximum(in_both, similarity**2)
        similarity = np.minimum(similarity.astype(float), SAME)
        # Equal text matches fully even if the vectors differ, as they do after a refusal or paste is cut.
        similarity[self._rows_of.get(query_of(message).casefold(), [])] = SAME
        for among in (self._by_project, ~self._by_project):
            rows = np.flatnonzero(among & (similarity > FORBIDDEN))
            for row in rows[np.argsort(similarity[rows], kind="stable")[-NEAREST:]]:
                yield Pull(self._lessons[row], float(similarity[row]))


def _cosines(rows: Vectors, vector: Vectors) -> Vectors:
    """Clipped at 0. It uses einsum because `@` would start BLAS threads."""
    cosines: Vectors = np.einsum("ij,j->i", rows, unit(vector))
    return cosines.clip(min=0)


@dataclass(frozen=True, slots=True)
class Advice:
    """What the lessons say about one message."""

    pulls: Sequence[Pull]
    skills: Mapping[str, Skill]

    def applied(self, matches: Sequence[Match], tuning: Tuning, barred: Barred) -> list[Match]:
        """Best first. A project's lessons do not change the scores of the user's skills."""
        own = replace(self, pulls=[pull for pull in self.pulls if not pull.lesson.by_project])
        if len(own.pulls) == len(self.pulls):
            return self._applied(matches, tuning, barred)
        without_project = {match.id: match for match in own._applied(matches, tuning, barred)}
        ordered = []
        for match in self._applied(matches, tuning, barred):
            before = without_project.get(match.id)
            if before and is_trusted(self.skills[match.id]):
                ordered.append(before)
            elif not before or match.confidence > before.confidence:
                ordered.append(RaisedByProject(*(getattr(match, each.name) for each in fields(match))))
            else:
                ordered.append(match)
        return self._interleaved(ordered)

    def _interleaved(self, matches: list[Match]) -> list[Match]:
        """Move the user's selected skills up among raised ones, so that a search for a few returns both."""
        if not any(isinstance(match, RaisedByProject) and match.level for match in matches):
            return matches
        places: dict[str, float] = {match.id: place for place, match in enumerate(matches)}
        selected = (match.id for match in matches if match.level and is_trusted(self.skills[match.id]))
        for rank, id in enumerate(selected):
            places[id] = min(places[id], rank + 0.5)
        return sorted(matches, key=lambda match: places[match.id])

    def _applied(self, matches: Sequence[Match], tuning: Tuning, barred: Barred) -> list[Match]:
        """Best first. A skill that no lesson moves keeps its verdict."""
        if not self.pulls:
            return list(matches)
        before = {match.id: match for match in matches}
        wanted = (
            id for pull in self.pulls if pull.similarity > RELEVANT for id in pull.lesson.relevant or ()
        )
        for id in (id for id in wanted if id not in before):
            before[id] = Match(id, 0, None, barred=bool(barred(self.skills[id])))
        pulled = {id: self._pulled(id, match.confidence) for id, match in before.items()}
        ids = sorted(pulled, key=lambda id: -pulled[id])
        verdicts = replace(tuning, slope=1, shift=0).judge(  # the confidences are calibrated already
            [pulled[id] for id in ids], [self.skills[id].threshold for id in ids]
        )
        return [
            self._moved(before[id], pulled[id], level) for id, (_, level) in zip(ids, verdicts, strict=True)
        ]

    def overrules(self, trigger: Fired) -> Reason | None:
        """Why a keyword or regex trigger is cancelled, if it is. No lesson cancels a command or a pattern."""
        is_textual = all(reason.kind in (Why.KEYWORD, Why.REGEX) for reason in trigger.reasons)
        if is_textual and self._outweighs(trigger.skill.id):
            return self._last(trigger.skill.id, target=0).reason(WhyNot.TAUGHT)
        return None

    def _outweighs(self, id: str) -> bool:
        return self._pulled(id, 1) <= 1 - OVERRULING

    def _pulled(self, id: str, confidence: float) -> float:
        skill = self.skills[id]
        for pull in self.pulls:
            if strength := pull.strength(skill):
                confidence = (1 - strength) * confidence + strength * pull.target(skill)
        return confidence

    def _moved(self, match: Match, confidence: float, level: Level | None) -> Match:
        if confidence > match.confidence:
            level = "full" if confidence == 1 else level or match.level  # whatever the tuning
            if level != match.level or confidence == 1:
                match = replace(match, level=level, reason=self._last(match.id, target=1).reason(Why.TAUGHT))
        elif confidence < match.confidence and match.level:
            if level and confidence:
                match = replace(match, level=level)
            else:
                match = replace(
                    match, level=None, reason=self._last(match.id, target=0).reason(WhyNot.TAUGHT)
                )
        return replace(match, confidence=confidence)

    def _last(self, id: str, target: int) -> Pull:
        skill = self.skills[id]
        return next(p for p in reversed(self.pulls) if p.strength(skill) and p.target(skill) == target)
