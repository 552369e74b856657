"""Fitting a tuning to labelled cases. Each number leaves its default only as far as the cases pay for."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.replay import Replay
from skill_router.routing.tuning import RANGES, Tuning, logit, message_score
from skill_router.values.decision import RANKING_LENGTH

DIGITS = 4
NEWTON_STEPS = 50
# The cost of a squared change, in log-likelihood: as if slope were known to ±0.2 and shift to ±0.5.
CALIBRATION_PULL = np.array([25.0, 4.0])
THRESHOLD_PULL = 4.0  # to halve or double a threshold must win about two cases


@dataclass(frozen=True, slots=True)
class Trial:
    """A case, routed once."""

    outcome: Outcome  # whose ranking holds the ranker's own chances
    router: Replay
    message: str  # the same for repeats
    weight: float  # repeats share one case's weight

    @property
    def is_no_skill(self) -> bool:
        return self.outcome.case.relevant is not None and not self.outcome.case.relevant

    def under(self, tuning: Tuning) -> Outcome:
        self.router.tuning = tuning
        case = self.outcome.case
        decision = self.router.route(case.query, history=case.history)
        return replace(
            self.outcome, selected=decision.selected, ranking=decision.ranking, tokens=decision.tokens
        )

    def fires_regardless(self, tuning: Tuning) -> bool:
        return bool(self.under(replace(tuning, silence=math.inf)).selected)

    def forecasts(self, tuning: Tuning) -> list[tuple[float, bool]]:
        """The confidence of each ranked skill, and whether it is relevant."""
        relevant = self.outcome.case.relevant or ()
        return [(tuning.calibrated(skill.confidence), skill.id in relevant) for skill in self.outcome.ranking]


def needed_for(rate: float) -> int:
    """A new no-skill message outscores all of n others once in n + 1 times."""
    return math.ceil(1 / rate - 1e-9) - 1


def fit(trials: Sequence[Trial], rate: float, shipped: Tuning) -> Tuning:
    tuning = _calibration(trials, shipped)
    positives = [trial for trial in trials if trial.outcome.case.relevant]

    def carried(threshold: float) -> float:
        """Where a shipped threshold lies after calibration."""
        chance = 1 / (1 + math.exp((shipped.shift - logit(threshold)) / shipped.slope))
        return max(tuning.calibrated(chance), 10**-DIGITS)

    def level(threshold: float) -> float:
        # A shipped threshold is read as a price: the share of selections that must be right to break even.
        gains = [
            (confidence, trial.weight * (right - threshold))
            for trial in positives
            for confidence, right in trial.forecasts(tuning)
        ]
        return _best_threshold(gains, carried(threshold), least=0, most=1)

    pointer = level(shipped.pointer)
    tuning = replace(tuning, pointer=pointer, full=max(level(shipped.full), pointer))
    served = [
        (_loudness(trial, tuning), trial.weight)
        for trial in positives
        if any(right and confidence >= pointer for confidence, right in trial.forecasts(tuning))
    ]
    usual = carried(shipped.silence)
    least = _least_silence([trial for trial in trials if trial.is_no_skill], tuning, rate, usual)
    return replace(tuning, silence=_best_threshold(served, usual, least, most=RANKING_LENGTH))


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
        chances = (1 + np.tanh(inputs @ values / 2)) / 2
        gradient = inputs.T @ (weights * (chances - right)) + CALIBRATION_PULL * (values - prior)
        curvature = (inputs.T * weights * chances * (1 - chances)) @ inputs + np.diag(CALIBRATION_PULL)
        step = np.linalg.solve(curvature, gradient)
        # Whole steps can overshoot for ever where the ranker is sure and wrong.
        values = values - step / max(1, np.abs(inputs @ step).max(initial=0) / 2)
    slope, shift = (
        round(float(np.clip(value, *RANGES[name])), DIGITS)
        for name, value in zip(("slope", "shift"), values, strict=True)
    )
    return replace(shipped, slope=slope, shift=shift)


def _loudness(trial: Trial, tuning: Tuning) -> float:
    """The highest silence at which meaning selects something."""
    confidences = [confidence for confidence, _ in trial.forecasts(tuning)]
    return message_score(confidences) if max(confidences, default=0) >= tuning.pointer else 0


def _least_silence(negatives: Sequence[Trial], tuning: Tuning, rate: float, usual: float) -> float:
    """A conformal bound: above it, new messages like these fire at no more than the rate, on average."""
    scores = [_loudness(trial, tuning) for trial in negatives]
    if (messages := len({trial.message for trial in negatives})) < needed_for(rate):
        return max([usual, *scores])
    allowed = (math.floor(rate * (messages + 1) + 1e-9) - 1) * len(negatives) // messages
    forced = [trial.fires_regardless(tuning) for trial in negatives]
    if sum(forced) <= rate * len(negatives):  # or else no silence is enough, and meaning gets the whole rate
        scores = [score for score, fires in zip(scores, forced, strict=True) if not fires]
        allowed = max(allowed - sum(forced), 0)
    return max(sorted(scores, reverse=True)[allowed:], default=0)


def _best_threshold(gains: Iterable[tuple[float, float]], usual: float, least: float, most: int) -> float:
    """A threshold earns the gain of every score that reaches it, and pays for its distance from the usual."""
    scores, amounts = np.array(sorted(gains)).reshape(-1, 2).T
    scale = 10**DIGITS
    thresholds = np.arange(min(math.floor(least * scale + 1e-6) + 1, most * scale), most * scale + 1) / scale
    forgone = np.append(0, np.cumsum(amounts))[np.searchsorted(scores, thresholds)]
    return float(thresholds[np.argmin(forgone + THRESHOLD_PULL * np.log(thresholds / usual) ** 2)])
