"""The HTTP endpoints. Each is one call to the router, and none remembers a conversation."""

from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from skill_router.api.router import Router
from skill_router.server.guard import Guard
from skill_router.server.schemas import Health, Problem, RouteRequest, SearchRequest
from skill_router.server.teaching import teaching_endpoints
from skill_router.values.decision import Decision, Ranked
from skill_router.values.errors import Diagnostic, RouterError, UnknownSkillError
from skill_router.values.skill import Skill
from skill_router.values.unicode import without_surrogates

MAX_REQUEST_BYTES = 1 << 20
STATIC = Path(__file__).with_name("static")

_PAGE_POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"


def create_app(router: Router, token: str | None = None, *, teach: bool = False) -> FastAPI:
    """A server with a token is shared, so it takes lessons only with `teach`."""
    app = FastAPIOffline(
        title="skill-router",
        summary="Pick the right agent skills for each message.",
        version=version("semantic-skill-router"),
        redoc_url=None,
        static_url="/static/docs",
        max_body_size=MAX_REQUEST_BYTES,
        exception_handlers={RouterError: _refused, RequestValidationError: _malformed},
    )
    app.add_middleware(Guard, token=token)
    app.mount("/static", StaticFiles(directory=STATIC))
    # The guard checks the token. Declaring it here gives the docs their Authorize button.
    for endpoints in (_skill_endpoints(router), teaching_endpoints(router, allowed=teach or not token)):
        app.include_router(endpoints, dependencies=[Depends(HTTPBearer())] if token else [])

    @app.get("/health")
    async def health() -> Health:
        """The number of skills, and the default limits. It needs no token."""
        snapshot = router.snapshot
        config, skills = snapshot.config, len(snapshot.library.skills)
        return Health(status="ok", skills=skills, budget=config.budget, max_skills=config.max_skills)

    @app.get("/", include_in_schema=False)
    async def playground() -> FileResponse:
        return FileResponse(STATIC / "playground.html", headers={"Content-Security-Policy": _PAGE_POLICY})

    return app


def _skill_endpoints(router: Router) -> APIRouter:
    endpoints = APIRouter(responses={"4XX": {"model": Problem}})

    @endpoints.post("/route")
    async def route(request: RouteRequest) -> Decision:
        """Decide which skills a message gets."""
        return await router.route_async(**request.model_dump())

    @endpoints.post("/search")
    async def search(request: SearchRequest) -> list[Ranked]:
        """The best `k` skills or tools for a message, however unlikely they are."""
        return list(await router.search_async(**request.model_dump()))

    @endpoints.get("/skills")
    def skills() -> list[Skill]:
        """Every skill, without its body."""
        return list(map(_sendable, router.skills))

    @endpoints.get("/skills/{name:path}")
    def skill(name: str) -> Skill:
        """The skill with this id or alias, with its body: how a client follows a pointer."""
        return _sendable(replace(router.metadata(name), body=router.content(name)))

    @endpoints.post("/playground/reload", include_in_schema=False)
    def reload() -> None:
        """Read changed files now, for an author who returns from the editor before the watcher has."""
        router.reload_if_changed()

    @endpoints.get("/diagnostics")
    def diagnostics() -> list[Diagnostic]:
        """What was skipped, repaired, shadowed or ignored when the files were last read."""
        return list(router.diagnostics)

    return endpoints


def _sendable(skill: Skill) -> Skill:
    """JSON cannot hold a path that is not UTF-8. A client then has the id to go by."""
    path = str(skill.path)
    return skill if without_surrogates(path) == path else replace(skill, path=None)


async def _refused(_: Request, error: RouterError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 404 if isinstance(error, UnknownSkillError) else 422)


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    if isinstance(error.body, bytes):  # what curl -d sends
        cause = "the body is not marked as JSON: send the header Content-Type: application/json"
    else:
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return JSONResponse({"detail": cause}, 422)
