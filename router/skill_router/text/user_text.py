"""What the user typed, as opposed to what the assistant, a tool or the host put in the conversation."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from skill_router.text.shapes import role_of, text_of
from skill_router.text.wrappers import MACHINE_TAGS, TAGS
from skill_router.values.errors import RouterError
from skill_router.values.unicode import without_surrogates

Message = Mapping[str, Any]  # in the shape of a model API or a framework

MAX_MESSAGE_CHARACTERS = 5_000_000

_OPENING_TAG = re.compile(rf"<({'|'.join(MACHINE_TAGS)})(?:\s[^<>]*)?>")
# Our blocks never nest, so a tag that the user typed cannot pair with the end of one.
_OWN_BLOCK = re.compile(rf"<({'|'.join(TAGS)})(?:\s[^<>]*)?>(?:[^<]++|<(?!/?\1[\s>]))*+</\1>")
# Context that comes without tags. A quoted file may hold the end mark too, so the last one counts.
_UNTAGGED = re.compile(
    r"^--- Content from referenced files ---\r?$(?:.*^--- End of content ---|.*)"
    r"|\A\s*# (?:Context from my IDE setup|Files mentioned by the user):.*^## My request(?: for Codex)?:"
    r"|\A\s*# AGENTS\.md instructions[^\n]*+\s*+<INSTRUCTIONS>.*</INSTRUCTIONS>"
    r"|^Here is [\w' ]{0,30} user's editor context[^\n]{0,99}\n```json\r?\n.*?(?:^```|\Z)",
    re.MULTILINE | re.DOTALL,
)
_CUT_WORD = re.compile(r"\S{0,30}\s")  # any longer, and it may be a sentence in an unspaced script


def user_text(message: str) -> str:
    """A message without the blocks that a host, or this router, added to it."""
    if len(message) > MAX_MESSAGE_CHARACTERS:
        raise RouterError(
            f"the message is over {MAX_MESSAGE_CHARACTERS:,} characters long: route its start and its end"
        )
    return _without_blocks(message)


def _without_blocks(message: str) -> str:
    message = _UNTAGGED.sub("\n", _OWN_BLOCK.sub("\n", message))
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
    return without_surrogates("\n".join([*kept, message[position:]])).strip()


def user_turns(history: Iterable[Message]) -> Iterator[str]:
    """What the user typed earlier, newest first."""
    for message in reversed(list(history)):
        if role_of(message) == "user" and (text := _without_blocks(text_of(message))):
            yield ends(text, MAX_MESSAGE_CHARACTERS)  # to refuse it now would end the conversation


def agent_text(history: Sequence[Message]) -> str:
    """What the agent said last, if the user has not spoken since."""
    for message in reversed(history):
        if (role := role_of(message)) == "assistant" and (text := text_of(message).strip()):
            return text
        if role == "user" and _without_blocks(text_of(message)):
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
