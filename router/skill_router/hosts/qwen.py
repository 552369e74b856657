"""Qwen Code."""

import os
import re
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.extensions import enabled_extensions
from skill_router.hosts.host import Event, Survey, last_setting, listed_roots
from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.standard_hooks import StandardHost
from skill_router.hosts.switches import Switch, listed_name
from skill_router.library.roots import Root, absolute, project_folder
from skill_router.library.scan import Entry


class Qwen(StandardHost):
    name = "qwen"
    title = "Qwen Code"
    compaction_events: ClassVar = {"PostCompact": {}}
    how_to_load = "A skill is loaded with the skill tool, or else by reading its file."
    typed_skill = re.compile(r"\A/(\S+)")

    def read_event(self, values: dict[str, Any]) -> Event:
        """`prompt` has files and commands expanded, but the typed text does not always come with it."""
        return super().read_event(values | {"prompt": values.get("submitted_prompt") or values.get("prompt")})

    def hooks_file(self, project: Path | None) -> SettingsFile:
        return SettingsFile(
            (project / ".qwen" if project else _home()) / "settings.json", project, comments=True
        )

    def survey(self, cwd: Path) -> Survey:
        survey, project = Survey(), project_folder(cwd)
        layers = {file: dig(survey.read(file), ["skills"], dict[str, Any]()) for file in self._files(cwd)}
        skipped = [  # a project can skip only its own
            level
            for file, values in layers.items()
            for level in dig(values, ["disabledLevels"], list[Any]())
            if level == "project" or not file.project
        ]
        if "extension" not in skipped:
            extensions = enabled_extensions(survey, _home() / "extensions", self.name, cwd)
            survey.roots += [Root(folder, namespace=name) for name, folder in extensions]
        if "user" not in skipped:
            for file, values in layers.items():
                survey.roots += listed_roots(values.get("directories"), file, cwd)
            survey.roots += [Root(absolute("~/.agents/skills")), Root(_home() / "skills")]
        if project and "project" not in skipped:
            survey.roots += [
                Root(cwd / each / "skills", "project", project=project) for each in (".agents", ".qwen")
            ]
        for key in ("defaultDisabled", "enabled", "disabled"):
            survey.switches += [
                Switch(_by_either_name, str(name).lower(), str(file.path), not file.project, key == "enabled")
                for file, values in layers.items()
                for name in dig(values, [key], list[Any]())
            ]
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        is_off, where = last_setting(self._files(cwd), ["disableAllHooks"], False)
        return [f"{where} sets disableAllHooks: remove it"] if is_off else []

    def _files(self, cwd: Path) -> list[SettingsFile]:
        """Its workspace is the working folder alone."""
        return [self.hooks_file(None)] + ([self.hooks_file(cwd)] if project_folder(cwd) else [])


def _home() -> Path:
    return absolute(os.environ.get("QWEN_HOME") or "~/.qwen")


def _by_either_name(entry: Entry) -> set[str]:
    name = listed_name(entry).lower()
    return {name, name.rpartition(":")[2]}
