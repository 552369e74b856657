"""Which of Claude Code's plugins are on, and where each keeps its skills and commands."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.survey import Layer, Survey, declared_paths
from skill_router.library.roots import Root
from skill_router.values.errors import Diagnostic

Values = dict[str, Any]


def plugin_roots(survey: Survey, home: Path, layers: list[Layer], folders: list[Path]) -> Iterator[Root]:
    entries_of = cache(partial(_marketplace_entries, survey, home))
    for key, install in _enabled(survey, home, layers, folders):
        yield from _roots(survey, key, install, entries_of)


def _enabled(
    survey: Survey, home: Path, layers: list[Layer], folders: list[Path]
) -> Iterator[tuple[str, Values]]:
    """Read from the install record, because the plugin cache also holds old versions."""
    record = survey.read(SettingsFile(home / "installed_plugins.json"))
    for key in dig(record, ["plugins"], Values()):
        installs = dig(record, ["plugins", key], list[Any]())
        places = {dig(install, ["projectPath"], ""): install for install in installs}
        here = [install for place, install in places.items() if place and Path(place).resolve() in folders]
        if not (install := here[-1] if here else places.get("")):
            continue
        is_on = False
        for layer in layers:
            wanted = dig(layer.values, ["enabledPlugins", key], is_on)
            if here or layer.trusted:
                is_on = wanted
            elif wanted != is_on:
                cause = f"a project cannot switch the plugin {key}, which was not installed for it"
                fix = "switch it in your user settings, or install it for the project"
                survey.diagnostics.append(Diagnostic("ignored", str(layer.file.path), cause, fix))
        if is_on and dig(install, ["installPath"], ""):
            yield key, install


def _marketplace_entries(survey: Survey, home: Path, marketplace: str) -> dict[str, Values]:
    known = survey.read(SettingsFile(home / "known_marketplaces.json"))
    folder = Path(dig(known, [marketplace, "installLocation"], str(home / "marketplaces" / marketplace)))
    listing = survey.read(SettingsFile(folder / ".claude-plugin" / "marketplace.json"))
    entries = dig(listing, ["plugins"], list[Any]())
    return {name: entry for entry in entries if (name := dig(entry, ["name"], ""))}


def _roots(
    survey: Survey, key: str, install: Values, entries_of: Callable[[str], dict[str, Values]]
) -> Iterator[Root]:
    plugin, (name, _, marketplace) = Path(install["installPath"]), key.partition("@")
    manifest = survey.read(SettingsFile(plugin / ".claude-plugin" / "plugin.json"))
    # Older versions did not copy the marketplace's entry into the record.
    entry = dig(install, ["entryDeclarations"], Values()) or entries_of(marketplace).get(name, {})
    namespace = dig(manifest, ["name"], name)
    root = partial(Root, namespace=namespace)

    # A manifest's commands replace the usual folder, and its skills add to it.
    for declared in (manifest.get("commands", "commands"), entry.get("commands")):
        yield from (root(path, of_commands=True) for path in declared_paths(declared, plugin))
        for command, about in declared.items() if isinstance(declared, dict) else ():
            if source := dig(about, ["source"], ""):
                yield root(plugin / source, of_commands=True, default_name=command)

    paths = declared_paths(entry.get("skills"), plugin)
    # Plugins that share their marketplace's folder each have only the skills that they list.
    if not paths or Path(dig(entry, ["relativeSource"], dig(entry, ["source"], "elsewhere"))) != Path():
        paths += declared_paths(manifest.get("skills"), plugin)
        is_one_skill = not paths and not (plugin / "skills").exists() and (plugin / "SKILL.md").exists()
        paths.append(plugin if is_one_skill else plugin / "skills")
    for path in paths:
        if (file := path / "SKILL.md").exists():
            yield root(file, default_name=namespace if path == plugin else path.name)
        else:
            yield root(path)
