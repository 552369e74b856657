"""The endpoints that change lessons: `/teach` and `/forget`, and the playground's "right" and "wrong"."""

import threading
from collections.abc import Iterable
from dataclasses import replace

from fastapi import APIRouter, Depends, HTTPException

from skill_router.api.router import Router
from skill_router.cases.lessons import Lesson, LessonsText, merged, query_of, revise_lessons
from skill_router.configuration.config import LessonsFile
from skill_router.library.library import Library
from skill_router.server.schemas import MarkRequest, Marks, MessageRequest, Problem, SavedIn, TeachRequest


def teaching_endpoints(router: Router, allowed: bool) -> APIRouter:
    def check_allowed() -> None:
        if not allowed:
            raise HTTPException(403, "this server is shared, so it takes no lessons: start it with --teach")

    def file_name() -> str | None:
        return str(router.lessons_file) if router.lessons_file else None

    endpoints = APIRouter(responses={"4XX": {"model": Problem}})
    if_allowed, marking = [Depends(check_allowed)], threading.Lock()

    @endpoints.post("/teach", dependencies=if_allowed)
    def teach(request: TeachRequest) -> SavedIn:
        """From now on, give this message and those like it the `relevant` skills, and none `forbidden`."""
        router.teach(**request.model_dump(), save=bool(router.lessons_file))
        return SavedIn(file=file_name())

    @endpoints.post("/forget", dependencies=if_allowed)
    def forget(request: MessageRequest) -> SavedIn:
        """Remove the lessons for this very message."""
        router.forget(request.message, save=bool(router.lessons_file))
        return SavedIn(file=file_name())

    @endpoints.post("/playground/marks", include_in_schema=False)
    def marks(request: MessageRequest) -> Marks:
        lessons = _editable_lessons(router) if allowed else []
        lesson = _as_one(lessons, query_of(request.message), router.snapshot.library)
        return Marks(
            relevant=lesson.relevant, forbidden=lesson.forbidden, file=file_name(), can_teach=allowed
        )

    @endpoints.post("/playground/mark", dependencies=if_allowed, include_in_schema=False)
    def mark(request: MarkRequest) -> Marks:
        with marking:
            _set_mark(router, request)
        return marks(request)

    return endpoints


def _editable_lessons(router: Router) -> list[Lesson]:
    return (
        LessonsText.read(LessonsFile(file)).lessons([]) if (file := router.lessons_file) else router.lessons
    )


def _as_one(lessons: Iterable[Lesson], query: str, library: Library) -> Lesson:
    """The lessons for one message, merged, with ids for aliases. The name of a skill that is gone stays."""

    def ids(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(skill.id if (skill := library.find(name)) else name for name in names)

    for_message = (
        replace(each, relevant=each.relevant and ids(each.relevant), forbidden=ids(each.forbidden))
        for each in lessons
        if each.query == query
    )
    return merged(for_message, query)


def _set_mark(router: Router, request: MarkRequest) -> None:
    """Change one skill's mark and keep the others, whichever page or program made them."""
    library, query = router.snapshot.library, query_of(request.message)
    id = request.id  # a mark can be cleared after its skill is gone
    if request.verdict:
        [id] = Lesson.checked(request.message, None, id, library).forbidden

    def revised(lessons: list[Lesson]) -> list[Lesson]:
        old = _as_one(lessons, query, library)
        right, wrong = ([each for each in ids if each != id] for ids in (old.relevant or (), old.forbidden))
        if request.verdict:
            (right if request.verdict == "right" else wrong).append(id)
        relevant = tuple(right) if right or old.relevant == () else None
        return [Lesson(query, relevant, tuple(wrong))] if relevant is not None or wrong else []

    if file := router.lessons_file:
        revise_lessons(LessonsFile(file), query, revised)
        router.forget(request.message)  # this drops unsaved lessons only, and reads the file again
        return
    new = revised(router.lessons)
    router.forget(request.message)
    for lesson in new:
        router.teach(request.message, relevant=lesson.relevant, forbidden=lesson.forbidden)
