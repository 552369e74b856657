"""What a bolder or shyer router would have selected, worked out from the rankings of one run."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from skill_router.evaluation.outcome import Outcome
from skill_router.routing.tuning import Tuning
from skill_router.values.decision import Selected
from skill_router.values.reasons import Why

# How the reasons start that hold only while a skill's confidence passes.
_BY_MEANING = (Why.MEANING.value, Why.FOLLOW_UP.value, Why.BODY_OVER_BUDGET.value)


@dataclass(frozen=True, slots=True)
class Gate:
    """The thresholds under which a suite was routed."""

    tuning: Tuning
    exempt: Collection[str] = ()  # skills with a threshold of their own

    @property
    def threshold(self) -> float:
        """The least confidence at which a lone skill is selected."""
        return max(self.tuning.silence, self.tuning.pointer)

    def at(self, threshold: float) -> Self:
        """`silence` and `pointer` keep their proportion."""
        if threshold == self.threshold:
            return self
        silence, pointer = (self.tuning.silence, self.tuning.pointer) if self.threshold else (1, 1)
        scale = threshold / max(silence, pointer)
        return replace(self, tuning=replace(self.tuning, silence=silence * scale, pointer=pointer * scale))

    def passed(self, outcome: Outcome) -> set[str]:
        confidences = [skill.confidence for skill in outcome.ranking]
        verdicts = replace(self.tuning, slope=1, shift=0).judge(confidences, [None] * len(confidences))
        ids = {skill.id for skill, (_, level) in zip(outcome.ranking, verdicts, strict=True) if level}
        return ids.difference(self.exempt)

    def moved(self, outcome: Outcome, threshold: float) -> Outcome:
        """Only what the move changes is changed, so mentions and triggers stand."""
        before, after = self.passed(outcome), self.at(threshold).passed(outcome)
        kept = [
            skill
            for skill in outcome.selected
            if skill.id not in before - after or not all(why.startswith(_BY_MEANING) for why in skill.reasons)
        ]
        gained = after - before - outcome.ids
        added = [Selected(s.id, "pointer", s.confidence, (), 0) for s in outcome.ranking if s.id in gained]
        return replace(outcome, selected=(*kept, *added))
