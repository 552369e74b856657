"""Qwen Code."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.gemini_family import enabled_extensions, settings_files
from skill_router.hosts.host import Event
from skill_router.hosts.settings.files import SettingsFile, dig, system_folder
from skill_router.hosts.standard_hooks import StandardHost
from skill_router.hosts.survey import Layer, Survey, layer_that_sets, listed_roots
from skill_router.hosts.switches import Switch, by_name, by_name_in_any_case, listed_name
from skill_router.hosts.transcripts.qwen import without_skill_body
from skill_router.library.roots import Root, absolute, project_folder
from skill_router.library.scan import Entry

MANAGED = system_folder(
    linux="/etc/qwen-code",
    macos="/Library/Application Support/QwenCode",
    windows="C:/ProgramData/qwen-code",
)

_PASTE_PLACEHOLDER = re.compile(r"\[Pasted Content \d+ chars\]")
_SKILL_RULE = re.compile(r"(?:skill|Skill|SkillTool)\s*(?:\((?:\s*skill\s*:(?P<glob>.*)|(?P<name>.*))\))?")


class Qwen(StandardHost):
    name = "qwen"
    title = "Qwen Code"
    compaction_events: ClassVar = {"PostCompact": {}}
    how_to_load = "A skill is loaded with the skill tool, or else by reading its file."
    typed_skill = re.compile(r"\A/(\S+)")

    def read_event(self, values: dict[str, Any]) -> Event:
        prompt, submitted = dig(values, ["prompt"], ""), dig(values, ["submitted_prompt"], "")
        event = super().read_event(values | {"prompt": _typed_text(prompt, submitted)})
        return replace(event, turn_id=dig(values, ["prompt_id"], ""), may_be_continuation=not submitted)

    def hooks_file(self, project: Path | None) -> SettingsFile:
        return SettingsFile(
            (project / ".qwen" if project else home_folder()) / "settings.json", project, comments=True
        )

    def survey(self, cwd: Path) -> Survey:
        survey, project = Survey(), project_folder(cwd)
        layers = self._layers(survey, cwd)
        skipped = [  # a project can skip only its own level
            level
            for layer in layers
            for level in layer.strings("skills", "disabledLevels")
            if level == "project" or layer.trusted
        ]
        if "extension" not in skipped:
            extensions = enabled_extensions(survey, home_folder() / "extensions", self.name, cwd)
            survey.roots += [Root(folder, namespace=name) for name, folder in extensions]
        if "user" not in skipped:
            for layer in layers:
                survey.roots += listed_roots(layer.strings("skills", "directories"), layer.file, cwd)
            survey.roots += [Root(absolute("~/.agents/skills")), Root(home_folder() / "skills")]
        if project and "project" not in skipped:
            survey.roots += [
                Root(cwd / each / "skills", "project", project=project) for each in (".agents", ".qwen")
            ]
        for key in ("defaultDisabled", "enabled", "disabled"):
            for layer in layers:
                switch = partial(Switch, _by_either_name, file=str(layer.file.path), trusted=layer.trusted)
                names = layer.strings("skills", key)
                survey.switches += [switch(name.strip().lower(), is_on=key == "enabled") for name in names]
        survey.switches += (switch for layer in layers for switch in _denials(layer))
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        layer = layer_that_sets(self._layers(Survey(), cwd), ["disableAllHooks"], True)
        return [f"{layer.file.path} sets disableAllHooks: remove it"] if layer else []

    def _layers(self, survey: Survey, cwd: Path) -> list[Layer]:
        return survey.layers(settings_files(self, cwd, MANAGED, "QWEN_CODE"))


def home_folder() -> Path:
    return absolute(os.environ.get("QWEN_HOME") or "~/.qwen")


def _typed_text(prompt: str, submitted: str) -> str:
    """`prompt` has pastes, files and commands expanded. `submitted` has none expanded, and may be absent."""
    words = submitted.split(maxsplit=1)
    is_command = bool(words) and words[0].startswith("/") and words[0] not in prompt
    if words and (is_command or not _PASTE_PLACEHOLDER.search(submitted)):
        return submitted
    return without_skill_body(prompt)


def _denials(layer: Layer) -> Iterator[Switch]:
    """`Skill(name)`, `Skill(skill:glob)`, or the whole tool."""
    switch = partial(Switch, file=str(layer.file.path), trusted=layer.trusted)
    for keys in (("permissions", "deny"), ("tools", "exclude"), ("tools", "disabled")):
        for text in layer.strings(*keys):
            if not (rule := _SKILL_RULE.fullmatch(text.strip()[:500])):
                continue
            if rule["name"]:
                yield switch(by_name, rule["name"])
            else:
                yield switch(by_name_in_any_case, (rule["glob"] or "*").strip().lower(), matches=fnmatchcase)


def _by_either_name(entry: Entry) -> set[str]:
    name = listed_name(entry).lower()
    return {name, name.rpartition(":")[2]}
