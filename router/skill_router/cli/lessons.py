"""`skill-router lessons`: list a lessons file, or remove lessons from it."""

import json
from argparse import ArgumentParser, Namespace

from skill_router.cases.lessons import Lesson, LessonsText, effective_lessons, remove_lessons
from skill_router.cli.options import add_library_options, lessons_file_of, lessons_files_of, locations_of
from skill_router.cli.terminal import counted, excerpt, one_line, print_table, say
from skill_router.configuration.config import LessonsFile
from skill_router.library.library import Library
from skill_router.values.errors import Diagnostic, RouterError


def add_arguments(parser: ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--remove", nargs="+", type=int, default=[], metavar="LINE", help="remove the lessons on these lines"
    )
    action.add_argument("--json", action="store_true", help="print them whole, as JSON")
    add_file_options(parser)


def add_file_options(parser: ArgumentParser) -> None:
    file = parser.add_argument_group("which lessons (default: your own)").add_mutually_exclusive_group()
    file.add_argument("--project", action="store_true", help="the project's, which touch only its own skills")
    file.add_argument("--lessons", metavar="FILE", help="those in this file")
    add_library_options(parser, model=False)


def chosen_file(arguments: Namespace) -> LessonsFile:
    if not arguments.project:
        return LessonsFile(lessons_file_of(arguments))
    for file in locations_of(arguments).read_config().lessons:
        if file.project:
            return file
    raise RouterError("--project needs a project: run it in one's folder, without --skills and --config")


def run(arguments: Namespace) -> int:
    file = chosen_file(arguments)
    if arguments.remove:
        for lesson in remove_lessons(file, arguments.remove):
            print(one_line(f"Removed {describe_lesson(lesson)}"))
        return 0

    diagnostics: list[Diagnostic] = []
    lessons = LessonsText.read(file).lessons(diagnostics)
    if arguments.json:
        print(json.dumps([{"line": each.line} | json.loads(each.to_json()) for each in lessons], indent=2))
    else:
        if lessons:
            rows = [(str(each.line), _labels(each), excerpt(each.query)) for each in lessons]
            print_table([("LINE", "LESSON", "MESSAGE"), *rows])
            print()
        print(one_line(f"{counted(len(lessons), 'lesson')} in {file.path}"), flush=True)
        for other in lessons_files_of(arguments)[:-1]:
            if count := len(LessonsText.read(LessonsFile(other)).lessons([])):
                print(one_line(f"Also in force: {counted(count, 'lesson')} in {other}"), flush=True)
    config, scan = locations_of(arguments).read()
    effective_lessons(lessons, Library(scan, overrides=config.overrides), diagnostics)
    for note in diagnostics:
        say(f"{note.cause}: {note.fix}")
    return 0


def describe_lesson(lesson: Lesson) -> str:
    return f'"{excerpt(lesson.query)}": {_labels(lesson)}'


def _labels(lesson: Lesson) -> str:
    if lesson.relevant == ():
        return "no skill"
    parts = {"use": lesson.relevant, "not": lesson.forbidden}
    return "; ".join(f"{word} {', '.join(ids)}" for word, ids in parts.items() if ids)
