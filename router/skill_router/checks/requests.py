"""Requests that a skill ought to win, made from its examples and its body.

Its name is none of them: a vague name and a vague description would vouch for each other.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from skill_router.checks.markdown import LINK, prose, without_code
from skill_router.index.passages import on_topic
from skill_router.index.rarity import rarity
from skill_router.index.terms import term, words
from skill_router.values.skill import Skill

MAX_STATED = 4
KEY_PHRASES, PHRASE_WORDS = 4, 3
MIN_WORDS, MAX_CHARACTERS = 3, 200  # of a line that can stand for a request

_ABOUT_USE = re.compile(
    r"when to|use when|use this|use cases?|trigger|activat|(?:example|sample) (?:prompt|request|quer)"
    r"|^examples$",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_MARKUP = re.compile(r"^\s*(?:[-*+>]|\d+[.)])\s+|[*`]+")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_NO_REQUEST = re.compile(r"\b(?:not|never|instead|skip)\b|n['’]t\b|^\||:$", re.IGNORECASE)
_ADDRESS = re.compile(r"://\S+")


@dataclass(frozen=True, slots=True)
class OwnRequests:
    stated: tuple[str, ...]  # its examples, then the lines under a heading such as "When to use"
    key_words: tuple[str, ...]  # of its body, the most telling first

    @classmethod
    def of(cls, skill: Skill, body: str) -> Self:
        body = on_topic(body.removeprefix(skill.description))  # a skill without one repeats its description
        stated = dict.fromkeys([*skill.examples, *islice(_uses(body), MAX_STATED)])
        return cls(tuple(stated)[:MAX_STATED], _key_words(body))

    @property
    def key_phrases(self) -> tuple[str, ...]:
        """A few key words each, as someone in a hurry would ask."""
        count = min(len(self.key_words) // PHRASE_WORDS, KEY_PHRASES)
        return tuple(" ".join(self.key_words[start::count][:PHRASE_WORDS]) for start in range(count))


def _uses(body: str) -> Iterator[str]:
    level = 0  # of the heading about use that we are under
    for line in prose(body).split("\n"):
        if heading := _HEADING.match(line):
            if not level or len(heading[1]) <= level:
                level = len(heading[1]) if _ABOUT_USE.search(heading[2].strip()) else 0
        elif level:
            yield from _requests_in(_MARKUP.sub("", LINK.sub(r"\1", line)).strip())


def _requests_in(line: str) -> list[str]:
    first_sentence = [] if _NO_REQUEST.search(line) else re.split(r"(?<=[.!?])\s", line)[:1]
    texts = _QUOTED.findall(line) or first_sentence
    return [text for text in texts if len(text) <= MAX_CHARACTERS and len(words(text)) >= MIN_WORDS]


def _key_words(body: str) -> tuple[str, ...]:
    """Those that it repeats and other skills and plain English do not, each in its commonest form."""
    text = _ADDRESS.sub("", LINK.sub(r"\1", without_code(body)))
    spellings: dict[int, str] = {}
    counts = Counter[int]()
    for word, count in Counter(w for w in words(text) if len(w) > 2 and w.isalpha()).most_common():
        spellings.setdefault(term(word), word)
        counts[term(word)] += count
    repeated = np.array([each for each, count in counts.items() if count > 1], dtype=np.uint32)
    times = np.array([counts[each] for each in repeated.tolist()])
    weights = np.sqrt(times) * np.log1p(times) * rarity(repeated).prod(axis=0)
    return tuple(spellings[each] for each in repeated[np.argsort(-weights, kind="stable")].tolist())
