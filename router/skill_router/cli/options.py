"""The options that say which skills a command works on, and the router that they describe."""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace, _ArgumentGroup
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from skill_router.api.router import Router
from skill_router.cli.terminal import counted, say, show_progress
from skill_router.configuration.config import LESSONS_FILE, Config, LessonsFile, read_config, user_config_file
from skill_router.configuration.locations import Locations
from skill_router.index.store import is_unsaved
from skill_router.library.library import Library
from skill_router.library.roots import STARTER, absolute, usual_roots
from skill_router.system.storage import digest
from skill_router.values.decision import Sensitivity
from skill_router.values.errors import Diagnostic, RouterError
from skill_router.values.skill import Skill


def add_library_options(parser: ArgumentParser, *, model: bool = True) -> None:
    group = parser.add_argument_group("which skills")
    group.add_argument(
        "--skills",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="folders, skill files or manifests (default: the usual folders)",
    )
    group.add_argument("--builtin", action="store_true", help="add the built-in skills")
    group.add_argument("--config", metavar="FILE", help="a config file, in place of the usual ones")
    group.add_argument("--diagnostics", action="store_true", help="list what was skipped or repaired")
    if model:
        group.add_argument(
            "--model", metavar="NAME_OR_FOLDER", help="multilingual, or any sentence-transformers model"
        )


def add_routing_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how to choose")
    add_sensitivity_option(group)
    group.add_argument("--lessons", metavar="FILE", help="a lessons file, in place of your own")


def add_sensitivity_option(group: _ArgumentGroup) -> None:
    about = "how readily to select a skill (default: the config's, or balanced)"
    group.add_argument("--sensitivity", choices=get_args(Sensitivity), help=about)


def lessons_files_of(arguments: Namespace) -> list[Path]:
    """The user's lessons files for these options. The last one takes new lessons.

    Lessons about anything but whole usual folders get a file of their own, or they would change the hook.
    """
    if named := getattr(arguments, "lessons", None):
        return [absolute(named)]
    own = user_config_file().with_name(LESSONS_FILE)
    if arguments.config and (beside := absolute(arguments.config).with_name(LESSONS_FILE)) != own:
        return [beside]
    paths = sorted({os.path.realpath(absolute(path)) for path in arguments.skills or ()})
    if {os.path.realpath(root.path) for root in usual_roots(Path.home())}.issuperset(paths):
        return [own]
    return [own, own.parent / "lessons" / f"{digest(*paths)}.jsonl"]


def lessons_file_of(arguments: Namespace) -> Path:
    return lessons_files_of(arguments)[-1]


def locations_of(arguments: Namespace) -> Locations:
    if arguments.skills:
        return Locations.named(arguments.skills, arguments.config, arguments.builtin)
    usual = Locations.discovered(builtin=arguments.builtin)
    if arguments.config is None:
        return usual
    return replace(usual, read_config=partial(read_config, absolute(arguments.config)))


def open_router(arguments: Namespace) -> Router:
    router = router_at(locations_of(arguments), arguments)
    if (named := getattr(arguments, "lessons", None)) and not absolute(named).exists():
        say(f"{named} does not exist, so it gives no lessons yet")
    _report(router.skills, router.diagnostics, arguments)
    return router


def router_at(locations: Locations, arguments: Namespace) -> Router:
    own_lessons = tuple(map(LessonsFile, lessons_files_of(arguments)))

    def config_with_lessons() -> Config:
        config = locations.read_config()
        return replace(config, lessons=(*own_lessons, *(file for file in config.lessons if file.project)))

    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    logging.disable(logging.WARNING)  # the model libraries log what our one line will say
    try:
        return Router(
            replace(locations, read_config=config_with_lessons),
            model=arguments.model,
            sensitivity=getattr(arguments, "sensitivity", None),
            progress=show_progress,
        )
    finally:
        logging.disable(logging.NOTSET)


def open_library(arguments: Namespace) -> tuple[Config, Library]:
    """For commands that do not route, and so need not wait for a model or an index."""
    config, scan = locations_of(arguments).read()
    library = Library(scan, overrides=config.overrides)
    _report(library.skills.values(), (*config.diagnostics, *library.diagnostics), arguments)
    return config, library


def _report(skills: Collection[Skill], diagnostics: Sequence[Diagnostic], arguments: Namespace) -> None:
    notes = []
    for note in diagnostics:
        if note.file == str(STARTER.path):
            say(f"{note.cause}: {note.fix}")
        elif is_unsaved(note):
            say(f"{note.file}: {note.cause}: {note.fix}")
        elif arguments.diagnostics:
            say(note)
        else:
            notes.append(note)
    if not skills:
        where = ", ".join(arguments.skills or ["the usual folders"])
        skipped = next((note for note in notes if note.kind == "skipped"), None)
        why = f"{skipped.file}: {skipped.cause}: {skipped.fix}" if skipped else "a skill is NAME/SKILL.md"
        raise RouterError(f"no skills found in {where}: {why}")
    if notes:
        kinds = Counter(note.kind for note in notes)
        summary = ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items()))
        say(f"{counted(len(notes), 'note')} on loading ({summary}): add --diagnostics to see why")
