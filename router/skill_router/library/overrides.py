"""Changes to a skill that are kept outside its file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from skill_router.values.skill import Skill


@dataclass(frozen=True, slots=True)
class Override:
    """One `[skills.<id>]` table. Lists add to the skill's own, and None leaves a value alone."""

    id: str
    examples: Sequence[str] = ()
    keywords: Sequence[str] = ()
    aliases: Sequence[str] = ()
    threshold: float | None = None
    pin: bool | None = None
    disable: bool | None = None
    manual: bool | None = None
    file: str = ""
    trusted: bool = True  # an untrusted one applies to a project's skill only

    def apply(self, skill: Skill) -> Skill:
        return replace(
            skill,
            examples=tuple(dict.fromkeys((*skill.examples, *self.examples))),
            keywords=tuple(dict.fromkeys((*skill.keywords, *self.keywords))),
            aliases=tuple(dict.fromkeys((*skill.aliases, *self.aliases))),
            threshold=skill.threshold if self.threshold is None else self.threshold,
            always=not self.manual and (skill.always if self.pin is None else self.pin),
            manual_only=skill.manual_only if self.manual is None else self.manual,
            active=skill.active if self.disable is None else not self.disable,
        )
