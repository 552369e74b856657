"""The result of routing a message."""

from dataclasses import dataclass
from typing import Literal

from skill_router.values.skill import Tool

Level = Literal["full", "pointer"]
Overflow = Literal["truncate", "error"]
Sensitivity = Literal["quiet", "balanced", "eager"]

RANKING_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Selected:
    """A skill to send: its body at the level "full", or its description at the level "pointer"."""

    id: str
    level: Level
    confidence: float
    reasons: tuple[str, ...]
    tokens: int


@dataclass(frozen=True, slots=True)
class Dropped:
    """A skill that was mentioned, triggered or matched, but is not sent."""

    id: str
    reason: str


@dataclass(frozen=True, slots=True)
class Ranked:
    id: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Decision:
    selected: tuple[Selected, ...]
    dropped: tuple[Dropped, ...]
    ranking: tuple[Ranked, ...]  # the best ten by meaning, also when nothing is selected
    context: str  # the text to hand the model
    tokens: int  # the size of `context`; never above the budget
    tools: tuple[Tool, ...]  # the tools of the skills selected in full
    warnings: tuple[str, ...] = ()  # such as that the encoder failed
