"""What a message and each candidate skill have in common, as named numbers for the scorer.

No feature names a word or a skill, so weights fitted on some catalogues serve any other.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from skill_router.index.encoders import Embedding, Vectors
from skill_router.index.head import BIAS, KINDS, MATCH, MOVES, OVERLAP_WEIGHTS
from skill_router.index.index import Index
from skill_router.index.postings import (
    DESCRIPTION,
    EXAMPLES,
    EXCLUSIONS,
    NAME,
    TEXT,
    Rows,
    counts,
    skills_per_term,
)
from skill_router.index.terms import pairs
from skill_router.routing.candidates import idf, saturated
from skill_router.routing.weighted_words import WeightedWords

Features = dict[str, Any]  # numbers, or arrays with one for each candidate


@dataclass(frozen=True, slots=True)
class Message:
    """A text as meaning reads it. Not `text.user_text.Message`, which is an entry of a chat's history."""

    words: WeightedWords
    embedding: Embedding


def features(index: Index, message: Message, rows: Rows) -> Features:
    words, embedding = message.words, message.embedding
    # Indexed [heading/example/exclusion, candidate, intent/whole message/each clause].
    best = index.best_passages(embedding, rows)
    found = counts(index.postings, words.terms, rows)
    result = _by_cosine(index, embedding, rows, best) | _by_words(index, words, rows, found)
    result |= _by_pairs(index, words, rows) | _of_message(index, message)
    if embedding.intents.size:
        result |= _by_intent(index, embedding, rows, overlaps(best[0, :, 1], words.weights, found))
        result["example_intent"] = np.nan_to_num(best[1, :, 0])
    return result


def overlaps(cosines: Vectors, weights: Vectors, found: Vectors) -> Vectors:
    """The cosine and the shared words, indexed [candidate, measure]. `found` is from `counts`."""
    in_name, in_description = weights @ (found[[NAME, DESCRIPTION]] > 0)
    return np.column_stack(
        [12 * cosines, np.log1p(in_name), np.log1p(in_description), in_description / (weights.sum() + 0.3)]
    )


def _by_intent(index: Index, message: Embedding, rows: Rows, overlaps: Vectors) -> Features:
    skills, whole = index.intents[rows].astype(np.float32), message.intents[0]
    matches = message.intents[:, MATCH] @ skills[:, MATCH].T
    intent = (matches[0] + matches.max(axis=0)) / 2
    overlap = ((skills[:, OVERLAP_WEIGHTS] + whole[OVERLAP_WEIGHTS]) * overlaps).sum(axis=1)
    return {
        "head": intent + overlap + skills[:, BIAS] + whole[BIAS],
        "clause_intent_gain": intent - matches[0],
        "overlap": overlap,
        "same_kind": np.log(skills[:, KINDS] @ whole[KINDS] + 0.01),
        "is_general": skills[:, KINDS].max(axis=1),
        "asks_for_work": whole[KINDS].max(),
    } | dict(zip(("is_new", "follows_up", "accepts", "ends"), whole[MOVES], strict=True))


def _by_cosine(index: Index, message: Embedding, rows: Rows, best: Vectors) -> Features:
    heading, example, exclusion = index.cosine_scale.scaled(best[:, :, 1:])
    centroid = index.cosine_scale.scaled(index.centroids_at(rows) @ message.vectors.T)
    return {
        "cosine": centroid[:, 0],
        "cosine_lead": centroid[:, 0] - centroid[:, 0].max(),
        "heading_cosine": heading[:, 0],
        "clause_cosine": centroid.max(axis=1),
        "clause_lead": (centroid - centroid.max(axis=0)).max(axis=1),  # 0 for the best of some clause
        "example_cosine": np.nan_to_num(example[:, 0]),
        "has_examples": ~np.isnan(example[:, 0]),
        "exclusion_lead": np.fmax(exclusion - np.fmax(heading, example), 0)[:, 0],
    }


def _by_words(index: Index, words: WeightedWords, rows: Rows, found: Vectors) -> Features:
    strength = saturated(found, index.relative_lengths[:, None, rows])
    weighted, lengths, in_name = words.weights @ strength, index.lengths[rows].T, found[NAME]
    # A word that all the likely candidates hold cannot tell them apart, however rare it is elsewhere.
    likely = np.exp(3 * _relative(words.idf @ (strength[TEXT] + strength[DESCRIPTION])))
    shared = strength @ (likely / likely.sum()) / (strength.max(axis=2) + 1e-6)
    distinctive = (1 - shared) * np.sqrt(words.idf / words.count)
    # How much likelier each word is in the skill than in the catalogue: a unigram language model.
    in_skill = (found[TEXT] + 3 * found[DESCRIPTION]) / (lengths[TEXT] + 3 * lengths[DESCRIPTION] + 100)
    in_catalogue = (2 * words.skills_per_term + 0.5) / (index.mean_lengths[TEXT] * len(index) + 2000)
    product = words.rarity_in_skills * (words.is_capitalized | (words.rarity_in_english == 1))
    return {
        "name_words": np.log1p(words.weights @ in_name),
        "name_cover": in_name.sum(axis=0) / np.maximum(lengths[NAME], 1),
        "names_product": (product[:, None] * in_name).max(axis=0, initial=0),
        "description_cover": weighted[DESCRIPTION] / words.mass,
        "description_distinctive": distinctive[DESCRIPTION] @ strength[DESCRIPTION],
        "description_length": np.log1p(lengths[DESCRIPTION]),
        "opening_words": (words.idf * np.exp(-words.places / 3)) @ strength[DESCRIPTION],
        "examples_cover": weighted[EXAMPLES] / words.mass,
        "exclusions_cover": weighted[EXCLUSIONS] / words.mass,
        "excluded_words": _relative((words.idf * (0.3 + words.rarity_in_skills)) @ strength[EXCLUSIONS]),
        "text_words": np.log1p(weighted[TEXT]),
        "text_relative": _relative(weighted[TEXT]),
        "text_cover": weighted[TEXT] / words.mass,
        "text_distinctive": distinctive[TEXT] @ strength[TEXT],
        "text_length": np.log1p(lengths[TEXT]),
        "plain_cover": (found[TEXT] > 0).sum(axis=0) / words.count,
        "likelihood": np.log1p(in_skill / in_catalogue[:, None]).sum(axis=0) / np.sqrt(words.count),
    }


def _by_pairs(index: Index, words: WeightedWords, rows: Rows) -> Features:
    word_pairs = np.unique(pairs(words.sequence))
    strength = saturated(counts(index.postings, word_pairs, rows)[TEXT], index.relative_lengths[TEXT, rows])
    scores = idf(skills_per_term(index.postings, word_pairs), len(index)) @ strength
    return {"pairs": np.log1p(scores), "pairs_relative": _relative(scores)}


def _of_message(index: Index, message: Message) -> Features:
    words = message.words
    unknown = words.skills_per_term == 0
    return {
        "skill_count": np.log(len(index)),
        "word_count": np.log(words.count),
        "clause_count": np.log(len(message.embedding.vectors)),
        "word_rarity": words.rarity_in_skills.sum() / words.count,
        "unknown_words": np.log1p(words.weights @ unknown),
        "foreign_words": (unknown & (words.weights == 1)).sum() / words.count,
    } | index.cosine_scale.remark_likeness(message.embedding.vectors[0])


def _relative(scores: Vectors) -> Vectors:
    return scores / (float(scores.max()) + 0.1)
