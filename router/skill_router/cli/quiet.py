"""`skill-router quiet`: set `manual = true` for a skill in the user's config."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import tomlkit

from skill_router.cli.terminal import one_line
from skill_router.configuration.config import discover_config, user_config_file
from skill_router.configuration.locations import Locations
from skill_router.hook.skills import library_for
from skill_router.hosts.known import HOSTS
from skill_router.hosts.settings.files import Draft, SettingsFile
from skill_router.library.library import Library


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("skill", metavar="ID")
    parser.add_argument("--undo", action="store_true", help="let the router choose it again")


def run(arguments: Namespace) -> int:
    discover_config(Path.cwd())  # refuse to edit a config that has a mistake
    draft = Draft(SettingsFile(user_config_file()))
    document = tomlkit.parse(draft.text)
    tables = document.setdefault("skills", tomlkit.table(is_super_table=True))
    id = arguments.skill if arguments.skill in tables else _id_of(arguments.skill)
    if not arguments.undo:
        is_inline = isinstance(tables, tomlkit.items.InlineTable)
        tables.setdefault(id, tomlkit.inline_table() if is_inline else tomlkit.table())["manual"] = True
    elif tables.get(id, {}).get("manual"):
        del tables[id]["manual"]
        if not tables[id] and "#" not in tomlkit.dumps({id: tables[id]}):
            del tables[id]
    else:
        print(one_line(f"{id} was not quieted in {draft.file.path}."))
        return 0
    draft.text = document.as_string()
    draft.save()
    effect = "can be chosen again" if arguments.undo else f"is now sent only when you mention it as @{id}"
    print(one_line(f"{id} {effect}. Changed {draft.file.path}."))
    return 0


def _id_of(name: str) -> str:
    """A plugin's skill is known only to its host."""
    for host in HOSTS.values():
        if skill := library_for(host, Path.cwd()).find(name):
            return skill.id
    config, scan = Locations.discovered().read()
    return Library(scan, overrides=config.overrides).get(name).id
