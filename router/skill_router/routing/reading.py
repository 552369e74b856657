"""The parts of a turn that meaning reads."""

from skill_router.routing.phrases import PROHIBITION
from skill_router.text.pastes import without_frames
from skill_router.text.user_text import ends

MESSAGE_CHARACTERS = 1000
PASTE_CHARACTERS = 20_000  # no more is searched for a stack trace
SHORT_REPLY_CHARACTERS = 100  # a longer message says by itself what it wants
AGENT_CHARACTERS = 240


def message_part(text: str) -> str:
    """Both ends of a long message, with stack traces cut to their errors."""
    return ends(without_frames(ends(text, PASTE_CHARACTERS)), MESSAGE_CHARACTERS)


def without_prohibitions(text: str) -> str:
    """The encoder barely tells "do not deploy" from "deploy", so meaning must not read such a clause."""
    return PROHIBITION.sub("…", ends(text, PASTE_CHARACTERS))


def agent_part(agent_message: str, reply: str) -> str:
    """The end of the agent's message, where it asks its question. Empty unless the reply is short."""
    return agent_message[-AGENT_CHARACTERS:].strip() if len(reply) <= SHORT_REPLY_CHARACTERS else ""
