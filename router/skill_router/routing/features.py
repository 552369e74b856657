"""What a message and each candidate skill have in common, as named numbers for the ranker.

No feature names a word or a skill, so weights fitted on some catalogues serve any other.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.index import Index, Mask
from skill_router.index.postings import DESCRIPTION, EXCLUSIONS, TEXT, Rows, counts, skills_per_term
from skill_router.index.terms import pairs
from skill_router.index.work import WORK_SIZE, Embedding
from skill_router.routing.candidates import candidates, idf, saturated
from skill_router.routing.weighted_words import WeightedWords

Features = Mapping[str, Any]  # numbers, or arrays with one for each candidate

SHARPNESS = 3.7  # turns the candidates' first scores into rough probabilities


@dataclass(frozen=True, slots=True)
class Evidence:
    said: WeightedWords
    vector: Vectors
    work: Vectors
    rows: Rows  # the candidates
    of_skills: Features
    of_message: Features

    def among(self, kept: list[bool]) -> Self:
        of_skills = {name: values[kept] for name, values in self.of_skills.items()}
        return replace(self, rows=self.rows[kept], of_skills=of_skills)


def evidence(index: Index, text: str, message: Embedding, among: Mask | None = None) -> Evidence:
    said, (vector, work) = WeightedWords(index, text), message
    rows, first_scores = candidates(index, said.terms, message, among)
    of_skills = (
        _by_meaning(index, rows, vector)
        | _by_words(index, rows, said, likely=softmax(SHARPNESS * first_scores))
        | _by_pairs(index, rows, said)
    )
    of_message = _of_message(index, said, vector)
    if len(work):
        of_skills |= _by_work(index, rows, work)
        of_message["asks_for_work"] = work[WORK_SIZE:].max()
    return Evidence(said, vector, work, rows, of_skills, of_message)


def softmax(scores: Vectors) -> Vectors:
    powers: Vectors = np.exp(scores - scores.max())
    return powers / float(powers.sum())


def _by_meaning(index: Index, rows: Rows, vector: Vectors) -> dict[str, Any]:
    name, sentence, example, exclusion = index.cosine_scale.scaled(index.best_passages(vector, rows))
    detail = np.fmax(sentence, example)
    return {
        "cosine": index.cosine_scale.scaled(index.centroids_at(rows) @ vector),
        "name_cosine": name,
        "detail_cosine": detail,
        "example_cosine": np.fmax(example, 0),
        "has_examples": ~np.isnan(example),
        "exclusion_lead": np.fmax(exclusion - detail, 0),  # closer to "not for ..." than to what it is for
    }


def _by_work(index: Index, rows: Rows, asked: Vectors) -> dict[str, Any]:
    offered = index.offers[rows].astype(np.float32)
    return {
        "work": offered[:, :WORK_SIZE] @ asked[:WORK_SIZE],
        "same_kind": np.log(offered[:, WORK_SIZE:] @ asked[WORK_SIZE:] + 0.01),
        "is_general": offered[:, WORK_SIZE:].max(axis=1),
    }


def _by_words(index: Index, rows: Rows, said: WeightedWords, likely: Vectors) -> dict[str, Any]:
    found = counts(index.postings, said.terms, rows)
    strength = saturated(found, index.relative_lengths[:, None, rows])
    weighted = said.weights @ strength
    # A word that all the likely candidates hold cannot tell them apart, however rare it is elsewhere.
    distinctive = (1 - strength @ likely / (strength.max(axis=2) + 1e-6)) * np.sqrt(said.idf / said.count)
    # How much likelier each word is in the skill than in the catalogue: a unigram language model.
    lengths = index.lengths[rows].T
    in_skill = (found[TEXT] + 3 * found[DESCRIPTION]) / (lengths[TEXT] + 3 * lengths[DESCRIPTION] + 100)
    in_catalogue = (2 * said.skills_per_term + 0.5) / (index.mean_lengths[TEXT] * len(index) + 2000)
    return {
        "text_words": np.log1p(weighted[TEXT]),
        "text_cover": weighted[TEXT] / said.mass,
        "description_cover": weighted[DESCRIPTION] / said.mass,
        "exclusions_cover": weighted[EXCLUSIONS] / said.mass,
        "plain_cover": (found[TEXT] > 0).sum(axis=0) / said.count,
        "text_distinctive": distinctive[TEXT] @ strength[TEXT],
        "description_distinctive": distinctive[DESCRIPTION] @ strength[DESCRIPTION],
        "opening_words": (said.idf * np.exp(-said.places / 3)) @ strength[DESCRIPTION],
        "excluded_words": _relative((said.idf * (0.3 + said.rarity_in_skills)) @ strength[EXCLUSIONS]),
        "likelihood": np.log1p(in_skill / in_catalogue[:, None]).sum(axis=0) / np.sqrt(said.count),
        "text_length": np.log1p(lengths[TEXT]),
    }


def _by_pairs(index: Index, rows: Rows, said: WeightedWords) -> dict[str, Any]:
    word_pairs = np.unique(pairs(said.sequence))
    strength = saturated(counts(index.postings, word_pairs, rows)[TEXT], index.relative_lengths[TEXT, rows])
    scores = idf(skills_per_term(index.postings, word_pairs), len(index)) @ strength
    return {"pairs": np.log1p(scores), "pairs_relative": _relative(scores)}


def _of_message(index: Index, said: WeightedWords, vector: Vectors) -> dict[str, Any]:
    unknown = said.skills_per_term == 0
    return {
        "skill_count": np.log(len(index)),
        "usual_length": np.log1p(index.mean_lengths[TEXT]),
        "word_count": np.log(said.count),
        "word_rarity": said.rarity_in_skills.sum() / said.count,
        "unknown_words": np.log1p(said.weights @ unknown),
        "foreign_words": (unknown & (said.weights == 1)).sum() / said.count,
    } | index.cosine_scale.remark_likeness(vector)


def _relative(scores: Vectors) -> Vectors:
    return scores / (float(scores.max()) + 0.1)
