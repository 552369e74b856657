import pytest

from skill_router import Router
from skill_router.checks import check


@pytest.fixture
def found():
    """The findings of one kind, for skills or a folder of them."""

    def findings(kind, *skills, folder=None):
        router = Router.from_paths([folder] if folder else [])
        router.register(*skills)
        return [each for each in check(router, ignore=[] if kind == "weak" else "weak") if each.kind == kind]

    return findings
