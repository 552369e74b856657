import pytest

from skill_router import Router


@pytest.fixture(scope="session")
def router_of():
    """A router over skills made in code."""

    def make(*skills, **options):
        router = Router.from_paths([], **options)
        router.register(*skills)
        return router

    return make
