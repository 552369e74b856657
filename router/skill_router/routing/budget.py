"""Fitting picks into the token budget: in full, as a pointer, or not at all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from skill_router.routing.picks import Pick
from skill_router.text.tokens import TokenCounter
from skill_router.text.wrappers import SEPARATOR
from skill_router.values.decision import Dropped, Level, Overflow, Selected
from skill_router.values.errors import RouterError, SkillOverflowError
from skill_router.values.skill import Skill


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
        self._imposed: dict[str, str] = {}  # the blocks of a project's always-on skills, and what they need
        self._present = set(in_context)
        waiting = list(picks)
        while pick := next(filter(self._is_due, waiting), None):
            waiting.remove(pick)
            if why_not := self._place(pick):
                self.dropped.append(Dropped(pick.skill.id, why_not))
        self.dropped += [Dropped(pick.skill.id, f"only needed by {pick.needed_by[0]}") for pick in waiting]

    @property
    def context(self) -> str:
        return SEPARATOR.join(self._blocks.values())

    def _is_due(self, pick: Pick) -> bool:
        return not pick.needed_by or not self._present.isdisjoint(pick.needed_by)

    def _place(self, pick: Pick) -> str | None:
        """Select a pick, or say why not."""
        dependents = self._present.intersection(pick.needed_by)
        imposed = pick.imposed or (bool(dependents) and dependents <= self._imposed.keys())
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
                self._present.add(pick.skill.id)
                if imposed:
                    self._imposed[pick.skill.id] = block
                return None
            left = self._limits.budget - sum(skill.tokens for skill in self.selected)
            self._overflow(pick, f"it takes {self._count(block):,} tokens, and the budget has {left:,} left")
        return "over budget"

    def _fits(self, block: str, imposed: bool) -> bool:
        # The joined text is what gets counted, as a caller's tokenizer need not be additive.
        shares = [(self._imposed, self._limits.budget // 2)] * imposed + [(self._blocks, self._limits.budget)]
        return all(self._count(SEPARATOR.join([*blocks.values(), block])) <= most for blocks, most in shares)

    def _overflow(self, pick: Pick, cause: str) -> None:
        if pick.origin == "mention" and self._limits.overflow == "error":
            raise SkillOverflowError(
                f"@{pick.skill.id} does not fit: {cause}; mention fewer skills or allow more"
            )
