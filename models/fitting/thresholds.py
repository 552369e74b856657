"""Choosing the default thresholds, on people whom the scorer never saw."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from fitting.episodes import Episode
from skill_router.evaluation import Case
from skill_router.evaluation.sessions import Counts, count_sessions
from skill_router.routing.tuning import Tuning

PRECISION_WEIGHT = 1.1  # a wrong skill is a little worse than a missed one, which the agent may yet load
FULL_PRECISION = 0.8  # a body costs many tokens, so so many of those sent must be right
GRID = np.arange(0.1, 0.9, 0.02).round(2).tolist()


class Scored(NamedTuple):
    episode: Episode
    ranking: Sequence[tuple[str, float]]  # ids and probabilities, the best first


def choose_thresholds(scored: Sequence[Scored]) -> Tuning:
    """`scored` holds whole sessions, in order."""

    def f_score(threshold: float) -> float:
        counts, weight = session_counts(scored, Tuning(threshold, threshold, 1)), PRECISION_WEIGHT**2
        return (1 + weight) / (weight / counts.precision + 1 / counts.recall) if counts.met else 0

    # Neighbours are averaged, as the best single point of a flat curve is an accident of the sample.
    silence = GRID[int(np.convolve(list(map(f_score, GRID)), np.ones(5), "same").argmax())]
    sure = (
        each for each in GRID if session_counts(scored, Tuning(each, each, 1)).precision >= FULL_PRECISION
    )
    return Tuning(silence, silence, max(next(sure, GRID[-1]), silence))


def session_counts(scored: Sequence[Scored], tuning: Tuning) -> Counts:
    total = Counts()
    for _, of_source in groupby(scored, key=lambda each: each.episode.source):
        routed = []
        for episode, ranking in of_source:
            prompt, (first, best) = episode.prompt, ranking[0]
            selected = (
                [id for id, each in ranking if each >= tuning.pointer] if best >= tuning.silence else []
            )
            case = Case(prompt.text, prompt.relevant, acceptable=prompt.acceptable, session=prompt.session)
            routed.append((case, selected, first))
        total += count_sessions(routed)
    return total
