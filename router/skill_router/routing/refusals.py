"""Which skills the user has turned down, and for how long."""

from collections.abc import Sequence
from dataclasses import dataclass

from skill_router.library.library import Library
from skill_router.routing.parsed_message import Duration, ParsedMessage
from skill_router.values.skill import Skill

REMEMBERED_TURNS = 50  # this bounds the time, as earlier turns are parsed again for each message


@dataclass(frozen=True, slots=True)
class Refusals:
    library: Library
    turns: Sequence[ParsedMessage]  # the message, then earlier turns, newest first

    @property
    def ids(self) -> tuple[str, ...]:
        """The skills that this message refuses by name."""
        return self.turns[0].refused

    def covers(self, skill: Skill, *, as_follow_up: bool = False) -> bool:
        """Whether a refusal applies now. The newest message that names the skill decides.

        `as_follow_up` says that the skill is a candidate only because of earlier turns.
        """
        is_same_task = True
        for age, turn in enumerate(self.turns):
            if self.is_refused_in(turn, skill):
                lasts_for_task = turn.duration is Duration.TASK and (is_same_task or as_follow_up)
                if age == 0 or lasts_for_task or turn.duration is Duration.CONVERSATION:
                    return True
            elif turn.allows_all or skill.id in turn.requested:
                return False
            is_same_task &= turn.continues_task
        return False

    def is_refused_in(self, turn: ParsedMessage, skill: Skill) -> bool:
        """Whether that turn refuses the skill. "No skills" does not take an agent's tools away."""
        if skill.id in turn.refused:
            return True
        is_tool = self.library.definition(skill) is not None
        return turn.refuses_all and skill.id not in turn.requested and not is_tool
