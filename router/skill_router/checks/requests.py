"""Requests that a skill ought to win, made from its examples and its body.

Its name is not used, because a vague name would match an equally vague description.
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
MIN_WORDS, MAX_CHARACTERS = 3, 200  # limits for a line to count as a request

_ABOUT_USE = re.compile(
    r"when to|use when|use this|use cases?|trigger|activat|(?:example|sample) (?:prompt|request|quer)"
    r"|^examples$",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_MARKUP = re.compile(r"^\s*(?:[-*+>]|\d+[.)])\s+|[*`]+")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_ITEM = re.compile(r"\s*(?:[-*+]\s|\d+[.)]\s|[|>✅❌✓✗])")
_LABEL = re.compile(r"(?:\W*(\*\*|__)[^*_]+\1\W*|.*[:：][*_\s]*)$")  # in bold, or ending in a colon
_NEGATION = re.compile(
    r"""\b(?:not|cannot|dont|never|no\ need|instead|unless|skip\w*|avoid\w*|except(?:ions)?|exclu[ds]\w+
        |unsuit\w+|unnecessary|inappropriate|overkill|negative|out.of.scope|anti.?(?:pattern|trigger)s?
        |non.(?:goal|trigger|use|example)s?|(?:bad|poor|wrong)\ (?:fit|for|tool|choice|use|example)s?)\b
      |n['’]ts?\b|[❌✗✘🚫⛔]""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_FOR = re.compile(r"(?:\bnot|n['’]t|\bnever|\bskip)\W+(?:\w+\W+){0,3}?(?:use|for|when)\b", re.IGNORECASE)
_ADDRESS = re.compile(r"://\S+")


@dataclass(frozen=True, slots=True)
class OwnRequests:
    stated: tuple[str, ...]  # its examples, then the lines under a heading such as "When to use"
    key_words: tuple[str, ...]  # words from its body, the most distinctive first

    @classmethod
    def of(cls, skill: Skill, body: str) -> Self:
        body = body.removeprefix(skill.description)  # a skill with no body repeats its description
        body = "\n".join(_without_exclusions(on_topic(prose(body))))
        stated = dict.fromkeys([*skill.examples, *islice(_uses(body), MAX_STATED)])
        return cls(tuple(stated)[:MAX_STATED], _key_words(body))

    @property
    def key_phrases(self) -> tuple[str, ...]:
        """Short keyword queries, made by grouping the key words."""
        count = min(len(self.key_words) // PHRASE_WORDS, KEY_PHRASES)
        return tuple(" ".join(self.key_words[start::count][:PHRASE_WORDS]) for start in range(count))


def _is_negative(line: str) -> bool:
    """A negation inside a quoted request, as in "it doesn't build", rules nothing out."""
    return bool(_NEGATION.search(_QUOTED.sub("", line).replace("_", " ")))


def _without_exclusions(body: str) -> Iterator[str]:
    """The body's lines, without any line, list or section that starts like "Don't use for"."""
    skipped_level = 0  # the level of the enclosing negative heading, or 0
    label: str | None = None  # the line that introduces the list being skipped
    in_list = False
    for line in body.split("\n"):
        if heading := _HEADING.match(line):
            label, level = None, len(heading[1])
            if not skipped_level or level <= skipped_level:
                skipped_level = level if level > 1 and _is_negative(line) else 0
        elif label is not None and _continues(label, line, in_list):
            in_list = in_list or bool(_ITEM.match(line))
            continue
        elif _introduces_exclusions(line):
            label, in_list = line, False
            continue
        else:
            label = None
        if not skipped_level:
            yield line


def _introduces_exclusions(line: str) -> bool:
    if _LABEL.match(line):
        return _is_negative(line)
    return bool(_NOT_FOR.search(_QUOTED.sub("", line)))


def _continues(label: str, line: str, in_list: bool) -> bool:
    """Whether a line belongs to what the label introduces."""
    if not line.strip() or len(line) - len(line.lstrip()) > len(label) - len(label.lstrip()):
        return True
    if _ITEM.match(line):  # a bullet's list is indented, but a table's rows are not
        return not _ITEM.match(label) or label.lstrip()[0] == line.lstrip()[0] in "|>"
    return not in_list and bool(_LABEL.match(label)) and not _LABEL.match(line)


def _uses(body: str) -> Iterator[str]:
    level = 0  # the level of the enclosing heading about use, or 0
    for line in body.split("\n"):
        if heading := _HEADING.match(line):
            if not level or len(heading[1]) <= level:
                level = len(heading[1]) if _ABOUT_USE.search(heading[2].strip()) else 0
        elif level:
            yield from _requests_in(_MARKUP.sub("", LINK.sub(r"\1", line)).strip())


def _requests_in(line: str) -> list[str]:
    if _is_negative(line):
        return []
    first_sentence = [] if line.startswith("|") or line.endswith(":") else re.split(r"(?<=[.!?])\s", line)[:1]
    texts = _QUOTED.findall(line) or first_sentence
    return [text for text in texts if len(text) <= MAX_CHARACTERS and len(words(text)) >= MIN_WORDS]


def _key_words(body: str) -> tuple[str, ...]:
    """Words that the body repeats and that are rare elsewhere, each in its most common form."""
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
