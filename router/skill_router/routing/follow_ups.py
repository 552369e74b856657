"""Follow-ups: "now page 2" keeps the earlier turns' skill, and a new topic or a goodbye drops it."""

from collections.abc import Sequence

import numpy as np

from skill_router.index.index import Index
from skill_router.routing.features import Features
from skill_router.routing.ranker import Belief, Network, Reading, log_odds

FOLLOWED_TURNS = 5  # each costs an embedding, the first time that it is seen
TURN_CHARACTERS = 300


def followed(index: Index, network: Network, turns: Sequence[Reading], newest: Belief) -> Belief:
    """Carry a belief from the oldest turn to the newest, whose own belief is given with its clauses."""
    owns = [*(turn.belief for turn in turns[:-1]), newest]
    belief = owns[0]
    for turn, own in zip(turns[1:], owns[1:], strict=True):
        kept = network.chances(follow_up_features(index, turn, belief))[0]
        belief = {row: (1 - kept) * own.get(row, 0) + kept * belief.get(row, 0) for row in own | belief}
    return belief


def follow_up_features(index: Index, turn: Reading, before: Belief) -> Features:
    earlier, (best, confidence) = max(before, key=before.__getitem__), next(iter(turn.belief.items()))
    centroids = index.centroids_at(np.array([earlier, best]))
    earlier_cosine, best_cosine = index.gauge.scaled(centroids @ turn.evidence.vector)
    return {
        "fit": log_odds(turn.fit),
        "best_confidence": log_odds(confidence),
        "best_cosine": best_cosine,
        "earlier_cosine": earlier_cosine,
        "earlier_confidence": log_odds(before[earlier]),
        "earlier_share": log_odds(turn.belief.get(earlier, 0) / (turn.fit + 1e-9)),
        "alike": index.gauge.scaled(centroids[0] @ centroids[1]) * (best != earlier),
        **turn.evidence.of_message,
    }
