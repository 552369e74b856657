"""The endpoints behind the playground's "right" and "wrong". Only they change what the server does."""

from fastapi import APIRouter, Depends, HTTPException

from skill_router.api.router import Router
from skill_router.server.schemas import ForgetRequest, Kept, Problem, TeachRequest


def teaching_endpoints(router: Router, allowed: bool) -> APIRouter:
    def lessons_file() -> str | None:
        if not allowed:
            raise HTTPException(403, "this server is shared, so it takes no lessons: start it with --teach")
        return str(file) if (file := router._registry.lessons_file) else None

    endpoints = APIRouter(responses={"4XX": {"model": Problem}})

    @endpoints.post("/teach")
    def teach(request: TeachRequest, file: str | None = Depends(lessons_file)) -> Kept:
        """From now on, give this message and those like it the `relevant` skills, and none `forbidden`."""
        router.teach(**request.model_dump(), save=bool(file))
        return Kept(file=file)

    @endpoints.post("/forget")
    def forget(request: ForgetRequest, file: str | None = Depends(lessons_file)) -> Kept:
        """Remove the lessons for this very message."""
        router.forget(request.message, save=bool(file))
        return Kept(file=file)

    return endpoints
