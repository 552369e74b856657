"""What the user typed, as opposed to what the assistant, a tool or the host put in the conversation."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from skill_router.text.wrappers import TAGS
from skill_router.values.errors import RouterError

Message = Mapping[str, Any]  # in OpenAI, Anthropic or Gemini shape

MAX_MESSAGE_CHARACTERS = 5_000_000
MACHINE_TAGS = (
    "task-notification",
    "system-reminder",
    "agent-message",
    "cross-session-message",
    "hook_context",
)

_OPENING_TAG = re.compile(rf"<({'|'.join(MACHINE_TAGS)})(?:\s[^<>]*)?>")
# Our blocks never nest, so a tag that the user typed cannot pair with the end of one.
_OWN_BLOCK = re.compile(rf"<({'|'.join(TAGS)})(?:\s[^<>]*)?>(?:[^<]++|<(?!/?\1[\s>]))*+</\1>")
_CUT_WORD = re.compile(r"\S{0,30}\s")  # any longer, and it may be a sentence in an unspaced script


def user_text(message: str) -> str:
    """A message without the blocks that a host, or this router, added to it."""
    if len(message) > MAX_MESSAGE_CHARACTERS:
        raise RouterError(
            f"the message is over {MAX_MESSAGE_CHARACTERS:,} characters long: route its start and its end"
        )
    return _without_blocks(message)


def _without_blocks(message: str) -> str:
    message = _OWN_BLOCK.sub("\n", message)
    kept, position, never_closed = [], 0, set()
    for opening in _OPENING_TAG.finditer(message):
        closing = f"</{opening[1]}>"
        if opening.start() < position or closing in never_closed:
            continue
        if (end := message.find(closing, opening.end())) < 0:
            never_closed.add(closing)  # someone is writing about the tag
        else:
            kept.append(message[position : opening.start()])
            position = end + len(closing)
    # Half a surrogate pair, as from a cut emoji, would be refused by the regex engine.
    return "\n".join([*kept, message[position:]]).encode(errors="replace").decode().strip()


def text_of(message: Message) -> str:
    """The text parts of a message. Tool results and images are not text parts."""
    content = message.get("content") or message.get("parts") or ""
    parts = content if isinstance(content, list | tuple) else [content]
    texts = (part if isinstance(part, str) else fields_of(part).get("text") for part in parts)
    return "\n".join(text for text in texts if text and isinstance(text, str))


def fields_of(item: Any) -> Message:
    """Agent loops keep the SDKs' pydantic objects among plain dicts."""
    if isinstance(item, Mapping):
        return item
    if not hasattr(item, "model_dump"):
        raise RouterError(
            f"a message must be like {{'role': ..., 'content': ...}}, not a {type(item).__name__}"
        )
    return dict(item)


def user_turns(history: Iterable[Message]) -> Iterator[str]:
    """What the user typed earlier, newest first."""
    for message in map(fields_of, reversed(list(history))):
        if str(message.get("role")).lower() == "user" and (text := _without_blocks(text_of(message))):
            yield ends(text, MAX_MESSAGE_CHARACTERS)  # to refuse it now would end the conversation


def ends(text: str, length: int) -> str:
    """At most about `length` characters, half from each end: that is where a paste has its request."""
    if len(text) <= length:
        return text
    head, tail = text[: length // 2], text[len(text) - length // 2 :]
    return f"{_from_whole_word(head[::-1])[::-1]}\n{_from_whole_word(tail)}"


def _from_whole_word(text: str) -> str:
    return text[cut.end() :] if (cut := _CUT_WORD.match(text)) else text
