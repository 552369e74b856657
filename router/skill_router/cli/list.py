"""`skill-router list`: every skill, one a line."""

import json
import shutil
import sys
from argparse import ArgumentParser, Namespace

from skill_router.cli.options import add_library_options, open_library
from skill_router.cli.show import metadata_of
from skill_router.cli.terminal import print_table
from skill_router.values.skill import Skill


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print all metadata as JSON")
    add_library_options(parser, model=False)


def run(arguments: Namespace) -> int:
    _, library = open_library(arguments)
    skills = library.skills.values()
    if arguments.json:
        print(json.dumps([metadata_of(skill) for skill in skills], indent=2))
    else:
        rows = [(skill.id, skill.scope, _selection_mode(skill), skill.description) for skill in skills]
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        print_table([("SKILL", "SCOPE", "USE", "DESCRIPTION"), *rows], width)
    return 0


def _selection_mode(skill: Skill) -> str:
    if not skill.active:
        return "inactive"
    if skill.manual_only:
        return "manual"
    return "always" if skill.always else "pattern" if skill.has_patterns else "auto"
