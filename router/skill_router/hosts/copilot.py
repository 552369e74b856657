"""GitHub Copilot CLI."""

import json
import os
import re
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.host import Survey, last_setting, listed_roots
from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.standard_hooks import StandardHost
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.values.skill import Skill

PROJECT_FOLDERS = (".claude/skills", ".agents/skills", ".github/skills")


class Copilot(StandardHost):
    name = "copilot"
    title = "GitHub Copilot CLI"
    compaction_events: ClassVar = {"PreCompact": {}}
    how_to_load = "A skill is loaded with the skill tool, or else by reading its file."
    typed_skill = re.compile(r"(?<!\S)/([\w:.-]*\w)")
    after_install = "It takes effect in new sessions; a project's hook only once Copilot trusts the folder."

    def write_reply(self, values: dict[str, Any], context: str) -> str:
        return json.dumps({"additionalContext": context})  # it ignores hookSpecificOutput

    def hooks_file(self, project: Path | None) -> SettingsFile:
        return SettingsFile(
            (project / ".github" if project else _home()) / "hooks" / "skill-router.json", project
        )

    def name_of(self, skill: Skill) -> str:
        return skill.name

    def survey(self, cwd: Path) -> Survey:
        survey, folders = Survey(), project_folders(cwd)
        record = survey.read(SettingsFile(_home() / "config.json", comments=True))
        for plugin in dig(record, ["installedPlugins"], list[Any]()):
            if dig(plugin, ["enabled"], False) and (folder := dig(plugin, ["cache_path"], "")):
                survey.roots.append(Root(Path(folder) / "skills"))
        for file in _settings_files(cwd):
            settings = survey.read(file)
            survey.roots += listed_roots(settings.get("skillDirectories"), file, cwd)
            for name in dig(settings, ["disabledSkills"], list[Any]()):
                survey.turn_off(name, file)
        if not os.environ.get("COPILOT_HOME"):
            survey.roots.append(Root(absolute("~/.agents/skills")))
        survey.roots.append(Root(_home() / "skills"))
        survey.roots += [
            Root(folder / name, "project", project=folders[0])
            for folder in folders
            for name in PROJECT_FOLDERS
        ]
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        settings = (
            last_setting(files, ["disableAllHooks"], False) for files in ([file], _settings_files(cwd))
        )
        return [f"{where} sets disableAllHooks: remove it" for is_off, where in settings if is_off]


def _home() -> Path:
    return absolute(os.environ.get("COPILOT_HOME") or "~/.copilot")


def _settings_files(cwd: Path) -> list[SettingsFile]:
    return [SettingsFile(_home() / "settings.json", comments=True)] + [
        SettingsFile(project / ".github" / "copilot" / name, project, comments=True)
        for project in project_folders(cwd)[:1]
        for name in ("settings.json", "settings.local.json")
    ]
