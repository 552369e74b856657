"""The one type that every skill format loads into."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Literal

Scope = Literal["builtin", "user", "project"]


@dataclass(frozen=True, slots=True)
class Tool:
    """A function that a skill offers the model. `parameters` is a JSON Schema."""

    name: str
    description: str = ""
    parameters: Mapping[str, Any] = field(default_factory=lambda: {"type": "object", "properties": {}})


@dataclass(frozen=True, slots=True)
class Skill:
    """Instructions for an agent, and what decides when they apply."""

    id: str
    description: str
    body: str | None = field(default=None, repr=False)  # None while it is still on disk
    _: KW_ONLY
    name: str = ""
    aliases: Sequence[str] = ()
    version: str = ""

    # Evidence for selection by meaning.
    when_to_use: str = ""
    examples: Sequence[str] = ()  # sample requests, and intents
    tags: Sequence[str] = ()
    threshold: float | None = None  # the lowest confidence at which meaning selects it

    # Triggers: any one selects the skill.
    always: bool = False
    keywords: Sequence[str] = ()
    regexes: Sequence[str] = ()
    commands: Sequence[str] = ()

    # Patterns: all that are set must match, and meaning alone never selects the skill.
    file_pattern: str = ""
    entity_pattern: str = ""
    module_pattern: str = ""

    # Restrictions.
    active: bool = True
    manual_only: bool = False
    paths: Sequence[str] = ()  # when the caller gives files, one must match for automatic selection
    priority: float = 0.0  # orders always-on and triggered skills, highest first

    # What comes with it.
    depends_on: Sequence[str] = ()
    tools: Sequence[Tool] = ()
    toolsets: Sequence[str] = ()
    files: Mapping[str, str] = field(default_factory=dict)  # path within its folder -> description

    # Where it came from.
    path: Path | None = None
    scope: Scope = "user"

    @property
    def has_patterns(self) -> bool:
        return bool(self.file_pattern or self.entity_pattern or self.module_pattern)
