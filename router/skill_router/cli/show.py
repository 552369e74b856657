"""`skill-router show`: one skill as it was loaded, with its variables filled in."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import Any

from skill_router.cli.options import add_library_options, open_library
from skill_router.cli.terminal import print_table, printable
from skill_router.text.variables import Variables
from skill_router.values.skill import Skill


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the skill's id, or an alias")
    parser.add_argument("--json", action="store_true", help="print its metadata and body as JSON")
    add_library_options(parser, model=False)


def run(arguments: Namespace) -> int:
    config, library = open_library(arguments)
    skill = library.get(arguments.id.removeprefix("@"))
    body = Variables(config.variables, config.env_prefixes).fill(library.body(skill))
    metadata = metadata_of(skill)
    if arguments.json:
        print(json.dumps(metadata | {"body": body}, indent=2))
        return 0
    metadata["tools"] = tuple(tool.name for tool in skill.tools)
    unset = metadata_of(Skill("", "", name=skill.id))
    print_table([(key, _in_words(value)) for key, value in metadata.items() if value != unset[key]])
    print(f"\n{printable(body.strip())}")
    return 0


def metadata_of(skill: Skill) -> dict[str, Any]:
    metadata = asdict(skill) | {"path": skill.path and str(skill.path)}
    del metadata["body"]
    return metadata


def _in_words(value: object) -> str:
    if isinstance(value, tuple | list | dict):
        return ", ".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)
