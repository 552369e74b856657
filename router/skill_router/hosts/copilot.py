"""GitHub Copilot CLI."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.copilot_plugins import plugin_roots
from skill_router.hosts.host import Event
from skill_router.hosts.settings.files import SettingsFile, system_folder
from skill_router.hosts.standard_hooks import StandardHost
from skill_router.hosts.survey import Layer, Survey, allows_only_plugins, layer_that_sets, listed_roots
from skill_router.hosts.switches import Switch, by_enclosing_folder
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.values.skill import Skill

PROJECT_FOLDERS = (".claude/skills", ".agents/skills", ".github/skills")
MANAGED = system_folder(
    linux="/etc/github-copilot",
    macos="/Library/Application Support/GitHubCopilot",
    windows="%ProgramFiles%/GitHubCopilot",
)

_INVOKED_SKILL = re.compile(r'^The user explicitly invoked the "/(.+)" skill\.', re.MULTILINE)


class Copilot(StandardHost):
    name = "copilot"
    title = "GitHub Copilot CLI"
    compaction_events: ClassVar = {"PreCompact": {}}
    how_to_load = "A skill is loaded with the skill tool, or else by reading its file."
    typed_skill: re.Pattern[str] = re.compile(r"(?<!\S)/((?>[\w:.-]*\w))(?!/)")
    after_install = "It takes effect in new sessions; a project's hook only once Copilot trusts the folder."

    def read_event(self, values: dict[str, Any]) -> Event:
        """Copilot puts the body of each typed skill before the user's text. Only the names are kept."""
        event = super().read_event(values)
        if not _INVOKED_SKILL.match(event.prompt):
            return event
        bodies, _, typed = event.prompt.rpartition("</skill-context>")
        in_text = self.typed_skill.findall(typed)
        names = [f"/{name}" for name in _INVOKED_SKILL.findall(bodies) if name not in in_text]
        return replace(event, prompt=" ".join([*names, typed.strip()]))

    def write_reply(self, values: dict[str, Any], context: str) -> str:
        return json.dumps({"additionalContext": context})  # it ignores hookSpecificOutput

    def hooks_file(self, project: Path | None) -> SettingsFile:
        return SettingsFile(
            (project / ".github" if project else home_folder()) / "hooks" / "skill-router.json", project
        )

    def name_of(self, skill: Skill) -> str:
        return skill.name

    def survey(self, cwd: Path) -> Survey:
        survey, folders = Survey(), project_folders(cwd)
        layers, managed = survey.layers(_settings_files(cwd)), _managed_layer(survey)
        plugins = list(plugin_roots(survey, home_folder(), [*layers, managed]))
        survey.roots += plugins
        survey.roots += [
            Root(folder / ".claude" / "commands", "project", project=folders[0], of_commands=True)
            for folder in folders
        ]
        extra = os.environ.get("COPILOT_SKILLS_DIRS", "").split(",")
        survey.roots += [Root(absolute(path.strip(), cwd)) for path in extra if path.strip()]
        for layer in layers:
            survey.roots += listed_roots(layer.strings("skillDirectories"), layer.file, cwd)
            survey.switches += _ignored_locations(layer)
            for name in layer.strings("disabledSkills"):
                survey.turn_off(name, layer)
        if not os.environ.get("COPILOT_HOME"):
            survey.roots.append(Root(absolute("~/.agents/skills")))
        survey.roots.append(Root(home_folder() / "skills"))
        survey.roots += [
            Root(folder / name, "project", project=folders[0])
            for folder in folders
            for name in PROJECT_FOLDERS
        ]
        if allows_only_plugins(managed, "skills"):
            survey.turn_off_all(managed, exempt=plugins)
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        managed = _managed_layer(Survey())
        if allows_only_plugins(managed, "hooks"):
            return [f"{managed.file.path} sets strictPluginOnlyCustomization for hooks: remove it"]
        settings = (
            ("disableAllHooks", Survey().layers([file])),
            ("disableAllHooks", Survey().layers(_settings_files(cwd))),
            ("allowManagedHooksOnly", [managed]),
        )
        return [
            f"{layer.file.path} sets {key}: remove it"
            for key, layers in settings
            if (layer := layer_that_sets(layers, [key], True))
        ]


def home_folder() -> Path:
    return absolute(os.environ.get("COPILOT_HOME") or "~/.copilot")


def _settings_files(cwd: Path) -> list[SettingsFile]:
    file = partial(SettingsFile, comments=True, trailing_commas=True)
    return [file(home_folder() / "settings.json")] + [
        file(project / ".github" / "copilot" / name, project)
        for project in project_folders(cwd)[:1]
        for name in ("settings.json", "settings.local.json")
    ]


def _managed_layer(survey: Survey) -> Layer:
    return survey.layers([SettingsFile(MANAGED / "managed-settings.json", comments=True)])[0]


def _ignored_locations(layer: Layer) -> Iterator[Switch]:
    """Copilot expands `~`, and takes no relative path."""
    for path in map(os.path.expanduser, layer.strings("ignoredSkillsLocations")):
        if os.path.isabs(path):
            for folder in dict.fromkeys((os.path.normpath(path), os.path.realpath(path))):
                yield Switch(by_enclosing_folder, folder, str(layer.file.path), layer.trusted)
