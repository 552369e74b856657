"""What differs between hosts."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skill_router.hosts.settings.registration import Registration
from skill_router.hosts.survey import Survey
from skill_router.values.skill import Skill


@dataclass(frozen=True, slots=True)
class Event:
    session_id: str
    cwd: Path
    prompt: str  # empty unless the user has just sent one
    is_compaction: bool = False
    # Qwen Code also sends a Stop hook's text as a prompt, under the id of the user's turn.
    turn_id: str = ""
    may_be_continuation: bool = False  # if so, it is the user's only when its turn is a new one


class Host(ABC):
    """Subclass this, or `StandardHost`, in a file named for the host, and list it in `known.py`."""

    name: str
    title: str
    how_to_load = "A skill is loaded by reading its file."
    typed_skill: re.Pattern[str] | None = None  # finds the names that the host itself loads from a prompt
    forgets_after_prompts: int | None = None  # for a host that does not say when it compacts
    after_install = "It takes effect in new sessions."

    @abstractmethod
    def read_event(self, values: dict[str, Any]) -> Event:
        """From the JSON object on the hook's stdin."""

    @abstractmethod
    def write_reply(self, values: dict[str, Any], context: str) -> str:
        """The hook's stdout, which adds this context to that event's prompt."""

    @abstractmethod
    def registration(self, project: Path | None) -> Registration:
        """The hook in a project's settings, else in the user's."""

    @abstractmethod
    def survey(self, cwd: Path) -> Survey: ...

    def name_of(self, skill: Skill) -> str:
        """What the host calls a skill."""
        return declared_name(skill)


def own_id(skill: Skill) -> str:
    """Its id without the scope that was added to make it unique."""
    return skill.id.removeprefix(f"{skill.scope}:")


def declared_name(skill: Skill) -> str:
    """The name in its frontmatter, after its plugin's."""
    plugin, colon, _ = own_id(skill).partition(":")
    return f"{plugin}:{skill.name}" if colon and skill.name != skill.id else skill.name
