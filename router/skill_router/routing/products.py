"""Products that a message names. Whoever types "Terraform" wants to hear of the skill for it."""

import re
from functools import lru_cache

import numpy as np

from skill_router.index.rarity import rarity
from skill_router.index.terms import term
from skill_router.text.prose import without_addresses, without_code_and_urls
from skill_router.values.skill import Skill

COMMON_IN_SKILLS = 0.41  # commoner words, such as "git" and "SDK", are the background of any work
COMMON_IN_ENGLISH = 0.85  # a commoner word, such as "linear", names a product only with a capital

_WORD = re.compile(r"(?<![\w.-])[A-Za-z][A-Za-z0-9]{2,}(?![\w-])")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z0-9]+|\b[A-Z][a-z]+[A-Z]\w*")


def named_product(skill: Skill, text: str) -> str | None:
    """The word by which a text names the product that a skill is for."""
    products = _products(skill.name or skill.id, skill.description)
    if not any(product in text.lower() for product in products):
        return None
    prose = without_addresses(without_code_and_urls(text))
    capitalised = _CAPITALISED.findall(prose)
    for word in _WORD.findall(prose):
        if word.lower() in products and (word in capitalised or not products[word.lower()]):
            return str(word)
    return None


@lru_cache(maxsize=20_000)
def _products(name: str, description: str) -> dict[str, bool]:
    """Words of the name that the description always writes as names, and whether each is everyday English."""
    found = {}
    for word in set(re.findall("[a-z0-9]+", name.lower())):
        written = re.findall(rf"(?<![\w./`-]){word}(?![\w-])", description, re.IGNORECASE)
        [in_english], [in_skills] = rarity(np.array([term(word)], np.uint32))
        is_proper = in_english == 1 or any(each in _CAPITALISED.findall(description) for each in written)
        if written and is_proper and not any(map(str.islower, written)) and in_skills >= COMMON_IN_SKILLS:
            found[word] = bool(in_english < COMMON_IN_ENGLISH)
    return found
