"""Fitting picks into the token budget: in full, as a pointer, or not at all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from skill_router.errors import RouterError, SkillOverflowError
from skill_router.prompts.wrappers import SEPARATOR
from skill_router.routing.decision import Dropped, Level, Overflow, Selected
from skill_router.routing.picks import Pick
from skill_router.routing.tokens import TokenCounter
from skill_router.skill import Skill


@dataclass(frozen=True, slots=True)
class Limits:
    budget: int
    max_skills: int
    overflow: Overflow

    def __post_init__(self) -> None:
        for name, value in (("budget", self.budget), ("max_skills", self.max_skills)):
            if value < 0:
                raise RouterError(f"{name} is {value}: it must be 0 or more")
        if self.overflow not in ("truncate", "error"):
            raise RouterError(f"overflow is {self.overflow!r}: it must be 'truncate' or 'error'")


class Packing:
    """Places picks in their order. A body is never cut."""

    def __init__(
        self,
        picks: Sequence[Pick],
        limits: Limits,
        in_context: Mapping[str, Level],
        render: Callable[[Skill, Level], str],
        count: TokenCounter,
    ) -> None:
        self._limits, self._in_context, self._render, self._count = limits, in_context, render, count
        self.selected: list[Selected] = []
        self.dropped: list[Dropped] = []
        self._blocks: dict[str, str] = {}
        self._imposed: list[str] = []  # the blocks of a project's always-on skills
        for pick in picks:
            if why_not := self._place(pick):
                self.dropped.append(Dropped(pick.skill.id, why_not))

    @property
    def context(self) -> str:
        return SEPARATOR.join(self._blocks.values())

    def _place(self, pick: Pick) -> str | None:
        """Select a pick, or say why not."""
        if pick.needed_by and pick.needed_by not in {*self._blocks, *self._in_context}:
            return f"only needed by {pick.needed_by}"
        imposed = pick.origin == "always" and pick.skill.scope == "project"
        levels: Sequence[Level] = ("full", "pointer") if pick.level == "full" else ("pointer",)
        for level in levels:
            if self._in_context.get(pick.skill.id) in ("full", level):
                return "already in context"
            if len(self._blocks) >= self._limits.max_skills:
                self._overflow(pick, f"max_skills is {self._limits.max_skills}")
                return "too many"
            if imposed and len(self._imposed) >= self._limits.max_skills // 2:
                return "too many always on in the project"
            try:
                block = self._render(pick.skill, level)
            except RouterError as error:
                return f"unreadable: {error}"
            if self._fits(block, imposed):
                reasons = pick.reasons + ["its body is over budget"] * (level != pick.level)
                self.selected.append(
                    Selected(pick.skill.id, level, pick.confidence, tuple(reasons), self._count(block))
                )
                self._blocks[pick.skill.id] = block
                self._imposed += [block] * imposed
                return None
            self._overflow(
                pick, f"it takes {self._count(block)} tokens, of a budget of {self._limits.budget}"
            )
        return "over budget"

    def _fits(self, block: str, imposed: bool) -> bool:
        # The joined text is what gets counted, as a caller's tokenizer need not be additive.
        if imposed and self._count(SEPARATOR.join([*self._imposed, block])) > self._limits.budget // 2:
            return False
        return self._count(SEPARATOR.join([*self._blocks.values(), block])) <= self._limits.budget

    def _overflow(self, pick: Pick, cause: str) -> None:
        if pick.origin == "mention" and self._limits.overflow == "error":
            raise SkillOverflowError(
                f"@{pick.skill.id} does not fit: {cause}; mention fewer skills or allow more"
            )
