"""All that one router has been taught: what its files hold, and what its program did not save."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from skill_router.cases.lessons import Lesson, Written, add_lessons, remove_lessons
from skill_router.configuration.config import LessonsFile
from skill_router.values.errors import Diagnostic, RouterError


@dataclass(frozen=True, slots=True)
class Teaching:
    written: tuple[Written, ...] = ()
    unsaved: tuple[Lesson, ...] = ()

    def reading(self, files: Sequence[LessonsFile]) -> Self:
        return replace(self, written=tuple(map(Written.read, files)))

    def lessons(self, notes: list[Diagnostic]) -> list[Lesson]:
        """A project's, then the user's; of each, the oldest first."""
        saved = [lesson for written in self.written for lesson in written.lessons(notes)]
        return sorted([*saved, *self.unsaved], key=lambda lesson: (not lesson.by_project, lesson.line))

    def plus(self, lesson: Lesson, *, save: bool) -> Self:
        if not save:
            last_line = sum(len(each.text.rstrip().split("\n")) for each in self._own if each.text.strip())
            return replace(self, unsaved=(*self.unsaved, replace(lesson, line=last_line)))
        add_lessons(self._own_file, [lesson])
        unsaved = (each for each in self.unsaved if not each.is_replaced_by(lesson))
        return replace(self.read_again(), unsaved=tuple(unsaved))

    def minus(self, query: str, *, save: bool) -> Self:
        if save:
            remove_lessons(self._own_file, query=query)
        unsaved = tuple(lesson for lesson in self.unsaved if lesson.query != query)
        return replace(self.read_again() if save else self, unsaved=unsaved)

    def read_again(self) -> Self:
        return self.reading([written.file for written in self.written])

    @property
    def _own(self) -> list[Written]:
        return [written for written in self.written if not written.file.project]

    @property
    def _own_file(self) -> LessonsFile:
        if not self._own:
            raise RouterError("this router has no lessons file: make it with lessons=FILE, or with a config")
        return self._own[0].file
