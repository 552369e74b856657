"""The evidence outside a message: earlier turns, the agent's last message, and the files at hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from skill_router.index.head import MOVES
from skill_router.index.index import Index
from skill_router.index.postings import NAME, Rows, counts
from skill_router.index.terms import terms
from skill_router.routing.features import Features, Message

Probabilities = dict[int, float]  # by a skill's row in the index

CARRIED = 3  # the best so many of the topic, and of the agent's message, become candidates
MAX_FILES = 50
# Where a message so probably ends the task ("that's all"), earlier skills keep so much of their weight:
# enough to rank first, and too little to be selected.
CLOSING, AFTER_CLOSING = 0.7, 0.5
# What skills' names call a language or framework, and the file suffixes and names that show it.
LANGUAGES = {
    "angular": "angular.json",
    "bash shell": "sh",
    "cpp": "cmakelists.txt",
    "csharp dotnet": "cs global.json",
    "dart flutter": "dart pubspec.yaml",
    "django": "manage.py",
    "elixir": "ex exs",
    "go golang": "go go.mod",
    "java": "pom.xml build.gradle",
    "javascript": "js jsx package.json deno.json",
    "kotlin": "kt kts",
    "latex": "tex",
    "nextjs": "next.config.js next.config.mjs next.config.ts",
    "nuxt": "nuxt.config.ts",
    "php": "composer.json",
    "python": "py pyproject.toml requirements.txt",
    "react": "jsx tsx",
    "ruby": "rb gemfile",
    "rust": "rs cargo.toml",
    "svelte": "svelte.config.js",
    "terraform": "tf",
    "typescript": "ts tsx tsconfig.json",
}


class Turn(NamedTuple):
    """An earlier message, and what the scorer made of it alone."""

    message: Message
    probabilities: Probabilities


@dataclass(frozen=True)
class Context:
    """A `Session` once its texts are scored. Unrelated to `Decision.context`, the text for the model."""

    turns: Sequence[Turn] = ()  # the user's, newest first
    offered: Probabilities = field(default_factory=dict)  # what the agent's last message is about
    files: Sequence[str] = ()

    @cached_property
    def topic(self) -> Probabilities:
        """The skills of the task at hand. Only a new task displaces them: a "thanks" on the way does not."""
        topic: Probabilities = {}
        for message, probabilities in reversed(self.turns):
            intents = message.embedding.intents
            is_new = float(intents[0, MOVES.start]) if topic and intents.size else 1
            kept = 1 - is_new * max(probabilities.values())
            topic = {row: kept * each for row, each in topic.items()}
            for row, each in probabilities.items():
                topic[row] = topic.get(row, 0) + is_new * each
        return topic

    @property
    def rows(self) -> list[int]:
        return [row for each in (self.topic, self.offered) for row in _best(each)]

    def features(self, index: Index, message: Message, rows: Rows) -> Features:
        vector = message.embedding.vectors[0]
        cosines = [
            index.cosine_scale.scaled(turn.message.embedding.vectors[0] @ vector) for turn in self.turns
        ]
        result: Features = {
            "has_history": bool(self.turns),
            "has_agent_message": bool(self.offered),
            "turn_cosine": max(cosines, default=0),
            "language_in_name": self._language_in_name(index, rows),
        }
        last = self.turns[0].probabilities if self.turns else {}
        intents = message.embedding.intents
        is_closing = intents.size and intents[0, MOVES.stop - 1] > CLOSING
        weight = AFTER_CLOSING if is_closing else 1
        for name, probabilities in (("topic", self.topic), ("last", last), ("offered", self.offered)):
            own = np.sqrt([weight * probabilities.get(row, 0) for row in rows.tolist()])
            best = max(probabilities.values(), default=0) ** 0.5
            result |= {name: own, f"best_{name}": best, f"{name}_share": (own / (best + 0.02)) ** 2}
        return result

    def _language_in_name(self, index: Index, rows: Rows) -> object:
        if not self.files:
            return 0
        paths = [PurePath(file.lower()) for file in self.files[-MAX_FILES:]]
        suffixes = {path.suffix[1:] for path in paths}
        seen = suffixes | {path.name for path in paths}
        languages = [name for name, signs in LANGUAGES.items() if not seen.isdisjoint(signs.split())]
        return counts(index.postings, terms(" ".join([*languages, *suffixes])), rows)[NAME].any(axis=0)


def _best(probabilities: Probabilities) -> list[int]:
    return sorted(probabilities, key=lambda row: (-probabilities[row], row))[:CARRIED]
