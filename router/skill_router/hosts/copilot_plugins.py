"""Which of Copilot CLI's plugins are on, and where each keeps its skills and commands."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.survey import Layer, Survey, declared_paths
from skill_router.library.roots import Root, absolute

MANIFEST_FOLDERS = (".plugin", "", ".github/plugin", ".claude-plugin")


def plugin_roots(survey: Survey, home: Path, layers: list[Layer]) -> Iterator[Root]:
    trusted = [layer for layer in layers if layer.trusted]
    enabled: dict[str, Any] = {}
    folders: dict[str, Path] = {}
    record = survey.read(SettingsFile(home / "config.json", comments=True))
    for plugin in dig(record, ["installedPlugins"], list[Any]()):
        if folder := dig(plugin, ["cache_path"], ""):
            name, marketplace = dig(plugin, ["name"], folder), dig(plugin, ["marketplace"], "")
            key = f"{name}@{marketplace}" if marketplace else name
            folders[key], enabled[key] = Path(folder), plugin.get("enabled")
    for layer in trusted:
        enabled |= dig(layer.values, ["enabledPlugins"], dict[str, Any]())
        folders |= _local_plugins(survey, layer)
    for key, path in folders.items():
        if enabled.get(key):
            yield from _roots(survey, path)


def _local_plugins(survey: Survey, layer: Layer) -> Iterator[tuple[str, Path]]:
    """A marketplace that is a folder is read in place, so its plugins have no record of an install."""
    for marketplace, about in dig(layer.values, ["extraKnownMarketplaces"], dict[str, Any]()).items():
        if dig(about, ["source", "source"], "") == "directory" and (
            path := dig(about, ["source", "path"], "")
        ):
            for entry in dig(_manifest(survey, absolute(path), "marketplace.json"), ["plugins"], list[Any]()):
                if source := dig(entry, ["source"], ""):
                    yield f"{entry.get('name')}@{marketplace}", absolute(source, absolute(path))


def _roots(survey: Survey, plugin: Path) -> Iterator[Root]:
    """What the manifest declares replaces the usual folder."""
    manifest = _manifest(survey, plugin, "plugin.json")
    for path in declared_paths(manifest.get("commands", "commands"), plugin):
        yield Root(path, of_commands=True)
    usual = plugin / "skills"
    is_one_skill = not usual.exists() and (plugin / "SKILL.md").exists()
    for path in declared_paths(manifest.get("skills"), plugin) or [plugin if is_one_skill else usual]:
        yield Root(file, default_name=path.name) if (file := path / "SKILL.md").exists() else Root(path)


def _manifest(survey: Survey, folder: Path, name: str) -> dict[str, Any]:
    files = (SettingsFile(folder / place / name) for place in MANIFEST_FOLDERS)
    return next(filter(None, map(survey.read, files)), {})
