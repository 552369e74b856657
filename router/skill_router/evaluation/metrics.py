"""Each metric is the mean of what the cases contribute to it. docs/evaluation.md defines them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from skill_router.evaluation.outcome import Outcome

SHARES = (
    "recall",
    "precision",
    "host",
    "host_and_us",
    "top_1",
    "top_5",
    "served",
    "served_in_full",
    "full_precision",
    "complete",
    "false_fire",
    "off_topic",
    "near_miss",
)
FRACTIONS = (*SHARES, "mrr", "ndcg_10", "calibration_error")  # those from 0 to 1
LATENCIES = {"latency_ms": 50, "latency_p95_ms": 95}
METRICS = (*FRACTIONS[:2], "noise", *FRACTIONS[2:], "count", "tokens", "listing_tokens", *LATENCIES)

_FORMATS = dict.fromkeys(FRACTIONS, ".3f") | dict.fromkeys(SHARES, ".1%") | dict.fromkeys(LATENCIES, ".1f")
_FORMATS |= {"count": ".2f", "noise": ".1f"}

BINS = 10
Z = 1.96  # for 95% intervals


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    n: int
    interval: tuple[float, float] | None = None


Metrics = dict[str, Estimate]


class Prediction(NamedTuple):
    query: str
    confidence: float
    right: bool


def measure(outcomes: Sequence[Outcome]) -> Metrics:
    """The metrics to which at least one of these cases applies."""
    samples = defaultdict(list)
    for outcome in outcomes:
        for name, value in _contributions(outcome):
            samples[name].append((outcome.case.query, float(value)))
    for predictions in calibration_bins(outcomes):
        # Giving each gap its bin's sign makes the calibration error a plain mean, which has an interval.
        gaps = [(prediction.query, prediction.confidence - prediction.right) for prediction in predictions]
        sign = math.copysign(1, sum(gap for _, gap in gaps))
        samples["calibration_error"] += [(query, sign * gap) for query, gap in gaps]
    metrics = {name: _estimate(name, samples[name]) for name in METRICS if samples[name]}
    if times := [outcome.milliseconds for outcome in outcomes]:
        metrics |= {
            name: Estimate(float(np.percentile(times, q)), len(times)) for name, q in LATENCIES.items()
        }
    return metrics


def dashed(name: str) -> str:
    return name.replace("_", "-")


def shown(name: str, value: float) -> str:
    return format(value, _FORMATS.get(name, ",.0f"))


def calibration_bins(outcomes: Sequence[Outcome]) -> list[list[Prediction]]:
    """The first-ranked skill of each case whose answer is known, by confidence. Empty bins are left out."""
    bins: list[list[Prediction]] = [[] for _ in range(BINS)]
    for outcome in outcomes:
        if outcome.case.relevant is not None and not outcome.turn:
            confidence = outcome.ranking[0].confidence if outcome.ranking else 0.0
            prediction = Prediction(outcome.case.query, confidence, 1 in outcome.ranks)
            bins[min(max(int(confidence * BINS), 0), BINS - 1)].append(prediction)
    return [predictions for predictions in bins if predictions]


def _contributions(outcome: Outcome) -> Iterator[tuple[str, float]]:
    case, ids = outcome.case, outcome.ids
    if case.forbidden:
        yield "near_miss", not ids.isdisjoint(case.forbidden)
    if turn := outcome.turn:
        yield "noise", 100 * len(turn.noise)
        yield from (("precision", id not in turn.noise) for id in turn.sent)
        if turn.need:
            yield "recall", bool(turn.met)
            yield "top_1", 1 in outcome.ranks
            if turn.by_host is not None:
                yield "host", turn.by_host
                yield "host_and_us", turn.by_host or bool(turn.met)
        return
    if not case.relevant:
        if case.relevant is not None:
            yield "off_topic" if case.off_topic else "false_fire", bool(ids)
        return
    ranks = [rank for rank in outcome.ranks if rank <= 10]
    best = min(ranks, default=math.inf)
    in_full = [skill.id in case.relevant for skill in outcome.selected if skill.level == "full"]
    yield "top_1", best == 1
    yield "top_5", best <= 5
    yield "served", outcome.served
    yield "served_in_full", any(in_full)
    yield from (("full_precision", right) for right in in_full)
    if len(case.relevant) > 1:
        yield "complete", ids.issuperset(case.relevant)
    yield "mrr", 1 / best
    yield "ndcg_10", _gain(ranks) / _gain(range(1, min(len(case.relevant), 10) + 1))
    yield "count", len(ids)
    yield "tokens", outcome.tokens
    yield "listing_tokens", outcome.listing_tokens


def _gain(ranks: Sequence[int]) -> float:
    return sum(1 / math.log2(rank + 1) for rank in ranks)


def _estimate(name: str, samples: list[tuple[str, float]]) -> Estimate:
    values = [value for _, value in samples]
    mean = fmean(values)
    # A message that is run against several suites counts as one sample.
    n = len({query for query, _ in samples})
    if name in SHARES:  # Wilson's interval, which has a width even at 0 of 20
        centre = (mean * n + Z**2 / 2) / (n + Z**2)
        margin = Z * math.sqrt(n * mean * (1 - mean) + Z**2 / 4) / (n + Z**2)
    elif n > 1 and name != "listing_tokens":
        centre, margin = mean, Z * math.sqrt(fmean((value - mean) ** 2 for value in values) / (n - 1))
    else:
        return Estimate(mean, len(values))
    ceiling = 1.0 if name in FRACTIONS else math.inf
    return Estimate(mean, len(values), (max(centre - margin, 0.0), min(centre + margin, ceiling)))
