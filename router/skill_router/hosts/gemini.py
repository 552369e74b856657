"""Gemini CLI."""

import os
import sys
from pathlib import Path
from typing import Any

from skill_router.hosts.extensions import enabled_extensions
from skill_router.hosts.host import Survey, last_setting
from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.standard_hooks import StandardHost
from skill_router.library.roots import Root, absolute, project_folder

FOLDERS = (".gemini/skills", ".agents/skills")
MANAGED = Path(
    {"darwin": "/Library/Application Support/GeminiCli", "win32": "C:/ProgramData/gemini-cli"}.get(
        sys.platform, "/etc/gemini-cli"
    )
)


class Gemini(StandardHost):
    name = "gemini"
    title = "Gemini CLI"
    prompt_event = "BeforeAgent"
    timeout_units_per_second = 1000
    how_to_load = "A skill is loaded with the activate_skill tool, or else by reading its file."
    forgets_after_prompts = 20
    after_install = "It takes effect in new sessions, in folders that Gemini CLI trusts."

    def hooks_file(self, project: Path | None) -> SettingsFile:
        return SettingsFile((project or _home()) / ".gemini" / "settings.json", project, comments=True)

    def survey(self, cwd: Path) -> Survey:
        survey, project = Survey(), project_folder(cwd)
        for file in self._settings_files(cwd):
            settings = survey.read(file)
            if not dig(settings, ["skills", "enabled"], True):
                break
            if file.project:
                survey.roots += [Root(cwd / name, "project", project=project) for name in FOLDERS]
            else:
                extensions = enabled_extensions(survey, _home() / ".gemini" / "extensions", self.name, cwd)
                survey.roots += [Root(folder) for _, folder in extensions]
                survey.roots += [Root(_home() / name) for name in FOLDERS]
            for name in dig(settings, ["skills", "disabled"], list[Any]()):
                survey.turn_off(name, file)
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        system = Path(os.environ.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") or MANAGED / "settings.json")
        files = [*self._settings_files(cwd), SettingsFile(system, comments=True)]
        is_on, where = last_setting(files, ["hooksConfig", "enabled"], True)
        if not is_on:
            return [f"{where} sets hooksConfig.enabled to false: remove it"]
        hook = Survey().read(file)["hooks"][self.prompt_event][place[0]]["hooks"][place[1]]
        name = hook.get("name") or hook["command"]
        return [
            f"{other.path} lists it in hooksConfig.disabled: remove it there"
            for other in files
            if name in dig(Survey().read(other), ["hooksConfig", "disabled"], list[Any]())
        ]

    def _settings_files(self, cwd: Path) -> list[SettingsFile]:
        """Its workspace is the working folder alone."""
        return [self.hooks_file(None)] + ([self.hooks_file(cwd)] if project_folder(cwd) else [])


def _home() -> Path:
    return absolute(os.environ.get("GEMINI_CLI_HOME") or "~")
