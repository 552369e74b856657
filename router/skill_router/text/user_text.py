"""What the user typed, as opposed to what the assistant, a tool or the host put in the conversation."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from skill_router.text.injected import without_injected_text
from skill_router.text.shapes import role_of, text_of
from skill_router.values.errors import RouterError
from skill_router.values.unicode import without_surrogates

Message = Mapping[str, Any]  # in the shape of a model API or a framework

MAX_MESSAGE_CHARACTERS = 5_000_000

_CUT_WORD = re.compile(r"\S{0,30}\s")  # a longer run may be a whole sentence in an unspaced script


def user_text(message: str) -> str:
    """A message without the blocks that a host, a wrapper program or this router added to it."""
    if len(message) > MAX_MESSAGE_CHARACTERS:
        raise RouterError(
            f"the message is over {MAX_MESSAGE_CHARACTERS:,} characters long: route its start and its end"
        )
    return _typed(message)


def _typed(message: str) -> str:
    return without_surrogates(without_injected_text(message))


def user_turns(history: Iterable[Message]) -> Iterator[str]:
    """What the user typed earlier, newest first."""
    for message in reversed(list(history)):
        if role_of(message) == "user" and (text := _typed(text_of(message))):
            yield ends(text, MAX_MESSAGE_CHARACTERS)  # an error here would block the rest of the conversation


def agent_text(history: Sequence[Message]) -> str:
    """What the agent said last, if the user has not spoken since."""
    for message in reversed(history):
        if (role := role_of(message)) == "assistant" and (text := text_of(message).strip()):
            return text
        if role == "user" and _typed(text_of(message)):
            break
    return ""


def ends(text: str, length: int) -> str:
    """At most about `length` characters, half from each end: that is where a paste has its request."""
    if len(text) <= length:
        return text
    head, tail = text[: length // 2], text[len(text) - length // 2 :]
    return f"{_from_whole_word(head[::-1])[::-1]}\n{_from_whole_word(tail)}"


def _from_whole_word(text: str) -> str:
    return text[cut.end() :] if (cut := _CUT_WORD.match(text)) else text
