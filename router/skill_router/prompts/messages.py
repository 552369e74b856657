"""Inserting skills into a request's messages, in the API format that those messages already have."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from skill_router.text.shapes import fields_of, message_fields, role_of, text_of
from skill_router.text.user_text import Message, user_text
from skill_router.text.wrappers import SEPARATOR, Block, blocks
from skill_router.values.errors import RouterError

Placement = Literal["system", "user"]


def newest_turn(messages: Sequence[Message]) -> tuple[int, str]:
    """The index and text of the user's last typed message. Tool results with the user role are skipped."""
    for position in reversed(range(len(messages))):
        if role_of(messages[position]) == "user" and (text := user_text(text_of(messages[position]))):
            return position, text
    return len(messages), ""


def blocks_in(value: Any) -> Iterator[Block]:
    """The skill blocks at any depth in some messages, because each API nests tool results differently."""
    if isinstance(value, str):
        yield from blocks(value)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from blocks_in(item)
    elif isinstance(value, Mapping) or hasattr(value, "model_dump"):
        yield from blocks_in(list(fields_of(value).values()))


def insert_skills(
    base: Sequence[Message], trajectory: Sequence[Message], skills: Sequence[str], placement: Placement
) -> list[Message]:
    keys = {key for message in (*base, *trajectory) for key in message_fields(message)}
    if {"kind", "parts"} <= keys:
        raise RouterError("Pydantic AI's messages are read, but not built: pass them to route as its history")
    is_gemini = "parts" in keys
    if placement == "system":
        if is_gemini:
            raise RouterError('Gemini has no system messages: pass placement="user"')
        return [*base, *({"role": "system", "content": skill} for skill in skills), *trajectory]
    if placement != "user":
        raise RouterError(f"placement is {placement!r}: it must be 'system' or 'user'")

    # Messages that the model has answered are in the provider's cache, so only the last one may change.
    if not skills or not trajectory or role_of(trajectory[-1]) == "assistant":
        return [*base, *trajectory]
    last, text = message_fields(trajectory[-1]), SEPARATOR.join(skills)
    if newest_turn([last])[1]:
        return [*base, *trajectory[:-1], _extended(last, text)]
    own_turn = {"parts": [{"text": text}]} if is_gemini else {"content": text}
    return [*base, *trajectory, {"role": "user", **own_turn}]


def _extended(message: Message, text: str) -> Message:
    key = "parts" if "parts" in message else "content"
    if isinstance(content := message[key], str):
        return {**message, key: f"{content}{SEPARATOR}{text}"}
    part = {"text": text} if key == "parts" else {"type": "text", "text": text}
    return {**message, key: [*content, part]}
