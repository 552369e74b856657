"""The default model: Granite and our head, which share one pass over a text."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np

from skill_router.index.clauses import clause_starts
from skill_router.index.encoders import Embedding, Vectors
from skill_router.index.granite import GRANITE, Granite
from skill_router.index.head import Head, skill_input
from skill_router.index.postings import Rows

WEIGHTS = Path(__file__).parents[1] / "weights"
HEAD_FILE = "head.npz"
MANY_TEXTS = 3  # enough to pay for starting threads

T = TypeVar("T")


class DefaultEncoder:
    def __init__(self, granite: Granite, weights: Path = WEIGHTS) -> None:
        self._granite, self.weights = granite, weights  # the folder of the head and its scorer
        with np.load(weights / HEAD_FILE) as stored:
            arrays = dict(stored)
        self.name = f"{GRANITE.name}+{arrays.pop('checksum')}"
        self._head = Head(arrays)

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        return np.array(
            _each(lambda text: self._head.subject(self._granite.states(text), query=query), texts)
        )

    def embed_messages(self, texts: Sequence[str]) -> list[Embedding]:
        return _each(self._embed_message, texts)

    def embed_skills(self, headings: Sequence[str]) -> Embedding:
        """A row for each "name: description"."""
        vectors, intents = zip(*_each(self._embed_skill, headings), strict=True)
        return Embedding(np.array(vectors), np.vstack(intents))

    def _embed_message(self, text: str) -> Embedding:
        states, starts = self._granite.states(text), clause_tokens(self._granite, text)
        subject = self._head.subject(states, query=True)
        intents = self._head.message_intents(states, starts)
        if len(starts) == 1:
            return Embedding(subject[None], intents[:1])
        return Embedding(np.vstack([subject, self._head.clause_subjects(states, starts)]), intents)

    def _embed_skill(self, heading: str) -> tuple[Vectors, Vectors]:
        states = self._granite.states(heading)
        intent = self._head.skill_intents(skill_input(states, name_tokens(self._granite, heading))[None])
        return self._head.subject(states, query=False), intent


def clause_tokens(granite: Granite, text: str) -> Rows:
    """The place of each clause's first token."""
    return np.unique(np.searchsorted([offset for _, offset in granite.tokens(text)], clause_starts(text)))


def name_tokens(granite: Granite, heading: str) -> int:
    end = heading.find(":")
    return max(sum(offset < end for _, offset in granite.tokens(heading)[1:]), 1)


def _each(function: Callable[[str], T], texts: Sequence[str]) -> list[T]:
    if len(texts) < MANY_TEXTS:
        return list(map(function, texts))
    with ThreadPoolExecutor(os.cpu_count()) as threads:  # a pool that was kept would hang after a fork
        return list(threads.map(function, texts))
