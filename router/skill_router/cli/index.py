"""`skill-router index`: do the slow work now, so that the first message need not wait for it."""

from argparse import ArgumentParser, Namespace

from skill_router.cli.options import add_library_options, open_router
from skill_router.cli.terminal import counted
from skill_router.index.store import is_unsaved


def add_arguments(parser: ArgumentParser) -> None:
    add_library_options(parser)


def run(arguments: Namespace) -> int:
    router = open_router(arguments)
    if any(map(is_unsaved, router.diagnostics)):  # already reported, as other commands go on without it
        return 2
    print(f"{counted(len(router.skills), 'skill')} ready.")
    return 0
