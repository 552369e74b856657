"""Mentions, triggers and meaning, merged into one list of picks in order of priority."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from skill_router.library.library import Library
from skill_router.library.trust import is_imposed
from skill_router.routing.lessons import RaisedByProject
from skill_router.routing.meaning import Match
from skill_router.routing.refusals import Refusals
from skill_router.routing.triggers import Fired, Situation
from skill_router.values.decision import Level
from skill_router.values.reasons import Reason, Why, WhyNot
from skill_router.values.skill import Skill

Origin = Literal["mention", "always", "trigger", "meaning", "project lesson", "earlier mention", "dependency"]


@dataclass(slots=True, eq=False)
class Pick:
    skill: Skill
    origin: Origin  # the first evidence for it, which sets its priority
    level: Level
    confidence: float
    reasons: list[Reason] = field(default_factory=list)
    needed_by: list[str] = field(default_factory=list)  # set only if it is picked for no other reason
    asked_for: bool = False  # by a mention of it, or of a skill that needs it
    imposed: bool = False  # by a project, so that it counts against the project's share


def restriction(skill: Skill, situation: Situation | None = None) -> WhyNot | None:
    """Why a skill may not be selected without a mention, if there is a reason."""
    if not skill.active:
        return WhyNot.INACTIVE
    if skill.manual_only:
        return WhyNot.MANUAL_ONLY
    return WhyNot.OUTSIDE_PATHS if situation and situation.rules_out(skill) else None


class Picks:
    """Each method adds one kind of evidence, after those added so far. A skill keeps its first place."""

    def __init__(self, library: Library, situation: Situation, refusals: Refusals) -> None:
        self._library, self._situation, self._refusals = library, situation, refusals
        self._picks: dict[str, Pick] = {}
        self._refused = dict.fromkeys(refusals.ids, Reason(WhyNot.REFUSED))

    @property
    def ordered(self) -> list[Pick]:
        return list(self._picks.values())

    @property
    def refused(self) -> dict[str, Reason]:
        return {name: reason for name, reason in self._refused.items() if name not in self._picks}

    def add_mentions(self, names: Iterable[str], *, earlier: bool = False) -> None:
        origin: Origin = "earlier mention" if earlier else "mention"
        reason = Reason(Why.MENTIONED_EARLIER if earlier else Why.MENTIONED)
        for name in names:
            if skill := self._library.find(name):
                self._add(skill, origin, "full", 1.0, [reason])
            elif not earlier:
                self._refused[name] = Reason(WhyNot.AMBIGUOUS, tuple(self._library.candidates(name)))

    def add_always_on(self, skills: Iterable[Skill]) -> None:
        for skill in skills:
            self._add(skill, "always", "full", 1.0, [Reason(Why.ALWAYS_ON)])

    def add_triggers(self, triggers: Iterable[Fired], matches: Sequence[Match]) -> None:
        by_id = {match.id: match for match in matches}
        for trigger in triggers:
            match = by_id.get(trigger.skill.id)
            if trigger.weak and not (match and match.level == "full"):
                confidence = match.confidence if match else 0.0
                self._add(trigger.skill, "trigger", "pointer", confidence, trigger.reasons)
            else:
                self._add(trigger.skill, "trigger", "full", 1.0, trigger.reasons)

    def add_meaning(self, matches: Iterable[Match]) -> None:
        for match in matches:
            if match.level:
                origin: Origin = "project lesson" if isinstance(match, RaisedByProject) else "meaning"
                self._add(
                    self._library.skills[match.id], origin, match.level, match.confidence, [match.reason]
                )
            elif match.reason.kind in (WhyNot.TAUGHT, WhyNot.IGNORED):
                self.refuse(match.id, match.reason)

    def refuse(self, id: str, reason: Reason) -> None:
        self._refused[id] = reason

    def add_dependencies(self) -> None:
        queue = self.ordered
        for pick in queue:
            for needed in filter(None, map(self._library.find, pick.skill.depends_on)):
                known = self._picks.get(needed.id)
                if known and known.origin != "dependency":
                    continue
                reason = Reason(Why.NEEDED_BY, (pick.skill.id,))
                self._add(needed, "dependency", "pointer", pick.confidence, [reason])
                if added := self._picks.get(needed.id):
                    added.needed_by.append(pick.skill.id)
                    added.asked_for |= pick.asked_for
                    added.imposed |= all(self._picks[id].imposed for id in added.needed_by)
                    if not known:
                        queue.append(added)

    def _add(
        self, skill: Skill, origin: Origin, level: Level, confidence: float, reasons: Iterable[Reason]
    ) -> None:
        asked_for = skill.active and origin in ("mention", "earlier mention")
        why_not = WhyNot.REFUSED if self._refusals.covers(skill) else restriction(skill, self._situation)
        if why_not and not asked_for:
            self._refused[skill.id] = Reason(why_not)
            return
        # `imposed` starts true, and any one piece of evidence that is not imposed clears it.
        pick = self._picks.setdefault(skill.id, Pick(skill, origin, level, confidence, imposed=True))
        pick.level = "full" if level == "full" else pick.level
        pick.confidence = max(pick.confidence, confidence)
        pick.reasons += [reason for reason in reasons if reason not in pick.reasons]
        pick.asked_for |= asked_for
        pick.imposed &= is_imposed(
            skill, mentioned=asked_for, by_meaning=level if origin == "meaning" else None
        )
