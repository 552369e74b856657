"""`skill-router index`: do the slow work now, so that the first message need not wait for it."""

from argparse import ArgumentParser, Namespace

from skill_router.cli.options import add_library_options, open_router
from skill_router.cli.terminal import counted
from skill_router.errors import RouterError
from skill_router.storage import cache_folder


def add_arguments(parser: ArgumentParser) -> None:
    add_library_options(parser)


def run(arguments: Namespace) -> int:
    router = open_router(arguments)
    for note in router.diagnostics:
        if note.file == str(cache_folder("index")):  # other commands can do without the cache
            raise RouterError(f"{note.file}: {note.cause}: {note.fix}")
    print(f"{counted(len(router.skills), 'skill')} ready.")
    return 0
