"""Lessons: labelled messages that correct a router. A file holds one per line, the newest last."""

import codecs
import json
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import islice
from typing import Self

from skill_router.configuration.config import LessonsFile, user_config_file
from skill_router.library.files import Unusable, confine, unreadable
from skill_router.library.library import Library
from skill_router.library.trust import may_change
from skill_router.system.storage import atomic_write, writing_alone
from skill_router.system.versions import version_mismatch
from skill_router.text.user_text import ends, user_text
from skill_router.values.errors import Diagnostic, RouterError

VERSION = 1
MAX_BYTES, MAX_PROJECT_BYTES = 16 << 20, 1 << 20
MAX_PROJECT_LESSONS = 1000  # unreadable lines count too; each is parsed and embedded when the project opens
MAX_QUERY_CHARACTERS = 4000  # a longer message is cut to its start and end, which routing compares

_BAD_BYTE = re.compile("[\0\udc80-\udcff]")  # as the surrogateescape handler decodes one

Names = str | Iterable[str] | None


@dataclass(frozen=True, slots=True)
class Lesson:
    query: str
    relevant: tuple[str, ...] | None  # every skill that the message needs: empty for none, None if unknown
    forbidden: tuple[str, ...] = ()
    file: LessonsFile | None = None  # None if it was taught in code, and not saved
    line: int = 0  # for an unsaved one, the last line of the user's file when it was taught

    @classmethod
    def checked(cls, message: str, relevant: Names, forbidden: Names, library: Library) -> Self:
        if not (query := query_of(message)):
            raise RouterError("the message is empty: give the words that the lesson is about")
        relevant_ids, forbidden_ids = (_ids(names or (), library) for names in (relevant, forbidden))
        if relevant is None and not forbidden_ids:
            raise RouterError("the lesson says nothing: name skills as relevant or forbidden, or none")
        if both := set(relevant_ids) & set(forbidden_ids):
            raise RouterError(f"{min(both)!r} is both relevant and forbidden: keep one")
        return cls(query, None if relevant is None else relevant_ids, forbidden_ids)

    @property
    def by_project(self) -> bool:
        return bool(self.file and self.file.project)

    def is_replaced_by(self, newer: Self) -> bool:
        is_covered = self.relevant is None and set(self.forbidden) <= set(newer.forbidden)
        return self.query == newer.query and (newer.relevant is not None or is_covered)

    def followed_by(self, newer: Self) -> Self:
        """Merge two lessons for the same message. The newer wins where they disagree."""
        relevant = newer.relevant
        if relevant is None and self.relevant is not None:
            # Forbidding the only relevant skill does not mean that the message needs none.
            left = tuple(id for id in self.relevant if id not in newer.forbidden)
            relevant = left if left or not self.relevant else None
        forbidden = dict.fromkeys(id for id in self.forbidden + newer.forbidden if id not in (relevant or ()))
        return replace(newer, relevant=relevant, forbidden=tuple(forbidden))

    def to_json(self) -> str:
        said = {"query": self.query, "relevant": self.relevant, "forbidden": self.forbidden or None}
        row = {key: value for key, value in said.items() if value is not None}
        return json.dumps(row | {"version": VERSION}, ensure_ascii=False)


def query_of(message: str) -> str:
    """The part of a message that a lesson stores."""
    text = user_text(message)
    return (
        text if len(text) <= MAX_QUERY_CHARACTERS else ends(text, MAX_QUERY_CHARACTERS - 1)
    )  # and a line break


def _ids(names: str | Iterable[str], library: Library) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(library.get(name).id for name in ([names] if isinstance(names, str) else names))
    )


@dataclass(frozen=True, slots=True)
class LessonsText:
    """The text of a lessons file. It is quick to read and compare, as lines are parsed only on demand."""

    file: LessonsFile
    text: str = ""
    problem: Diagnostic | None = None

    @classmethod
    def read(cls, file: LessonsFile) -> Self:
        try:
            return cls(file, _read_text(file))
        except Unusable as problem:
            return cls(file, problem=problem.diagnostic(file.path))

    def lessons(self, diagnostics: list[Diagnostic]) -> list[Lesson]:
        """The lessons, with skill names unresolved. A bad line is skipped and added to `diagnostics`."""
        diagnostics += [self.problem] if self.problem else []
        lessons: list[Lesson] = []
        # Not splitlines(), which would cut a query at U+2028.
        lines = ((number, line) for number, line in enumerate(self.text.split("\n"), 1) if line.strip())
        for number, line in islice(lines, MAX_PROJECT_LESSONS if self.file.project else None):
            try:
                lessons.append(replace(_parsed(line, number), file=self.file, line=number))
            except Unusable as problem:
                diagnostics.append(Diagnostic("ignored", str(self.file.path), problem.cause, problem.fix))
        if beyond := next(lines, None):
            cause = f"from line {beyond[0]} on, it holds more than {MAX_PROJECT_LESSONS:,} lessons"
            diagnostics.append(Diagnostic("ignored", str(self.file.path), cause, "remove some"))
        return lessons


@lru_cache(maxsize=4096)  # a file is read again whenever it grows by a line
def _parsed(line: str, number: int) -> Lesson:
    from skill_router.cases.rows import read_json

    if _BAD_BYTE.search(line):
        raise Unusable(f"line {number}: it is not UTF-8 text", "save it as UTF-8, or remove it")
    row = read_json(line.removeprefix("\ufeff"), number)  # concatenated files have several BOMs
    try:
        return _lesson_from_row(row)
    except Unusable as problem:
        raise Unusable(f"line {number}: {problem.cause}", problem.fix) from problem


def _lesson_from_row(row: object) -> Lesson:
    from skill_router.cases.case import labelled_case

    if isinstance(row, dict) and (cause := version_mismatch(row.pop("version", VERSION), VERSION)):
        raise Unusable(cause, "upgrade skill-router")
    case = labelled_case(row, "", str, _no_owner)
    if not (query := query_of(case.query)):
        raise Unusable("its query holds nothing that a user typed", "write the user's message")
    return Lesson(query, None if case.relevant is None else tuple(case.relevant), tuple(case.forbidden))


def _no_owner() -> str:
    raise Unusable("should_trigger does not say which skill", "write relevant or forbidden")


def effective_lessons(
    lessons: Iterable[Lesson], library: Library, diagnostics: list[Diagnostic]
) -> list[Lesson]:
    """One merged lesson for each message and author, the oldest first, with names resolved to ids.

    Skills that are gone are left out, and so are the user's skills in a project's lessons.
    """
    kept: dict[tuple[bool, str], Lesson] = {}
    unusable: dict[tuple[LessonsFile | None, str], Diagnostic] = {}

    def ids(lesson: Lesson, names: Sequence[str]) -> Iterator[str]:
        for name in names:
            skill = library.find(name)
            if skill and may_change(skill, by_trusted=not lesson.by_project):
                yield skill.id
            elif (lesson.file, name) not in unusable:
                unusable[lesson.file, name] = _unusable_name(lesson, name, is_known=bool(skill))

    for lesson in lessons:
        relevant_ids, forbidden_ids = (
            tuple(ids(lesson, names)) for names in (lesson.relevant or (), lesson.forbidden)
        )
        # If all its relevant skills are gone, a lesson must not turn into one that says "no skill".
        relevant = relevant_ids if relevant_ids or lesson.relevant == () else None
        if relevant is not None or forbidden_ids:
            usable = replace(lesson, relevant=relevant, forbidden=forbidden_ids)
            key = lesson.by_project, lesson.query
            kept[key] = older.followed_by(usable) if (older := kept.pop(key, None)) else usable
    diagnostics += unusable.values()
    return list(kept.values())


def merged(lessons: Iterable[Lesson], query: str) -> Lesson:
    """The lessons for one message, merged. The result has no labels if there are none."""
    return reduce(Lesson.followed_by, (each for each in lessons if each.query == query), Lesson(query, None))


def _unusable_name(lesson: Lesson, name: str, is_known: bool) -> Diagnostic:
    file, place = (str(lesson.file.path), f"line {lesson.line}: ") if lesson.file else ("code", "")
    if is_known:
        cause = f"{place}a project cannot teach {name!r}, which is not its own skill"
        return Diagnostic("ignored", file, cause, "move the lesson to your own lessons file")
    cause = f"{place}a lesson names {name!r}, which is no single skill here"
    return Diagnostic("ignored", file, cause, "it is kept for when the skill is back; or remove it")


def add_lessons(file: LessonsFile, lessons: Iterable[Lesson]) -> None:
    """Append lessons. One that is already in the file moves to the end, and so becomes the newest."""
    new = dict.fromkeys(lesson.to_json() for lesson in lessons)
    with _editing(file) as lines:
        lines[:] = [*(line for line in lines if line not in new), *new]


def remove_lessons(file: LessonsFile, numbers: Collection[int] = (), query: str = "") -> list[Lesson]:
    """Remove and return the lessons on these line numbers, and those for this message."""
    with _editing(file) as lines:
        lessons = LessonsText(file, "\n".join(lines)).lessons([])
        if unknown := set(numbers) - {lesson.line for lesson in lessons}:
            raise Unusable(f"line {min(unknown)} holds no lesson", "see skill-router lessons")
        removed = [lesson for lesson in lessons if lesson.line in numbers or lesson.query == query]
        for lesson in reversed(removed):
            del lines[lesson.line - 1]
    return removed


def revise_lessons(file: LessonsFile, query: str, revise: Callable[[list[Lesson]], list[Lesson]]) -> None:
    """Replace the lessons for one message in a single write, so that no other writer's change is lost."""
    with _editing(file) as lines:
        old = [lesson for lesson in LessonsText(file, "\n".join(lines)).lessons([]) if lesson.query == query]
        for lesson in reversed(old):
            del lines[lesson.line - 1]
        lines += [lesson.to_json() for lesson in revise(old)]


def is_in_config_folder(file: LessonsFile) -> bool:
    """Whether the file is the user's own, and not one that a project or an option could have placed."""
    return not file.project and file.path.is_relative_to(user_config_file().parent)


@contextmanager
def _editing(file: LessonsFile) -> Iterator[list[str]]:
    """Lock the file and yield its lines to change in place. Lines that cannot be parsed are preserved."""
    try:
        if file.path.suffix.lower() != ".jsonl":  # our lines would spoil a cases file of another format
            raise Unusable("it is not a lessons file", "name one that ends in .jsonl")
        trusted = is_in_config_folder(file)
        with writing_alone(file.path, trusted=trusted):
            text = _read_text(file).rstrip("\n")
            lines = text.split("\n") if text else []
            count = sum(bool(line.strip()) for line in lines)
            yield lines
            content = "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
            if len(content) > _max_bytes(file):
                raise Unusable(f"it would be larger than {_max_bytes(file) >> 20} MiB", "remove some lessons")
            if file.project and sum(bool(line.strip()) for line in lines) > max(MAX_PROJECT_LESSONS, count):
                raise Unusable(f"it would hold more than {MAX_PROJECT_LESSONS:,} lessons", "remove some")
            with atomic_write(file.path, private=not file.project, trusted=trusted) as stream:
                stream.write(content)
    except Unusable as problem:
        raise RouterError(f"{file.path}: {problem}") from problem
    except OSError as error:
        raise RouterError(f"{file.path}: it cannot be written ({error.strerror or error})") from error


def _read_text(file: LessonsFile) -> str:
    """Bytes that are not UTF-8 are kept, so that they spoil only their own line and survive an edit."""
    if not os.path.lexists(file.path):
        return ""
    confine(file.path, file.project)
    try:
        if not os.path.isfile(file.path) or os.path.getsize(file.path) > _max_bytes(file):
            raise Unusable(f"it is not a regular file of at most {_max_bytes(file) >> 20} MiB", "replace it")
        content = file.path.read_bytes()
    except OSError as error:
        raise unreadable(error) from error
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # adding a line would corrupt it
        raise Unusable("it is not UTF-8 text", "save it as UTF-8")
    return re.sub("\r\n?", "\n", content.decode("utf-8-sig", "surrogateescape"))


def _max_bytes(file: LessonsFile) -> int:
    return MAX_PROJECT_BYTES if file.project else MAX_BYTES
