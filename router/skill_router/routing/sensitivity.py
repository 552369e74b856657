"""How readily meaning selects a skill. It shifts the thresholds, after any tuning."""

from dataclasses import replace

from skill_router.routing.tuning import Tuning
from skill_router.values.decision import Sensitivity
from skill_router.values.errors import RouterError

# Each multiplies the odds of a threshold. eval/accuracy.py measures their precision and recall.
ODDS: dict[Sensitivity, float] = {"quiet": 2.5, "balanced": 1, "eager": 0.4}


def checked(sensitivity: Sensitivity) -> Sensitivity:
    if sensitivity not in ODDS:
        raise RouterError(f"sensitivity is {sensitivity!r}: use one of {', '.join(ODDS)}")
    return sensitivity


def adjusted(tuning: Tuning, sensitivity: Sensitivity) -> Tuning:
    """Confidences stay as they are, and so does the one at which a skill is sent in full."""
    odds = ODDS[sensitivity]

    def moved(threshold: float) -> float:
        return threshold * odds / (1 + threshold * (odds - 1)) if threshold < 1 else threshold * odds

    return replace(tuning, silence=moved(tuning.silence), pointer=moved(tuning.pointer))
