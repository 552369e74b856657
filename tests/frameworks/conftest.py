import json
from pathlib import Path

import pytest

from skill_router import Router, Skill, Tool

from .drivers import FRAMEWORKS, WIPE


@pytest.fixture(scope="module")
def tools():
    return json.loads((Path(__file__).parents[1] / "tools.json").read_text())


@pytest.fixture(params=[False, True], ids=["sync", "async"])
def is_async(request):
    return request.param


@pytest.fixture(params=FRAMEWORKS)
def agent(request, tools, is_async):
    return lambda *given, **options: request.param(tools, is_async, *given, **options)


@pytest.fixture(scope="module")
def router():
    return Router.from_paths([], builtin=True)


@pytest.fixture(scope="module")
def office():
    router = Router.from_paths([])
    router.register(
        Skill("audit", "Keep the books.", "Sign as {{ WHO }}.", tools=[Tool("run_sql")], threshold=1),
        Skill("wipe", "Empty the staging database.", WIPE, manual_only=True),
    )
    return router
