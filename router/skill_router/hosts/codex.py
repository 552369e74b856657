"""Codex CLI."""

import os
import re
from functools import cmp_to_key, partial
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.host import Survey, declared_paths, last_setting
from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.standard_hooks import Setting, StandardHost
from skill_router.hosts.switches import Switch, by_name, by_real_path
from skill_router.library.roots import Root, absolute, project_folders

TRUST = 'start codex, and trust it when asked under "Hooks need review"'
MANAGED = Path("/etc/codex")

_SEMANTIC_VERSION = re.compile(r"(\d+\.\d+\.\d+)(?:-([\w.-]+))?(?:\+[\w.-]+)?", re.ASCII)


class Codex(StandardHost):
    name = "codex"
    title = "Codex"
    # Its SessionStart for a compaction waits for the next prompt, and is lost if Codex exits first.
    compaction_events: ClassVar = {"PostCompact": {}}
    typed_skill = re.compile(r"\$([\w-]+(?::[\w-]+)?)")
    after_install = f"Codex skips a new or changed hook until you trust it: {TRUST}."

    def hooks_file(self, project: Path | None) -> SettingsFile:
        return _file("hooks.json", project)

    def small_listing(self, project: Path | None) -> Setting:
        return Setting(_file("config.toml", project), ("skills", "max_context_tokens"), 1)

    def survey(self, cwd: Path) -> Survey:
        survey, folders, file = Survey(loads_by=None), project_folders(cwd), _file("config.toml")
        config = survey.read(file)
        for key in dig(config, ["plugins"], dict[str, Any]()):
            if dig(config, ["plugins", key, "enabled"], True):
                survey.roots += _plugin_roots(survey, key)
        own = _home() / "skills"
        survey.roots += [Root(own / ".system"), Root(own), Root(absolute("~/.agents/skills"))]
        survey.roots += [
            Root(folder / name / "skills", "project", project=folders[0])
            for folder in folders
            for name in (".codex", ".agents")
        ]
        for rule in dig(config, ["skills", "config"], list[Any]()):
            switch = partial(Switch, file=str(file.path), trusted=True, is_on=dig(rule, ["enabled"], True))
            if path := dig(rule, ["path"], ""):
                survey.switches.append(switch(by_real_path, os.path.realpath(absolute(path, _home()))))
            elif name := dig(rule, ["name"], ""):
                survey.switches.append(switch(by_name, name))
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        configs = [_file("config.toml", project) for project in (None, *project_folders(cwd))]
        for key in ("hooks", "codex_hooks"):  # its present name, and its former one
            is_on, where = last_setting(
                [SettingsFile(MANAGED / "config.toml"), *configs], ["features", key], True
            )
            if not is_on:
                return [f"{where} sets features.{key} to false: remove it"]
            if where:
                break
        requirements = SettingsFile(MANAGED / "requirements.toml")
        if Survey().read(requirements).get("allow_managed_hooks_only"):
            return [f"{requirements.path} sets allow_managed_hooks_only: remove it"]
        # Whether the hash under that key is still ours, only Codex can tell.
        ending = f":user_prompt_submit:{place[0]}:{place[1]}"
        for key, state in dig(Survey().read(configs[0]), ["hooks", "state"], dict[str, Any]()).items():
            if key.endswith(ending) and Path(key.removesuffix(ending)).resolve() == file.path.resolve():
                return (
                    [] if dig(state, ["enabled"], True) else ["it is turned off in Codex: see /hooks there"]
                )
        return [f"Codex does not trust the hook yet: {TRUST}"]


def _home() -> Path:
    return absolute(os.environ.get("CODEX_HOME") or "~/.codex")


def _file(name: str, project: Path | None = None) -> SettingsFile:
    return SettingsFile((project / ".codex" if project else _home()) / name, project)


def _plugin_roots(survey: Survey, key: str) -> list[Root]:
    name, _, marketplace = key.partition("@")
    cache = _home() / "plugins" / "cache" / marketplace / name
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
