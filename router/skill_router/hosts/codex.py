"""Codex CLI."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cmp_to_key, partial
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.host import Event
from skill_router.hosts.settings.files import SettingsFile, dig, system_folder
from skill_router.hosts.standard_hooks import Setting, StandardHost
from skill_router.hosts.survey import Layer, Survey, declared_paths, layer_that_sets
from skill_router.hosts.switches import Switch, by_enclosing_folder, by_name, by_real_path
from skill_router.hosts.transcripts.codex import without_skill_links
from skill_router.library.roots import Root, absolute, project_folders

TRUST = 'start codex, and trust it when asked under "Hooks need review"'
MANAGED = system_folder(linux="/etc/codex", macos="/etc/codex", windows="%ProgramData%/OpenAI/Codex")

_SEMANTIC_VERSION = re.compile(r"(\d+\.\d+\.\d+)(?:-([\w.-]+))?(?:\+[\w.-]+)?", re.ASCII)


class Codex(StandardHost):
    name = "codex"
    title = "Codex"
    # Its SessionStart for a compaction waits for the next prompt, and is lost if Codex exits first.
    compaction_events: ClassVar = {"PostCompact": {}}
    typed_skill = re.compile(r"\$([\w-]+(?::[\w-]+)?)")
    after_install = f"Codex skips a new or changed hook until you trust it: {TRUST}."

    def read_event(self, values: dict[str, Any]) -> Event:
        event = super().read_event(values)
        return replace(event, prompt=without_skill_links(event.prompt))

    def hooks_file(self, project: Path | None) -> SettingsFile:
        return _file("hooks.json", project)

    def small_listing(self, project: Path | None) -> Setting:
        return Setting(_file("config.toml", project), ("skills", "max_context_tokens"), 1)

    def survey(self, cwd: Path) -> Survey:
        survey, folders, file = Survey(loads_by=None), project_folders(cwd), _file("config.toml")
        layers, own = survey.layers(_config_files(file)), home_folder() / "skills"
        config = next(layer.values for layer in layers if layer.file == file)
        survey.roots += _enabled_plugins(survey, layers)
        survey.roots += map(Root, (own / ".system", MANAGED / "skills", own, absolute("~/.agents/skills")))
        survey.roots += [
            Root(folder / name / "skills", "project", project=folders[0])
            for folder in folders
            for name in (".codex", ".agents")
        ]
        # Codex takes these rules from the user's file alone, and ignores those of an administrator.
        for rule in dig(config, ["skills", "config"], list[Any]()):
            switch = partial(Switch, file=str(file.path), trusted=True, is_on=dig(rule, ["enabled"], True))
            if path := dig(rule, ["path"], ""):
                survey.switches.append(switch(by_real_path, os.path.realpath(absolute(path, home_folder()))))
            elif name := dig(rule, ["name"], ""):
                survey.switches.append(switch(by_name, name))
        if off := layer_that_sets(layers, ["skills", "bundled", "enabled"], False):
            survey.switches.append(
                Switch(by_enclosing_folder, str(own / ".system"), str(off.file.path), True)
            )
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        configs = [_file("config.toml", project) for project in (None, *project_folders(cwd))]
        layers = Survey().layers(_config_files(*configs))
        for key in ("hooks", "codex_hooks"):  # its present name, and its former one
            if layer := layer_that_sets(layers, ["features", key], False):
                return [f"{layer.file.path} sets features.{key} to false: remove it"]
            if layer_that_sets(layers, ["features", key], True):
                break
        if layer := layer_that_sets(layers[-1:], ["allow_managed_hooks_only"], True):
            return [f"{layer.file.path} sets allow_managed_hooks_only: remove it"]
        # Codex stores a hash of each hook that it trusts. We can check only that there is one.
        ending = f":user_prompt_submit:{place[0]}:{place[1]}"
        for key, state in dig(Survey().read(configs[0]), ["hooks", "state"], dict[str, Any]()).items():
            if key.endswith(ending) and Path(key.removesuffix(ending)).resolve() == file.path.resolve():
                return (
                    [] if dig(state, ["enabled"], True) else ["it is turned off in Codex: see /hooks there"]
                )
        return [f"Codex does not trust the hook yet: {TRUST}"]


def home_folder() -> Path:
    return absolute(os.environ.get("CODEX_HOME") or "~/.codex")


def _file(name: str, project: Path | None = None) -> SettingsFile:
    return SettingsFile((project / ".codex" if project else home_folder()) / name, project)


def _config_files(*own: SettingsFile) -> list[SettingsFile]:
    """An administrator's defaults come before the user's files, and what they enforce comes after."""
    enforced = (SettingsFile(MANAGED / name) for name in ("managed_config.toml", "requirements.toml"))
    return [SettingsFile(MANAGED / "config.toml"), *own, *enforced]


def _enabled_plugins(survey: Survey, layers: list[Layer]) -> Iterator[Root]:
    if layer_that_sets(layers, ["features", "plugins"], False):
        return
    configs = layers[:-1]  # a plugin that only the requirements name is not installed
    for key in {key: None for layer in configs for key in dig(layer.values, ["plugins"], dict[str, Any]())}:
        if not layer_that_sets(layers, ["plugins", key, "enabled"], False):
            yield from _plugin_roots(survey, key)


def _plugin_roots(survey: Survey, key: str) -> list[Root]:
    name, _, marketplace = key.partition("@")
    cache = home_folder() / "plugins" / "cache" / marketplace / name
    if not (versions := sorted(folder.name for folder in cache.glob("[!.]*/"))):
        return []
    plugin = cache / ("local" if "local" in versions else max(versions, key=cmp_to_key(_compare_versions)))
    files = (SettingsFile(plugin / folder / "plugin.json") for folder in (".codex-plugin", ".claude-plugin"))
    manifest: dict[str, Any] = next(filter(None, map(survey.read, files)), {})
    paths = declared_paths(manifest.get("skills"), plugin) or [plugin / "skills"]
    return [Root(path, namespace=dig(manifest, ["name"], name)) for path in paths]


def _compare_versions(one: str, other: str) -> int:
    """As semantic versions if both are, else as text."""
    ranks = _rank(one), _rank(other)
    first, second = ranks if all(ranks) else ([one], [other])
    return (first > second) - (first < second)


def _rank(version: str) -> list[Any]:
    if not (match := _SEMANTIC_VERSION.fullmatch(version)):
        return []
    labels = [(0, int(label)) if label.isdigit() else (1, label) for label in (match[2] or "").split(".")]
    return [[int(number) for number in match[1].split(".")], not match[2], labels]
