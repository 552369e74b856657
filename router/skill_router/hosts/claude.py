"""Claude Code."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from glob import escape
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.claude_plugins import plugin_roots
from skill_router.hosts.host import Event, own_id
from skill_router.hosts.settings.files import SettingsFile, dig, system_folder
from skill_router.hosts.standard_hooks import Setting, StandardHost
from skill_router.hosts.survey import Layer, Survey, allows_only_plugins, layer_that_sets
from skill_router.hosts.switches import Switch, listed_id, listed_name
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.library.scan import Entry
from skill_router.library.trust import came_with_clone
from skill_router.values.skill import Skill

LOCAL_SETTINGS = "settings.local.json"
MANAGED = system_folder(
    linux="/etc/claude-code",
    macos="/Library/Application Support/ClaudeCode",
    windows="C:/Program Files/ClaudeCode",
)
MACHINE_SOURCES = ("system", "poll_event")  # a prompt's `source`, when no person wrote it

_SKILL_RULE = re.compile(
    r"Skill(?:\(\s*(?:skill:(?P<glob>.+)|/?(?P<name>.*?)(?P<prefix>[ :]\*|(?<=\()\*)?)\))?"
)


class Claude(StandardHost):
    name = "claude"
    title = "Claude Code"
    compaction_events: ClassVar = {"SessionStart": {"matcher": "compact"}}
    has_shell_key = True  # on Windows it defaults to Git Bash, or to PowerShell where that is missing
    how_to_load = "A skill is loaded with the Skill tool, or else by reading its file."
    typed_skill = re.compile(r"\A/(\S+)")

    def read_event(self, values: dict[str, Any]) -> Event:
        if _is_from_an_editor(values) or values.get("source") in MACHINE_SOURCES:
            return Event("", Path.cwd(), "")
        event = super().read_event(values)
        # The event's folder follows the agent's shell, also into a submodule or out of the project.
        start = os.environ.get("CLAUDE_PROJECT_DIR", "")
        return replace(event, cwd=absolute(start)) if os.path.isdir(start) else event

    def hooks_file(self, project: Path | None) -> SettingsFile:
        if project:  # not the file that a team shares, as the command holds a path on this machine
            return SettingsFile(project / ".claude" / LOCAL_SETTINGS, project)
        return SettingsFile(home_folder() / "settings.json")

    def small_listing(self, project: Path | None) -> Setting:
        return Setting(self.hooks_file(project), ("skillListingBudgetFraction",), 0.001)

    def name_of(self, skill: Skill) -> str:
        return own_id(skill)

    def survey(self, cwd: Path) -> Survey:
        survey, folders = Survey(loads_by=listed_id), project_folders(cwd)
        managed = survey.layers(_managed_files())
        layers = [_layer(survey, file) for file in self._settings_files(cwd)] + managed
        plugins = list(plugin_roots(survey, home_folder() / "plugins", layers, folders))
        survey.roots += plugins
        for name in ("commands", "skills"):  # any skill beats any command
            root = partial(Root, of_commands=name == "commands")
            survey.roots += [root(each / ".claude" / name, "project", project=folders[0]) for each in folders]
            survey.roots += [root(home_folder() / name), root(MANAGED / ".claude" / name)]
        survey.switches += (switch for layer in layers for switch in _overrides(layer))
        survey.switches += (switch for layer in layers for switch in _denials(layer))  # nothing undoes one
        for layer in managed:
            if allows_only_plugins(layer, "skills"):
                survey.turn_off_all(layer, exempt=[*plugins, Root(MANAGED / ".claude" / "skills")])
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        own, managed = Survey().layers(self._settings_files(cwd)), Survey().layers(_managed_files())
        for key, layers in (("disableAllHooks", own + managed), ("allowManagedHooksOnly", managed)):
            if layer := layer_that_sets(layers, [key], True):
                return [f"{layer.file.path} sets {key}: remove it"]
        return [
            f"{layer.file.path} sets strictPluginOnlyCustomization for hooks: remove it"
            for layer in managed
            if allows_only_plugins(layer, "hooks")
        ]

    def _settings_files(self, cwd: Path) -> list[SettingsFile]:
        """The shared file counts only in the folder where Claude Code was started, if that is known."""
        folders, start = project_folders(cwd), os.environ.get("CLAUDE_PROJECT_DIR")
        return [self.hooks_file(None)] + [
            SettingsFile(folder / ".claude" / name, folders[0])
            for name, places in (
                ("settings.json", folders[-1:] if start else folders),
                (LOCAL_SETTINGS, folders),
            )
            for folder in places
        ]


def home_folder() -> Path:
    return absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def _managed_files() -> list[SettingsFile]:
    """The last is Claude Code's copy of the settings that an organisation manages on the server."""
    drop_ins = sorted(MANAGED.glob("managed-settings.d/[!.]*.json"))
    paths = [MANAGED / "managed-settings.json", *drop_ins, home_folder() / "remote-settings.json"]
    return [SettingsFile(path) for path in paths]


def _is_from_an_editor(values: dict[str, Any]) -> bool:
    """Cursor and VS Code run Claude Code's hooks too, but have other skills and no Skill tool."""
    marks = {"cursor_version", "workspace_roots", "hookEventName", "timestamp"}
    return "permission_mode" not in values and not marks.isdisjoint(values)


def _layer(survey: Survey, file: SettingsFile) -> Layer:
    values = survey.read(file)
    denied = dig(values, ["permissions", "deny"], list[Any]())
    # Git's index can be large, so it is not read for a file that switches nothing.
    if not (file.project and (denied or "skillOverrides" in values or "enabledPlugins" in values)):
        return Layer(file, values, trusted=True)
    is_users = file.path.name == LOCAL_SETTINGS and not came_with_clone(file.path, file.project)
    return Layer(file, values, is_users)


def _overrides(layer: Layer) -> Iterator[Switch]:
    for name, state in dig(layer.values, ["skillOverrides"], dict[str, Any]()).items():
        is_on = state not in ("off", "user-invocable-only")
        yield Switch(_by_id_outside_plugins, name, str(layer.file.path), layer.trusted, is_on)


def _denials(layer: Layer) -> Iterator[Switch]:
    """`Skill(name)`, `Skill(prefix *)`, `Skill(prefix:*)`, `Skill(skill:glob)`, or the whole tool."""
    for text in layer.strings("permissions", "deny"):
        if rule := _SKILL_RULE.fullmatch(text[:500]):
            wildcard = "*" if rule["prefix"] or not rule["name"] else ""
            glob = rule["glob"] or escape(rule["name"] or "") + wildcard
            yield Switch(_by_id_or_name, glob, str(layer.file.path), layer.trusted, matches=fnmatchcase)


def _by_id_outside_plugins(entry: Entry) -> Iterable[str]:
    return [] if entry.root.namespace else [listed_id(entry)]


def _by_id_or_name(entry: Entry) -> Iterable[str]:
    return {listed_id(entry), listed_name(entry)}
