"""Codex CLI."""

import os
import re
from pathlib import Path
from typing import Any, ClassVar

from skill_router.hosts.host import Survey, declared_paths
from skill_router.hosts.settings import SettingsFile, dig
from skill_router.hosts.standard_hooks import Setting, StandardHost
from skill_router.library.roots import Root, absolute, project_folders

TRUST = 'start codex, and trust it when asked under "Hooks need review"'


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
        survey, folders, file = Survey(), project_folders(cwd), _file("config.toml")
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
            if dig(rule, ["enabled"], True):
                continue
            if path := dig(rule, ["path"], ""):
                survey.off_by_path.add(os.path.realpath(absolute(path, _home())))
            elif name := dig(rule, ["name"], ""):
                survey.turn_off(name, file)
        return survey

    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        config_file = _file("config.toml")
        config = Survey().read(config_file)
        if not dig(config, ["features", "hooks"], True):
            return [f"{config_file.path} sets features.hooks to false: remove it"]
        # Whether the hash under that key is still ours, only Codex can tell.
        ending, keys = (
            f":user_prompt_submit:{place[0]}:{place[1]}",
            dig(config, ["hooks", "state"], dict[str, Any]()),
        )
        reviewed = (key.removesuffix(ending) for key in keys if key.endswith(ending))
        if file.path.resolve() not in (Path(path).resolve() for path in reviewed):
            return [f"Codex does not trust the hook yet: {TRUST}"]
        return []


def _home() -> Path:
    return absolute(os.environ.get("CODEX_HOME") or "~/.codex")


def _file(name: str, project: Path | None = None) -> SettingsFile:
    return SettingsFile((project / ".codex" if project else _home()) / name, project)


def _plugin_roots(survey: Survey, key: str) -> list[Root]:
    name, _, marketplace = key.partition("@")
    versions = (_home() / "plugins" / "cache" / marketplace / name).glob("[!.]*/")
    if not (plugin := max(versions, key=lambda folder: folder.stat().st_mtime, default=None)):
        return []
    files = (SettingsFile(plugin / folder / "plugin.json") for folder in (".codex-plugin", ".claude-plugin"))
    manifest: dict[str, Any] = next(filter(None, map(survey.read, files)), {})
    paths = declared_paths(manifest.get("skills"), plugin) or [plugin / "skills"]
    return [Root(path, namespace=dig(manifest, ["name"], name)) for path in paths]
