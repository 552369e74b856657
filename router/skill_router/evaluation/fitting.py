"""Fitting a tuning to labelled cases. Each value is regularised towards the shipped one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from skill_router.evaluation.cached_router import CachedRouter
from skill_router.evaluation.outcome import Outcome
from skill_router.routing.tuning import RANGES, Tuning, logit, message_score

DIGITS = 4
NEWTON_STEPS = 50
# The cost of a squared change, in log-likelihood: as if slope were known to ±0.2 and shift to ±0.5.
CALIBRATION_PENALTY = np.array([25.0, 4.0])
THRESHOLD_PENALTY = 4.0  # halving or doubling a threshold has to gain about two cases


@dataclass(frozen=True, slots=True)
class Trial:
    """A case, routed once."""

    outcome: Outcome  # whose ranking holds the ranker's uncalibrated probabilities
    router: CachedRouter
    message: str  # the same for repeats
    weight: float  # repeats share one case's weight

    @property
    def is_no_skill(self) -> bool:
        return self.outcome.case.relevant is not None and not self.outcome.case.relevant

    def under(self, tuning: Tuning) -> Outcome:
        return self.router.under(tuning, self.outcome)

    def fires_regardless(self, tuning: Tuning) -> bool:
        """Whether something is selected however high `silence` is, as by a trigger."""
        return bool(self.under(replace(tuning, silence=math.inf)).selected)

    def predictions(self, tuning: Tuning) -> list[tuple[float, bool]]:
        """The confidence of each ranked skill, and whether it is relevant."""
        relevant = self.outcome.case.relevant or ()
        return [(tuning.calibrated(skill.confidence), skill.id in relevant) for skill in self.outcome.ranking]


def needed_for(rate: float) -> int:
    """How many negatives a rate takes: a new one outscores all of n others once in n + 1 times."""
    return math.ceil(1 / rate - 1e-9) - 1


def fit(trials: Sequence[Trial], rate: float, shipped: Tuning) -> Tuning:
    tuning = _calibration(trials, shipped)
    positives = [trial for trial in trials if trial.outcome.case.relevant]

    def recalibrated(threshold: float) -> float:
        """Where a shipped threshold lies after calibration."""
        probability = 1 / (1 + math.exp((shipped.shift - logit(threshold)) / shipped.slope))
        return max(tuning.calibrated(probability), 10**-DIGITS)

    def level(threshold: float) -> float:
        # The shipped threshold is taken as the precision at which a selection breaks even.
        gains = [
            (confidence, trial.weight * (right - threshold))
            for trial in positives
            for confidence, right in trial.predictions(tuning)
        ]
        return _best_threshold(gains, recalibrated(threshold), least=0, most=1)

    pointer = level(shipped.pointer)
    tuning = replace(tuning, pointer=pointer, full=max(level(shipped.full), pointer))
    served = [
        (_message_score(trial, tuning), trial.weight)
        for trial in positives
        if any(right and confidence >= pointer for confidence, right in trial.predictions(tuning))
    ]
    prior = recalibrated(shipped.silence)
    least = _least_silence([trial for trial in trials if trial.is_no_skill], tuning, rate, prior)
    return replace(tuning, silence=_best_threshold(served, prior, least, most=int(RANGES["silence"][1])))


def _calibration(trials: Sequence[Trial], shipped: Tuning) -> Tuning:
    """Logistic regression of each ranked skill's relevance on its log-odds."""
    rows = [
        (logit(skill.confidence), 1, skill.id in relevant, trial.weight)
        for trial in trials
        if (relevant := trial.outcome.case.relevant) is not None
        for skill in trial.outcome.ranking
    ]
    table = np.array(rows, dtype=float).reshape(-1, 4)
    inputs, right, weights = table[:, :2], table[:, 2], table[:, 3]
    values = prior = np.array([shipped.slope, shipped.shift])
    for _ in range(NEWTON_STEPS):
        probabilities = (1 + np.tanh(inputs @ values / 2)) / 2
        gradient = inputs.T @ (weights * (probabilities - right)) + CALIBRATION_PENALTY * (values - prior)
        curvature = (inputs.T * weights * probabilities * (1 - probabilities)) @ inputs + np.diag(
            CALIBRATION_PENALTY
        )
        step = np.linalg.solve(curvature, gradient)
        # The step is damped, as full steps diverge where the ranker is confident and wrong.
        values = values - step / max(1, np.abs(inputs @ step).max(initial=0) / 2)
    slope, shift = (
        round(float(np.clip(value, *RANGES[name])), DIGITS)
        for name, value in zip(("slope", "shift"), values, strict=True)
    )
    return replace(shipped, slope=slope, shift=shift)


def _message_score(trial: Trial, tuning: Tuning) -> float:
    """The highest `silence` at which meaning selects something."""
    confidences = [confidence for confidence, _ in trial.predictions(tuning)]
    return message_score(confidences) if max(confidences, default=0) >= tuning.pointer else 0


def _least_silence(negatives: Sequence[Trial], tuning: Tuning, rate: float, prior: float) -> float:
    """A conformal bound: above it, new messages like these fire at no more than the rate, on average."""
    scores = [_message_score(trial, tuning) for trial in negatives]
    if (messages := len({trial.message for trial in negatives})) < needed_for(rate):
        return max([prior, *scores])
    allowed = (math.floor(rate * (messages + 1) + 1e-9) - 1) * len(negatives) // messages
    forced = [trial.fires_regardless(tuning) for trial in negatives]
    if sum(forced) <= rate * len(negatives):  # if triggers alone exceed the rate, meaning gets all of it
        scores = [score for score, fires in zip(scores, forced, strict=True) if not fires]
        allowed = max(allowed - sum(forced), 0)
    return max(sorted(scores, reverse=True)[allowed:], default=0)


def _best_threshold(gains: Iterable[tuple[float, float]], prior: float, least: float, most: int) -> float:
    """Maximise the gains of the scores that reach the threshold, less a penalty for leaving the prior."""
    scores, amounts = np.array(sorted(gains)).reshape(-1, 2).T
    scale = 10**DIGITS
    thresholds = np.arange(min(math.floor(least * scale + 1e-6) + 1, most * scale), most * scale + 1) / scale
    forgone = np.append(0, np.cumsum(amounts))[np.searchsorted(scores, thresholds)]
    return float(thresholds[np.argmin(forgone + THRESHOLD_PENALTY * np.log(thresholds / prior) ** 2)])
