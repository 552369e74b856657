"""What differs between hosts."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.settings.registration import Registration
from skill_router.hosts.switches import Switch, by_name_in_any_case, listed_name
from skill_router.library.files import Unusable
from skill_router.library.roots import Root, absolute
from skill_router.library.scan import Entry
from skill_router.values.errors import Diagnostic
from skill_router.values.skill import Skill


@dataclass(slots=True)
class Survey:
    """Where a host finds its skills, and which of them are turned off."""

    roots: list[Root] = field(default_factory=list)  # in the host's order of precedence: the later wins
    switches: list[Switch] = field(default_factory=list)  # the same
    # The name under which the host's own tool loads a skill. None if it keeps namesakes side by side.
    loads_by: Callable[[Entry], str] | None = listed_name
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def read(self, file: SettingsFile) -> dict[str, Any]:
        try:
            return file.parse(file.read())
        except Unusable as problem:
            self.diagnostics.append(problem.diagnostic(file.path))
            return {}

    def turn_off(self, name: object, file: SettingsFile) -> None:
        self.switches.append(Switch(by_name_in_any_case, str(name).lower(), str(file.path), not file.project))


@dataclass(frozen=True, slots=True)
class Event:
    session_id: str
    cwd: Path
    prompt: str  # empty unless the user has just sent one
    is_compaction: bool = False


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
    """Without the scope that tells it from a namesake."""
    return skill.id.removeprefix(f"{skill.scope}:")


def declared_name(skill: Skill) -> str:
    """The name in its frontmatter, after its plugin's."""
    plugin, colon, _ = own_id(skill).partition(":")
    return f"{plugin}:{skill.name}" if colon and skill.name != skill.id else skill.name


def declared_paths(declaration: Any, plugin: Path) -> list[Path]:
    """A plugin's manifest names one folder, or several."""
    paths = declaration if isinstance(declaration, list) else [declaration]
    return [plugin / path for path in paths if isinstance(path, str)]


def listed_roots(paths: object, file: SettingsFile, cwd: Path) -> list[Root]:
    """Further folders of skills that a setting names. A project's stay inside it."""
    folders = [absolute(path, cwd) for path in dig(paths, [], list[Any]()) if isinstance(path, str) and path]
    return [Root(each, "project", project=file.project) if file.project else Root(each) for each in folders]


def last_setting(files: Iterable[SettingsFile], keys: list[str], default: bool) -> tuple[bool, Path | None]:
    """A flag as the last file to set it has it, and that file."""
    for file in reversed(list(files)):
        if isinstance(value := dig(Survey().read(file), keys, object()), bool):
            return value, file.path
    return default, None
