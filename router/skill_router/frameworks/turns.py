"""A framework's history as a list of turns.

A framework keeps the history, and one agent serves many conversations. So each request is worked out by
replaying the turns. Earlier turns get the same result as before, so the provider's prompt cache stays valid.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from skill_router.prompts.calls import Call
from skill_router.routing.snapshot import ids_of
from skill_router.system.storage import digest
from skill_router.text.user_text import Message, user_text

CACHED_RESULTS = 4096

Result = TypeVar("Result")
Only = Iterable[str] | Callable[[Any], Iterable[str] | None] | None  # or a function of the run context


class UserMessage(NamedTuple):
    """A message that a person typed, as opposed to a tool's result or a summary."""

    position: Any  # its index in the framework's history
    text: str


class Reply(NamedTuple):
    """A message of the model's."""

    text: str
    calls: Sequence[Call]


@dataclass(slots=True)
class Turn:
    """A user's message and the model's steps that follow it."""

    position: Any = None
    text: str = ""
    agent_message: str = ""  # what the agent said just before the user's message
    key: str = ""  # a cache key: the digest of this message and those before it
    steps: list[Sequence[Call]] = field(default_factory=list)  # the tool calls of each response


def turns_of(messages: Iterable[UserMessage | Reply]) -> list[Turn]:
    """The first turn has no text. It holds any calls whose user message was trimmed or summarised.

    Its `agent_message` is the first thing that the agent agent_text.
    """
    turns, agent_text = [Turn()], ""
    for message in messages:
        if isinstance(message, Reply):
            agent_text = message.text.strip() or agent_text
            turns[0].agent_message = turns[0].agent_message or agent_text
            if message.calls:
                turns[-1].steps.append(message.calls)
        elif text := user_text(message.text):
            turns.append(Turn(message.position, text, agent_text, digest(turns[-1].key, agent_text, text)))
            agent_text = ""
    return turns


def history_before(turns: Sequence[Turn], number: int) -> list[Message]:
    history: list[Message] = [{"role": "user", "content": turn.text} for turn in turns[1:number]]
    return [*history, {"role": "assistant", "content": turns[number].agent_message}]


def permissions(only: Only) -> Callable[[Any], frozenset[str] | None]:
    """A function from a run context to the names that its user may use. None allows all."""
    if callable(only):
        return lambda context: None if (names := only(context)) is None else ids_of(names)
    fixed = None if only is None else ids_of(only)
    return lambda _: fixed


class ResultCache(Generic[Result]):
    """An LRU cache that is given the key apart from the computation, so that it holds no message text."""

    def __init__(self, size: int = CACHED_RESULTS) -> None:
        self._slot: Callable[[Hashable], list[Result]] = lru_cache(size)(lambda _: [])

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        if not (slot := self._slot(key)):
            slot.append(compute())
        return slot[0]
