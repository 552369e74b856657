"""`skill-router install`: register the hook, and do the slow work now."""

import difflib
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skill_router.cli.terminal import counted, printable, say, show_progress
from skill_router.configuration.config import user_config_file
from skill_router.hook import background, state
from skill_router.hook.counting import count_past_sessions
from skill_router.hook.skills import locations_for, prepare
from skill_router.hook.usage import LOADS, UsageFile
from skill_router.hosts import deadline
from skill_router.hosts.host import Host
from skill_router.hosts.known import HOSTS
from skill_router.hosts.settings.registration import Registration
from skill_router.library.roots import project_folder
from skill_router.values.errors import RouterError


def add_arguments(parser: ArgumentParser) -> None:
    add_settings_options(parser)
    parser.add_argument(
        "--shrink-listing",
        action="store_true",
        help="also shrink the host's list of skills: the model then sees little but the router's picks",
    )
    parser.add_argument(
        "--deadline",
        type=deadline.seconds,
        metavar="SECONDS",
        help=f"the longest that a prompt waits, up to 600 (default: {deadline.DEFAULT_SECONDS:g})",
    )


def add_settings_options(parser: ArgumentParser) -> None:
    parser.add_argument("host", choices=HOSTS)
    parser.add_argument("--project", action="store_true", help="this folder's settings, not the user's")
    parser.add_argument("--dry-run", action="store_true", help="show the changes, and make none")


def run(arguments: Namespace) -> int:
    registration = _planned(arguments)  # a refusal should not wait for the download
    host = HOSTS[arguments.host]
    if not arguments.dry_run:
        router = prepare(locations_for(host, Path.cwd()), show_progress)
        background.clear_attempts()
        for note in (state.failed(host.name), state.failed(None)):
            note.clear()
        count = sum(skill.active for skill in router.skills)
        print(f"{counted(count, 'skill')} of {host.title} ready.")
        if not count or router.diagnostics:
            say(f"skill-router doctor {host.name} says {'what was left out' if count else 'where they go'}")
        registration = _planned(arguments)  # the host may have saved its settings meanwhile
    if not registration.changes:
        print(printable(f"The hook is already in {registration.file.path}."))
    elif apply(registration, arguments.dry_run):
        print(host.after_install)
    if not arguments.dry_run and router.snapshot.config.learn:
        _start_counts(host)
    if arguments.shrink_listing:
        say(
            f"warning: with its listing shrunk, the model in {host.title} sees little of your skills but "
            "what the router sends, so it will seldom use one that the router misses unless you name it"
        )
    return 0


def open_registration(arguments: Namespace) -> Registration:
    if arguments.project and not project_folder(Path.cwd()):
        raise RouterError("the home folder is not a project: leave out --project, or go to the project")
    return HOSTS[arguments.host].registration(Path.cwd() if arguments.project else None)


def apply(registration: Registration, dry_run: bool) -> bool:
    """Save the changes or show them, and say whether they were saved."""
    for draft in registration.changes:
        path = str(draft.file.path)
        if dry_run:
            before, after = draft.original.splitlines(), draft.text.splitlines()
            print(printable("\n".join(difflib.unified_diff(before, after, path, path, lineterm=""))))
        else:
            draft.save()
            print(printable(f"Changed {path}."))
    return not dry_run


def _start_counts(host: Host) -> None:
    def progress(done: int, total: int) -> None:
        if sys.stderr.isatty():
            show_progress(done, total, "reading past sessions")

    file = UsageFile()
    try:
        counts = count_past_sessions(host, file, progress)
    except (OSError, RouterError) as error:  # the hook works without them
        say(f"past sessions were not counted: {error}")
        return
    if counts:
        used = counted(len({key for kind in LOADS for key in counts[kind]}), "skill")
        sessions = counted(counts["sessions"].total(), "past session")
        print(f"Read the transcripts of {sessions}, and counted the use of {used}.")
    print(
        printable(f"The hook learns which skills you use. It keeps ids and counts, no text, in {file.path}.")
    )
    print(printable(f"To stop that, put learn = false at the top of {user_config_file()}."))


def _planned(arguments: Namespace) -> Registration:
    registration = open_registration(arguments)
    registration.add(arguments.deadline, arguments.shrink_listing)
    return registration
