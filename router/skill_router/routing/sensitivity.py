"""How readily meaning selects a skill: one move of the thresholds, on top of any tuning."""

from dataclasses import replace

from skill_router.routing.tuning import Tuning
from skill_router.values.decision import Sensitivity
from skill_router.values.errors import RouterError

# Each multiplies the odds that a threshold asks for. eval/lessons.py measures what they trade.
ODDS: dict[Sensitivity, float] = {"quiet": 2.5, "balanced": 1, "eager": 0.4}


def checked(sensitivity: Sensitivity) -> Sensitivity:
    if sensitivity not in ODDS:
        raise RouterError(f"sensitivity is {sensitivity!r}: use one of {', '.join(ODDS)}")
    return sensitivity


def adjusted(tuning: Tuning, sensitivity: Sensitivity) -> Tuning:
    """Confidences stay as they are, and so does the one at which a skill is sent in full."""
    odds = ODDS[sensitivity]

    def moved(least: float) -> float:
        return least * odds / (1 + least * (odds - 1)) if least < 1 else least * odds

    return replace(tuning, silence=moved(tuning.silence), pointer=moved(tuning.pointer))
