"""Claude Code."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from glob import escape
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.claude_plugins import Layer, plugin_roots
from skill_router.hosts.host import Event, Survey, last_setting, own_id
from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.standard_hooks import Setting, StandardHost
from skill_router.hosts.switches import Switch, listed_id, listed_name
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.library.scan import Entry
from skill_router.library.trust import came_with_clone
from skill_router.values.skill import Skill

LOCAL_SETTINGS = "settings.local.json"
MANAGED = Path(
    {"darwin": "/Library/Application Support/ClaudeCode", "win32": "C:/Program Files/ClaudeCode"}.get(
        sys.platform, "/etc/claude-code"
    )
)

_SKILL_RULE = re.compile(
    r"Skill(?:\(\s*(?:skill:(?P<glob>.+)|/?(?P<name>.*?)(?P<prefix>[ :]\*|(?<=\()\*)?)\))?"
)


class Claude(StandardHost):
    name = "claude"
    title = "Claude Code"
    compaction_events: ClassVar = {"SessionStart": {"matcher": "compact"}}
    shell_on_windows = "bash"
    how_to_load = "A skill is loaded with the Skill tool, or else by reading its file."
    typed_skill = re.compile(r"\A/(\S+)")

    def read_event(self, values: dict[str, Any]) -> Event:
        if _is_from_an_editor(values):
            return Event("", Path.cwd(), "")
        event = super().read_event(values)
        # The event's folder follows the agent's shell, also into a submodule or out of the project.
        start = os.environ.get("CLAUDE_PROJECT_DIR", "")
        return replace(event, cwd=absolute(start)) if os.path.isdir(start) else event

    def hooks_file(self, project: Path | None) -> SettingsFile:
        if project:  # not the file that a team shares, as the command holds a path on this machine
            return SettingsFile(project / ".claude" / LOCAL_SETTINGS, project)
        return SettingsFile(_home() / "settings.json")

    def small_listing(self, project: Path | None) -> Setting:
        return Setting(self.hooks_file(project), ("skillListingBudgetFraction",), 0.001)

    def name_of(self, skill: Skill) -> str:
        return own_id(skill)

    def survey(self, cwd: Path) -> Survey:
        survey, folders = Survey(loads_by=listed_id), project_folders(cwd)
        layers = [_layer(survey, file) for file in self._settings_files(cwd)]
        survey.roots += plugin_roots(survey, _home() / "plugins", layers, folders)
        for name in ("commands", "skills"):  # any skill beats any command
            root = partial(Root, of_commands=name == "commands")
            survey.roots += [root(each / ".claude" / name, "project", project=folders[0]) for each in folders]
            survey.roots.append(root(_home() / name))
        for layer in layers:
            for name, state in dig(layer.values, ["skillOverrides"], dict[str, Any]()).items():
                is_on = state not in ("off", "user-invocable-only")
                survey.switches.append(
                    Switch(_by_id_outside_plugins, name, str(layer.path), layer.trusted, is_on)
                )
        survey.switches += (switch for layer in layers for switch in _denials(layer))  # nothing undoes one
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        managed = [MANAGED / "managed-settings.json", *sorted(MANAGED.glob("managed-settings.d/*.json"))]
        for key, others in (("disableAllHooks", self._settings_files(cwd)), ("allowManagedHooksOnly", [])):
            is_set, where = last_setting([*others, *map(SettingsFile, managed)], [key], False)
            if is_set:
                return [f"{where} sets {key}: remove it"]
        return []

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


def _home() -> Path:
    return absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def _is_from_an_editor(values: dict[str, Any]) -> bool:
    """Cursor and VS Code run Claude Code's hooks too, but have other skills and no Skill tool."""
    marks = {"cursor_version", "workspace_roots", "hookEventName", "timestamp"}
    return "permission_mode" not in values and not marks.isdisjoint(values)


def _layer(survey: Survey, file: SettingsFile) -> Layer:
    values = survey.read(file)
    denied = dig(values, ["permissions", "deny"], list[Any]())
    # Git's index can be large, so it is not read for a file that switches nothing.
    if not (file.project and (denied or "skillOverrides" in values or "enabledPlugins" in values)):
        return Layer(file.path, values, trusted=True)
    is_users = file.path.name == LOCAL_SETTINGS and not came_with_clone(file.path, file.project)
    return Layer(file.path, values, is_users)


def _denials(layer: Layer) -> Iterator[Switch]:
    """`Skill(name)`, `Skill(prefix *)`, `Skill(prefix:*)`, `Skill(skill:glob)`, or the whole tool."""
    for text in dig(layer.values, ["permissions", "deny"], list[Any]()):
        if rule := _SKILL_RULE.fullmatch(str(text)[:500]):
            glob = rule["glob"] or escape(rule["name"] or "") + (
                "*" if rule["prefix"] or not rule["name"] else ""
            )
            yield Switch(_by_id_or_name, glob, str(layer.path), layer.trusted, is_glob=True)


def _by_id_outside_plugins(entry: Entry) -> Iterable[str]:
    return [] if entry.root.namespace else [listed_id(entry)]


def _by_id_or_name(entry: Entry) -> Iterable[str]:
    return {listed_id(entry), listed_name(entry)}
