import pytest

from skill_router.library.library import Library
from skill_router.library.roots import Root
from skill_router.library.scan import scan


@pytest.fixture
def load(write):
    """Write files under one root, and load them."""
    return lambda files, **options: Library(scan([Root(write(files))]), **options)


@pytest.fixture
def causes():
    return lambda library: "\n".join(diagnostic.cause for diagnostic in library.diagnostics)
