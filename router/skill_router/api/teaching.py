"""The lessons of one router: those in its files, and those taught in code without saving."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Self

from skill_router.cases.lessons import Lesson, LessonsText, add_lessons, remove_lessons
from skill_router.configuration.config import LessonsFile
from skill_router.values.errors import Diagnostic, RouterError


@dataclass(frozen=True, slots=True)
class Teaching:
    written: tuple[LessonsText, ...] = ()
    unsaved: tuple[Lesson, ...] = ()

    def reading(self, files: Sequence[LessonsFile]) -> Self:
        return replace(self, written=tuple(map(LessonsText.read, files)))

    def lessons(self, diagnostics: list[Diagnostic]) -> list[Lesson]:
        """The project's lessons, then the user's, the oldest first. Bad lines go to `diagnostics`."""
        files = sorted(self.written, key=lambda written: not written.file.project)
        saved = [lesson for written in files for lesson in written.lessons(diagnostics)]
        older = [lesson for lesson in saved if lesson.file != self.file]
        newer = [lesson for lesson in saved if lesson.file == self.file]
        return older + sorted([*newer, *self.unsaved], key=attrgetter("line"))

    def with_lesson(self, lesson: Lesson, *, save: bool) -> Self:
        if not save:
            text = self._own_file.text.rstrip() if self._own_file else ""
            return replace(self, unsaved=(*self.unsaved, replace(lesson, line=text.count("\n") + bool(text))))
        add_lessons(self._required_file(), [lesson])
        unsaved = (each for each in self.unsaved if not each.is_replaced_by(lesson))
        return replace(self.reloaded(), unsaved=tuple(unsaved))

    def without_lessons(self, query: str, *, save: bool) -> Self:
        if save:
            remove_lessons(self._required_file(), query=query)
        unsaved = tuple(lesson for lesson in self.unsaved if lesson.query != query)
        return replace(self.reloaded(), unsaved=unsaved)

    def reloaded(self) -> Self:
        return self.reading([written.file for written in self.written])

    @property
    def file(self) -> LessonsFile | None:
        """Where a lesson is saved."""
        return self._own_file.file if self._own_file else None

    @property
    def _own_file(self) -> LessonsText | None:
        return next((written for written in reversed(self.written) if not written.file.project), None)

    def _required_file(self) -> LessonsFile:
        if not self.file:
            raise RouterError("this router has no lessons file: make it with lessons=FILE, or with a config")
        return self.file
