"""Gemini CLI."""

import os
from pathlib import Path

from skill_router.hosts.gemini_family import enabled_extensions, settings_files
from skill_router.hosts.gemini_policies import policy_switches
from skill_router.hosts.settings.files import SettingsFile, system_folder
from skill_router.hosts.standard_hooks import StandardHost
from skill_router.hosts.survey import Layer, Survey, layer_that_sets
from skill_router.library.roots import Root, absolute, project_folder

FOLDERS = (".gemini/skills", ".agents/skills")
MANAGED = system_folder(
    linux="/etc/gemini-cli",
    macos="/Library/Application Support/GeminiCli",
    windows="C:/ProgramData/gemini-cli",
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
        return SettingsFile((project or home_folder()) / ".gemini" / "settings.json", project, comments=True)

    def survey(self, cwd: Path) -> Survey:
        survey, project, own = Survey(), project_folder(cwd), home_folder() / ".gemini"
        layers = self._layers(survey, cwd)
        extensions = enabled_extensions(survey, own / "extensions", self.name, cwd)
        survey.roots += [Root(folder) for _, folder in extensions]
        survey.roots += [Root(home_folder() / name) for name in FOLDERS]
        if project:
            survey.roots += [Root(cwd / name, "project", project=project) for name in FOLDERS]
        survey.switches += policy_switches(survey, layers, own, MANAGED)  # first, as these can turn one on
        for layer in layers:
            for name in layer.strings("skills", "disabled"):
                survey.turn_off(name, layer)
        trusted = [layer for layer in layers if layer.trusted]
        keys = ["skills", "enabled"]
        if off := layer_that_sets(trusted, keys, False) or layer_that_sets(layers, keys, False):
            survey.turn_off_all(off)
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        layers = self._layers(Survey(), cwd)
        if off := layer_that_sets(layers, ["hooksConfig", "enabled"], False):
            return [f"{off.file.path} sets hooksConfig.enabled to false: remove it"]
        hook = Survey().read(file)["hooks"][self.prompt_event][place[0]]["hooks"][place[1]]
        return [
            f"{layer.file.path} lists it in hooksConfig.disabled: remove it there"
            for layer in layers
            if (hook.get("name") or hook["command"]) in layer.strings("hooksConfig", "disabled")
        ]

    def _layers(self, survey: Survey, cwd: Path) -> list[Layer]:
        return survey.layers(settings_files(self, cwd, MANAGED, "GEMINI_CLI"))


def home_folder() -> Path:
    return absolute(os.environ.get("GEMINI_CLI_HOME") or "~")
