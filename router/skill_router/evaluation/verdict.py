"""Whether a fit is worth keeping. The goal is to serve the most cases within a false-fire rate."""

from collections.abc import Iterator, Sequence

from skill_router.evaluation.fitting import Trial, needed_for
from skill_router.evaluation.metrics import Metrics
from skill_router.routing.tuning import message_score

MIN_POSITIVES = 10  # with fewer, one case moves served by more than ten points
MIN_RETAINED = 0.5  # the share of served cases that a fit must keep; silence alone would meet any rate


def fired(metrics: Metrics) -> tuple[int, int]:
    """How many no-skill cases got a skill, and how many there are."""
    negatives = [metrics[name] for name in ("false_fire", "off_topic") if name in metrics]
    return round(sum(each.value * each.n for each in negatives)), sum(each.n for each in negatives)


def objections(trials: Sequence[Trial], rate: float, before: Metrics, after: Metrics) -> list[str]:
    """Reasons not to save the fit, each with its remedy. `after` must be cross-validated."""
    if shortages := list(_too_few_cases(trials, rate)):
        return shortages
    (was, total), (now, _) = fired(before), fired(after)
    served_before, served = before["served"].value, after["served"].value
    if served < MIN_RETAINED * served_before:
        negatives = (trial.outcome for trial in trials if trial.is_no_skill)
        hardest = max(negatives, key=lambda each: message_score([s.confidence for s in each.ranking] or [0]))
        return [
            f"a rate of {rate * 100:g}% would take served from {served_before:.0%} to {served:.0%}: "
            f"choose a higher rate, or check the no-skill cases that look most like a skill's, "
            f"such as {hardest.case.source or repr(hardest.case.excerpt(80))}"
        ]
    if _sort_key(now, served, rate * total) > _sort_key(was, served_before, rate * total):
        return []
    return [
        f"the fit does no better than the shipped tuning at a rate of {rate * 100:g}%: "
        "add cases that the router gets wrong today, or choose another rate"
    ]


def _sort_key(fires: int, served: float, allowed: float) -> tuple[float, ...]:
    """Higher is better: first come within the rate, then serve more, then fire less."""
    return -max(fires - allowed, 0), served, -fires


def _too_few_cases(trials: Sequence[Trial], rate: float) -> Iterator[str]:
    if (count := len({trial.message for trial in trials if trial.is_no_skill})) < needed_for(rate):
        yield (
            f"too few no-skill messages to support a rate of {rate * 100:g}%: there are {count:,}, "
            f"and it takes {needed_for(rate):,}: add more, or choose a higher rate"
        )
    if (count := len({trial.message for trial in trials if trial.outcome.case.relevant})) < MIN_POSITIVES:
        yield (
            f"too few messages with a relevant skill to show what a fit would lose: there are {count:,}, "
            f"and it takes {MIN_POSITIVES}: add more"
        )
