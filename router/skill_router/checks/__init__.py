"""What is wrong with a skill library."""

from skill_router.checks.finding import Finding
from skill_router.checks.library import check

__all__ = ["Finding", "check"]
