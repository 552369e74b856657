"""Claude Code."""

import os
import re
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.host import Survey, declared_paths
from skill_router.hosts.settings import SettingsFile, dig
from skill_router.hosts.standard_hooks import Setting, StandardHost
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.values.errors import Diagnostic
from skill_router.values.skill import Skill

FOLDERS = ("commands", "skills")  # it lists commands among its skills


class Claude(StandardHost):
    name = "claude"
    title = "Claude Code"
    compaction_events: ClassVar = {"SessionStart": {"matcher": "compact"}}
    shell_on_windows = "bash"
    how_to_load = "A skill is loaded with the Skill tool, or else by reading its file."
    typed_skill = re.compile(r"\A/(\S+)")

    def hooks_file(self, project: Path | None) -> SettingsFile:
        if project:  # not the file that a team shares, as the command holds a path on this machine
            return SettingsFile(project / ".claude" / "settings.local.json", project)
        return SettingsFile(_home() / "settings.json")

    def small_listing(self, project: Path | None) -> Setting:
        return Setting(self.hooks_file(project), ("skillListingBudgetFraction",), 0.001)

    def name_of(self, skill: Skill) -> str:
        return skill.id

    def survey(self, cwd: Path) -> Survey:
        survey, folders = Survey(), project_folders(cwd)
        settings = {file: survey.read(file) for file in self._settings_files(cwd)}
        for key, install in _enabled_plugins(survey, settings, folders).items():
            survey.roots += _plugin_roots(survey, key, install)
        survey.roots += [Root(_home() / name) for name in FOLDERS]
        survey.roots += [
            Root(folder / ".claude" / name, "project", project=folders[0])
            for folder in folders
            for name in FOLDERS
        ]
        states = {  # one project file can undo another's opt-out, but not the user's
            (name, file.project): (state, file)
            for file, values in settings.items()
            for name, state in dig(values, ["skillOverrides"], dict[str, Any]()).items()
        }
        for (name, _), (state, file) in states.items():
            if state in ("off", "user-invocable-only"):
                survey.turn_off(name, file)
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        for other in reversed(self._settings_files(cwd)):
            if (off := Survey().read(other).get("disableAllHooks")) is not None:
                return [f"{other.path} sets disableAllHooks: remove it"] if off else []
        return []

    def _settings_files(self, cwd: Path) -> list[SettingsFile]:
        folders = project_folders(cwd)
        return [self.hooks_file(None)] + [
            SettingsFile(folder / ".claude" / name, folders[0])
            for folder in folders
            for name in ("settings.json", "settings.local.json")
        ]


def _home() -> Path:
    return absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def _enabled_plugins(
    survey: Survey, settings: dict[SettingsFile, dict[str, Any]], folders: list[Path]
) -> dict[str, dict[str, Any]]:
    """Old versions linger in the plugin cache, so only the record says what is installed."""
    record = survey.read(SettingsFile(_home() / "plugins" / "installed_plugins.json"))
    enabled = {}
    for key in dig(record, ["plugins"], dict[str, Any]()):
        installs = dig(record, ["plugins", key], list[Any]())
        places = {dig(install, ["projectPath"], ""): install for install in installs}
        here = [install for place, install in places.items() if place and Path(place).resolve() in folders]
        if not (install := here[-1] if here else places.get("")):
            continue
        is_on = False
        for file, values in settings.items():
            wanted = dig(values, ["enabledPlugins", key], is_on)
            if here or not file.project:
                is_on = wanted
            elif wanted != is_on:
                cause = f"a project cannot switch the plugin {key}, which was not installed for it"
                fix = "switch it in your user settings, or install it for the project"
                survey.diagnostics.append(Diagnostic("ignored", str(file.path), cause, fix))
        if is_on and dig(install, ["installPath"], ""):
            enabled[key] = install
    return enabled


def _plugin_roots(survey: Survey, key: str, install: dict[str, Any]) -> list[Root]:
    plugin = Path(install["installPath"])
    manifest = survey.read(SettingsFile(plugin / ".claude-plugin" / "plugin.json"))
    entry = dig(install, ["entryDeclarations"], dict[str, Any]())
    paths = declared_paths(entry.get("skills"), plugin)
    # Plugins that share their marketplace's folder each have only the skills that they list.
    if not paths or Path(dig(entry, ["relativeSource"], "elsewhere")) != Path():
        paths += [plugin / name for name in FOLDERS] + declared_paths(manifest.get("skills"), plugin)
    namespace = dig(manifest, ["name"], key.partition("@")[0])
    return [Root(path, namespace=namespace) for path in paths]
