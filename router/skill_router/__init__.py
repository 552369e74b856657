"""Pick the right agent skills for each message: by meaning, locally, within a token budget."""

from skill_router.conversation import Conversation
from skill_router.errors import RouterError, SkillOverflowError, UnknownSkillError
from skill_router.index.encoders import Encoder
from skill_router.router import Router
from skill_router.routing.decision import Decision
from skill_router.skill import Skill, Tool

__all__ = [
    "Conversation",
    "Decision",
    "Encoder",
    "Router",
    "RouterError",
    "Skill",
    "SkillOverflowError",
    "Tool",
    "UnknownSkillError",
]
