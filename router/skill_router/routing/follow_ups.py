"""Follow-ups: "now page 2" keeps the earlier turns' skill, and a new topic or a goodbye drops it."""

from collections.abc import Sequence

import numpy as np

from skill_router.index.index import Index
from skill_router.routing.features import Features
from skill_router.routing.ranker import Assessment, Confidences, Network, best_of, held_to_surest, log_odds

TURN_CHARACTERS = 300  # a limit on time: five long turns must cost no more than a few messages


def followed(index: Index, network: Network, turns: Sequence[Assessment], newest: Confidences) -> Confidences:
    """The newest turn's confidences, mixed with the topic so far by the chance that it goes on with it."""
    if len(turns) == 1:
        return newest
    topic = topic_of(index, network, turns[:-1])
    goes_on = network.chances(follow_up_features(index, turns, topic))[0]
    mixed = _mixed(newest, 1 - goes_on, topic, goes_on)
    return held_to_surest(mixed, sum(newest.values()), goes_on * sum(topic.values()))


def topic_of(index: Index, network: Network, turns: Sequence[Assessment]) -> Confidences:
    """Only another skill's task ends a topic: a "thanks" on the way needs no skill, but forgets none."""
    topic = turns[0].confidences
    for count, turn in enumerate(turns[1:], 2):
        is_new = 1 - network.chances(follow_up_features(index, turns[:count], topic))[0]
        topic = _mixed(turn.confidences, is_new, topic, 1 - is_new * turn.fit)
    return topic


def follow_up_features(index: Index, turns: Sequence[Assessment], topic: Confidences) -> Features:
    *earlier, turn = turns
    (before, confidence_before), (best, confidence) = best_of(topic), best_of(turn.confidences)
    centroids = index.centroids_at(np.array([before, best]))
    topic_cosine, best_cosine = index.cosine_scale.scaled(centroids @ turn.evidence.vector)
    return {
        "fit": log_odds(turn.fit),
        "best_confidence": log_odds(confidence),
        "best_cosine": best_cosine,
        "topic_cosine": topic_cosine,
        "topic_confidence": log_odds(confidence_before),
        "topic_share": log_odds(turn.confidences.get(before, 0) / (turn.fit + 1e-9)),
        "best_like_topic": 0.0 if best == before else index.cosine_scale.scaled(centroids[0] @ centroids[1]),
        "turn_cosine": index.cosine_scale.scaled(
            max(each.evidence.vector @ turn.evidence.vector for each in earlier)
        ),
        **turn.evidence.of_message,
    }


def _mixed(first: Confidences, weight: float, second: Confidences, other_weight: float) -> Confidences:
    return {row: weight * first.get(row, 0) + other_weight * second.get(row, 0) for row in first | second}
