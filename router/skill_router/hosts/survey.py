"""Where a host finds its skills and which of them it turns off, as read from its settings."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.switches import Switch, by_name, by_name_in_any_case, listed_name
from skill_router.library.files import Unusable
from skill_router.library.roots import Root, absolute
from skill_router.library.scan import Entry
from skill_router.values.errors import Diagnostic

_UNUSABLE_CHARACTER = re.compile(r"[\0\ud800-\udfff]")


class Layer(NamedTuple):
    """The values of one settings file. An untrusted one can turn off only the project's own skills."""

    file: SettingsFile
    values: dict[str, Any]
    trusted: bool

    def strings(self, *keys: str) -> list[str]:
        return strings(dig(self.values, keys, object()))


@dataclass(slots=True)
class Survey:
    roots: list[Root] = field(default_factory=list)  # in the host's order of precedence: the later wins
    switches: list[Switch] = field(default_factory=list)  # the later wins here too
    # The name under which the host's own tool loads a skill. None if it lists all skills of one name.
    loads_by: Callable[[Entry], str] | None = listed_name
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def read(self, file: SettingsFile) -> dict[str, Any]:
        """A file that cannot be read is reported, and counts as empty."""
        try:
            return file.parse(file.read())
        except Unusable as problem:
            self.diagnostics.append(problem.diagnostic(file.path))
            return {}

    def layers(self, files: Iterable[SettingsFile]) -> list[Layer]:
        return [Layer(file, self.read(file), trusted=not file.project) for file in files]

    def turn_off(self, name: str, layer: Layer) -> None:
        self.switches.append(Switch(by_name_in_any_case, name.lower(), str(layer.file.path), layer.trusted))

    def turn_off_all(self, layer: Layer, exempt: Iterable[Root] = ()) -> None:
        """Also those from our own config's `roots`, which the host does not know."""
        file = str(layer.file.path)
        self.switches.append(Switch(by_name, "*", file, layer.trusted, False, fnmatchcase, tuple(exempt)))


def strings(value: object) -> list[str]:
    """The texts of a setting that holds one text or a list, less those that no name or path could be."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str) and item and not _UNUSABLE_CHARACTER.search(item)]


def declared_paths(declaration: object, plugin: Path) -> list[Path]:
    return [plugin / path for path in strings(declaration)]


def listed_roots(paths: Iterable[str], file: SettingsFile, cwd: Path) -> list[Root]:
    """Further folders of skills that a setting names. Those of a project are confined to it."""
    folders = dict.fromkeys(absolute(path, cwd) for path in paths)
    return [Root(each, "project", project=file.project) if file.project else Root(each) for each in folders]


def layer_that_sets(layers: Iterable[Layer], keys: list[str], value: bool) -> Layer | None:
    """The last layer that has this flag, if it gives it this value."""
    for layer in reversed(list(layers)):
        if isinstance(flag := dig(layer.values, keys, object()), bool):
            return layer if flag == value else None
    return None


def allows_only_plugins(managed: Layer, feature: str) -> bool:
    """An administrator's lock on "skills" or "hooks", which Claude Code and Copilot CLI both have."""
    key = "strictPluginOnlyCustomization"
    return managed.values.get(key) is True or feature in managed.strings(key)
