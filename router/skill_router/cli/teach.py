"""`skill-router teach`: add a lesson to the lessons file. It needs neither the model nor the index."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from skill_router.cases.lessons import Lesson, add_lessons, is_in_config_folder
from skill_router.cli.lessons import add_file_options, chosen_file, describe_lesson
from skill_router.cli.log import how_to_turn_on
from skill_router.cli.options import locations_of
from skill_router.cli.route import read_stdin
from skill_router.cli.terminal import one_line, say
from skill_router.configuration.config import LessonsFile
from skill_router.configuration.locations import Locations
from skill_router.hook.decision_log import LoggedDecision
from skill_router.hook.skills import locations_for
from skill_router.hosts.known import HOSTS
from skill_router.library.library import Library
from skill_router.library.trust import may_change
from skill_router.resident.control import recent_decisions
from skill_router.system.storage import may_store_prompt, project_of
from skill_router.values.errors import RouterError


def add_arguments(parser: ArgumentParser) -> None:
    about = parser.add_mutually_exclusive_group(required=True)
    about.add_argument("message", nargs="?", metavar="MESSAGE", help="what you typed, or - for stdin")
    about.add_argument(
        "--last",
        action="store_true",
        help="the prompt that the hook saw last; for a project's file, in that project",
    )
    answer = parser.add_argument_group("what it should get")
    wanted = answer.add_mutually_exclusive_group()
    wanted.add_argument("--use", nargs="+", action="extend", metavar="ID", help="these skills, and no other")
    wanted.add_argument("--none", dest="use", action="store_const", const=[], help="no skill")
    answer.add_argument(
        "--not", dest="forbidden", nargs="+", action="extend", default=[], metavar="ID", help="not these"
    )
    add_file_options(parser)


def run(arguments: Namespace) -> int:
    if arguments.use is None and not arguments.forbidden:
        raise RouterError("say what the message should get: add --use ID, --not ID or --none")
    file = chosen_file(arguments)
    if arguments.last:
        last = _last_decision(file)
        message, candidates = last["query"], iter([locations_for(HOSTS[last["host"]], Path(last["cwd"]))])
    else:
        message, candidates = (
            read_stdin() if arguments.message == "-" else arguments.message,
            _candidate_locations(arguments),
        )
    library = _library_with([*(arguments.use or ()), *arguments.forbidden], candidates)
    lesson = Lesson.checked(message, arguments.use, arguments.forbidden, library)
    for id in (*(lesson.relevant or ()), *lesson.forbidden):
        if not may_change(library.skills[id], by_trusted=not file.project):
            raise RouterError(f"a project cannot teach {id!r}, which is not its own skill: drop --project")
    add_lessons(file, [lesson])
    print(one_line(f"Taught {describe_lesson(lesson)}"))
    print(one_line(f"Saved in {file.path}"), flush=True)
    for caveat in _caveats(lesson, library):
        say(caveat)
    return 0


def _last_decision(file: LessonsFile) -> LoggedDecision:
    """The newest decision whose prompt may be saved in this file."""
    project = None if is_in_config_folder(file) else file.project or project_of(file.path.parent)
    for entry in reversed(recent_decisions()):
        if may_store_prompt(entry["cwd"], project):
            return entry
    raise RouterError(
        f"the hook remembers no prompt{f' in {project}' if project else ''}, as its resident process has "
        f"ended or had none: give the message, or for next time {how_to_turn_on()}"
    )


def _candidate_locations(arguments: Namespace) -> Iterator[Locations]:
    """Where to look up ids. Some skills, such as a plugin's, are known only to one host."""
    yield locations_of(arguments)
    if not arguments.skills:
        yield from (locations_for(host, Path.cwd()) for host in HOSTS.values())


def _library_with(names: Sequence[str], candidates: Iterator[Locations]) -> Library:
    """The first library that has all these skills, or else the first, whose error names the missing one."""
    libraries = (Library(scan, overrides=config.overrides) for config, scan in (p.read() for p in candidates))
    first = next(libraries)
    return next((each for each in chain([first], libraries) if all(map(each.find, names))), first)


def _caveats(lesson: Lesson, library: Library) -> Iterator[str]:
    for skill in (library.skills[id] for id in lesson.relevant or ()):
        if not skill.active:
            yield f"{skill.id} is inactive, so the lesson cannot select it until you turn it on"
        elif skill.manual_only:
            yield f"{skill.id} is manual only, so no lesson selects it: mention it as @{skill.id}"
    for skill in (library.skills[id] for id in lesson.forbidden):
        if skill.always:
            yield f"{skill.id} is always on, which no lesson changes: set pin = false for it in your config"
