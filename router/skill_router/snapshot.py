"""A library with its index: everything that one decision reads. It is replaced, never changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from skill_router.config import Config
from skill_router.errors import Diagnostic
from skill_router.library.library import Library
from skill_router.prompts.variables import Variables
from skill_router.prompts.wrappers import full_block, pointer_block
from skill_router.routing.budget import Limits, Packing
from skill_router.routing.decision import Decision, Level, Ranked
from skill_router.routing.meaning import Meaning
from skill_router.routing.mentions import mentions
from skill_router.routing.picks import Picks, barrier
from skill_router.routing.tokens import TokenCounter
from skill_router.routing.triggers import Situation, fired, has_triggers
from skill_router.skill import Skill, tools_of

RANKING_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Request:
    text: str  # what the user typed
    earlier: Sequence[str]  # the same for earlier turns, newest first
    situation: Situation
    limits: Limits
    in_context: Mapping[str, Level]
    variables: Variables


@dataclass(frozen=True)
class Snapshot:
    config: Config
    library: Library
    meaning: Meaning | None  # None when it has no skill to choose from
    count_tokens: TokenCounter
    diagnostics: tuple[Diagnostic, ...]

    def decide(self, request: Request) -> Decision:
        library, situation = self.library, request.situation
        barred = partial(barrier, situation=situation)
        matches = self.meaning.matches(request.text, request.earlier, barred) if self.meaning else []

        picks = Picks(library, situation)
        picks.add_mentions(mentions(request.text, library))
        picks.add_always_on(skill for skill in self._declared if skill.always)
        picks.add_triggers(fired(self._declared, request.text, situation), matches)
        picks.add_meaning(matches)
        for turn in request.earlier[: self.config.mention_turns]:
            picks.add_mentions(mentions(turn, library), earlier=True)
        picks.add_dependencies()

        render = partial(self.block, variables=request.variables)
        packing = Packing(picks.ordered, request.limits, request.in_context, render, self.count_tokens)
        in_full = [library.skills[skill.id] for skill in packing.selected if skill.level == "full"]
        ranking = [Ranked(match.id, match.confidence) for match in matches if not match.barred]
        return Decision(
            selected=tuple(packing.selected),
            dropped=(*picks.refused, *packing.dropped),
            ranking=tuple(ranking[:RANKING_LENGTH]),
            context=packing.context,
            tokens=self.count_tokens(packing.context) if packing.selected else 0,
            tools=tools_of(in_full),
        )

    def block(self, skill: Skill, level: Level, variables: Variables) -> str:
        """A skill as the model reads it."""
        if level == "pointer":
            return pointer_block(skill, variables.fill(skill.description))
        return full_block(skill, variables.fill(self.library.body(skill)))

    @cached_property
    def _declared(self) -> list[Skill]:
        """The few skills that declare when they apply, so that no message walks the whole library."""
        skills = (skill for skill in self.library.skills.values() if skill.always or has_triggers(skill))
        return sorted((skill for skill in skills if skill.active), key=lambda skill: -skill.priority)
