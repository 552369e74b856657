"""Fitting picks into the token budget: in full, as a pointer, or not at all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from skill_router.library.trust import PROJECT_SHARE
from skill_router.routing.picks import Pick
from skill_router.text.wrappers import SEPARATOR
from skill_router.values.decision import Level, Overflow, Selected
from skill_router.values.errors import RouterError, SkillOverflowError, check_not_negative
from skill_router.values.reasons import Reason, Why, WhyNot


@dataclass(frozen=True, slots=True)
class Limits:
    budget: int
    max_skills: int
    overflow: Overflow

    def __post_init__(self) -> None:
        check_not_negative("budget", self.budget)
        check_not_negative("max_skills", self.max_skills)
        if self.overflow not in ("truncate", "error"):
            raise RouterError(f"overflow is {self.overflow!r}: it must be 'truncate' or 'error'")


class Form(Protocol):
    """How picks are rendered for a model: as tagged blocks, or as the lines that a host's hook sends."""

    @property
    def max_bytes(self) -> int | None:
        """A cap on all the rendered picks together, in UTF-8, whatever the budget."""

    def levels(self, pick: Pick) -> Sequence[Level]:
        """The levels at which to try this pick, the preferred one first."""

    def render(self, pick: Pick, level: Level) -> str: ...

    def count(self, text: str) -> int:
        """How much of the budget some rendered picks take."""


class Packing:
    """Selects picks in order until the limits are reached. A body is never truncated.

    Picks that a project imposes beyond its share are tried last, so they get only the room that is left.
    `library.trust.is_imposed` says which those are. A dependency waits until a skill that needs it is in.
    The constructor does the work, and leaves `selected`, `dropped` and `context`.
    """

    def __init__(
        self,
        picks: Sequence[Pick],
        limits: Limits,
        for_mentions: Limits,
        in_context: Mapping[str, Level],
        form: Form,
    ) -> None:
        self._limits, self._for_mentions = limits, for_mentions
        self._in_context, self._form = in_context, form
        self.selected: list[Selected] = []
        self.dropped: dict[str, Reason] = {}
        self._blocks: dict[str, str] = {}
        self._present = set(in_context)
        self._imposed: list[str] = []  # the blocks that are within the project's share
        waiting, beyond_share = list(picks), list[Pick]()
        while pick := next(filter(self._is_needed, waiting), None) or next(iter(beyond_share), None):
            if pick not in waiting:
                beyond_share.remove(pick)
            else:
                waiting.remove(pick)
                if pick.imposed and not self._take_from_share(pick):
                    beyond_share.append(pick)
                    continue
            if why_not := self._place(pick):
                self.dropped[pick.skill.id] = why_not
        for pick in waiting:
            self.dropped[pick.skill.id] = Reason(WhyNot.ONLY_NEEDED_BY, (pick.needed_by[0],))

    @property
    def context(self) -> str:
        return SEPARATOR.join(self._blocks.values())

    def _is_needed(self, pick: Pick) -> bool:
        return not pick.needed_by or not self._present.isdisjoint(pick.needed_by)

    def _take_from_share(self, pick: Pick) -> bool:
        level = self._form.levels(pick)[0]
        if self._in_context.get(pick.skill.id) in ("full", level):
            return True
        if len(self._imposed) + 1 > self._limits.max_skills * PROJECT_SHARE:
            return False
        try:
            blocks = [*self._imposed, self._form.render(pick, level)]
        except RouterError:  # _place reports the error
            return False
        if fits := self._within(blocks, self._limits.budget, PROJECT_SHARE):
            self._imposed = blocks
        return fits

    def _place(self, pick: Pick) -> Reason | None:
        """Select a pick, or say why not."""
        limits, levels = self._for_mentions if pick.asked_for else self._limits, self._form.levels(pick)
        for level in levels:
            if self._in_context.get(pick.skill.id) in ("full", level):
                return Reason(WhyNot.IN_CONTEXT)
            if len(self._blocks) >= limits.max_skills:
                self._overflow(pick, f"max_skills is {limits.max_skills}")
                return Reason(WhyNot.TOO_MANY)
            try:
                block = self._form.render(pick, level)
            except RouterError as error:
                return Reason(WhyNot.UNREADABLE, (str(error),))
            if self._within([*self._blocks.values(), block], limits.budget):
                reasons = (
                    pick.reasons if level == levels[0] else [*pick.reasons, Reason(Why.BODY_OVER_BUDGET)]
                )
                worded = tuple(map(str, reasons))
                self.selected.append(
                    Selected(pick.skill.id, level, pick.confidence, worded, self._form.count(block))
                )
                self._blocks[pick.skill.id] = block
                self._present.add(pick.skill.id)
                return None
            left = limits.budget - sum(skill.tokens for skill in self.selected)
            size = self._form.count(block)
            self._overflow(pick, f"it takes {size:,} tokens, and the budget has {left:,} left")
        return Reason(WhyNot.OVER_BUDGET)

    def _within(self, blocks: Sequence[str], budget: int, share: float = 1) -> bool:
        # The joined text is what gets counted, as a caller's tokenizer need not be additive.
        text, max_bytes = SEPARATOR.join(blocks), self._form.max_bytes
        if max_bytes and len(text.encode(errors="replace")) > max_bytes * share:
            return False
        return self._form.count(text) / share <= budget

    def _overflow(self, pick: Pick, cause: str) -> None:
        if pick.origin == "mention" and self._limits.overflow == "error":
            raise SkillOverflowError(
                f"@{pick.skill.id} does not fit: {cause}; mention fewer skills or allow more"
            )
