"""A text's words, weighed against the catalogue, against skills at large and against English."""

import re

import numpy as np

from skill_router.index.index import Index
from skill_router.index.postings import DESCRIPTION, EXAMPLES, TEXT, counts, skills_per_term
from skill_router.index.rarity import rarity
from skill_router.index.terms import Terms, term, words
from skill_router.routing.candidates import idf
from skill_router.values.unicode import fold

WORDS_SHOWN = 3

_CAPITALIZED = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\b[A-Z][a-z]+[A-Z]\w*")  # as a product's name is


class WeightedWords:
    """Apart from `sequence`, each array has an entry for each distinct term."""

    def __init__(self, index: Index, text: str) -> None:
        self._index = index
        said = words(text)
        self.sequence: Terms = np.fromiter(map(term, said), dtype=np.uint32)
        self.terms, self.places = np.unique(self.sequence, return_index=True)
        self.words = [said[place] for place in self.places]
        names = set(map(fold, _CAPITALIZED.findall(text)))
        self.is_capitalized = np.array([word in names for word in self.words], bool)
        self.skills_per_term = skills_per_term(index.postings, self.terms)
        self.idf = idf(self.skills_per_term, len(index))
        self.rarity_in_english, self.rarity_in_skills = rarity(self.terms)
        self.weights = self.rarity_in_english * self.rarity_in_skills
        self.mass = self.weights.sum() + 0.3  # the constant keeps shares of next to nothing low
        self.count = len(self.terms) + 1

    def shared_with(self, row: int) -> list[str]:
        """The few words that speak most for a skill, in the order said."""
        found = counts(self._index.postings, self.terms, np.array([row]))[:, :, 0]
        scores = self.weights * np.log1p(found[TEXT] + 10 * (found[DESCRIPTION] + found[EXAMPLES]))
        best = [place for place in np.argsort(-scores, kind="stable")[:WORDS_SHOWN] if scores[place]]
        return [self.words[place] for place in sorted(best, key=lambda place: int(self.places[place]))]
