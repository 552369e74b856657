"""Several requests in one message. Read whole, their skills compete, so clauses are read apart as well."""

import re
from collections.abc import Sequence

import numpy as np

from skill_router.index.index import Index
from skill_router.index.terms import words
from skill_router.routing.candidates import word_scores
from skill_router.routing.features import Features
from skill_router.routing.ranker import (
    LIKELY,
    Assessment,
    Confidences,
    Network,
    best_of,
    held_to_surest,
    log_odds,
)
from skill_router.routing.weighted_words import WeightedWords
from skill_router.text.pastes import without_frames
from skill_router.text.user_text import ends

PAGE_CHARACTERS = 3000  # a longer message is a paste, with its request at one end
PASTE_ENDS = 800
MAX_CLAUSES, MAX_PASTE_CLAUSES = 5, 3  # each costs an embedding
CLAUSE_CHARACTERS = 200  # as is PASTE_ENDS, a limit on the time that a paste takes
FEWEST_WORDS = 2
EXPLAINED = 0.5  # a clause with this much of its wording in the best skill asks for no other
SKILLS_PER_CLAUSE = 2

_BREAK = re.compile(r"[.!?;:](?:\s+|$)|[。！？；\n]|,? +(?:and|then|plus|as well as|along with) +")


def clauses(index: Index, text: str, whole: Assessment) -> list[str]:
    """Those that may ask for something which the whole message's best skill does not give."""
    most = MAX_CLAUSES
    if len(text) > PAGE_CHARACTERS:
        text, most = ends(text, PASTE_ENDS), MAX_PASTE_CLAUSES
    parts = [ends(part.strip(), CLAUSE_CHARACTERS) for part in _BREAK.split(without_frames(text))]
    parts = [part for part in parts if len(words(part)) >= FEWEST_WORDS]
    if len(parts) < 2:
        return []
    weighted = {part: WeightedWords(index, part) for part in parts}
    best, _ = best_of(whole.confidences)
    left = [part for part in weighted if whole.fit < LIKELY or weighted[part].share_held_by(best) < EXPLAINED]
    if len(left) > most:
        # A request tends to come first or last, and elsewhere to have some skill's words.
        strength = {part: word_scores(index, weighted[part].terms).max() for part in left}
        left.sort(key=lambda part: (part not in (parts[0], parts[-1]), -strength[part]))
    return left[:most]


def with_clauses(
    index: Index, network: Network, whole: Assessment, parts: Sequence[Assessment]
) -> Confidences:
    """A skill is wanted for the whole message or, failing that, for the clause that speaks most for it."""
    confidences = dict(whole.confidences)
    for part in parts:
        rows, features = clause_features(index, whole, part)
        for row, chance in zip(rows, network.chances(features), strict=True):
            confidences[row] = max(
                confidences.get(row, 0), chance + (1 - chance) * whole.confidences.get(row, 0)
            )
    if whole.fit < LIKELY:
        # Remarks that are joined can look like a request which none of them makes, so the clauses get a say.
        best_part = max((part.fit for part in parts), default=whole.fit)
        return held_to_surest(confidences, best_part, (whole.fit + best_part) / 2)
    # A clause is often mere background, so it may add a skill but not displace the first: +0.4 top-1.
    best, _ = best_of(whole.confidences)
    return {
        row: chance if row == best else min(chance, 0.99 * confidences[best])
        for row, chance in confidences.items()
    }


def clause_features(index: Index, whole: Assessment, clause: Assessment) -> tuple[list[int], Features]:
    """A clause's best skills, and what speaks for adding each."""
    rows = list(clause.confidences)[:SKILLS_PER_CLAUSE]
    best, confidence = best_of(whole.confidences)
    centroids = index.centroids_at(np.array([*rows, best]))
    cosines = index.cosine_scale.scaled(
        centroids @ np.array([clause.evidence.vector, whole.evidence.vector]).T
    )
    return rows, {
        "in_clause": log_odds(np.array([clause.confidences[row] for row in rows])),
        "in_whole": log_odds(np.array([whole.confidences.get(row, 0) for row in rows])),
        "is_best": np.equal(rows, best),
        "like_best": index.cosine_scale.scaled(centroids[:-1] @ centroids[-1]),
        "clause_cosine": cosines[:-1, 0],
        "whole_cosine": cosines[:-1, 1],
        "best_clause_cosine": cosines[-1, 0],
        "clause_fit": log_odds(clause.fit),
        "whole_fit": log_odds(whole.fit),
        "best_confidence": log_odds(confidence),
        "clause_length": clause.evidence.of_message["word_count"],
        "whole_length": whole.evidence.of_message["word_count"],
        "usual_length": whole.evidence.of_message["usual_length"],
        "skill_count": whole.evidence.of_message["skill_count"],
    }
