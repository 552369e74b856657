"""The same temporary user, project and hook as in the tests of the hosts."""

from ..hosts.conftest import *  # noqa: F403
