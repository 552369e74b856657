"""Who said what, in the message shapes of model APIs and agent frameworks."""

import dataclasses
import logging
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from skill_router.values.errors import RouterError

_USER = ("user", "human")
_OTHERS = ("assistant", "model", "ai", "system", "developer", "tool", "function", "reasoning", "remove")
_CONTENT_KEYS = ("content", "parts", "blocks", "text")
_USUAL = "{'role': ..., 'content': ...}"


def fields_of(item: Any) -> Mapping[str, Any]:
    """The fields of a dict, a Pydantic model or a dataclass: a history may mix them."""
    if isinstance(item, Mapping):
        return item
    if hasattr(item, "model_dump"):
        return dict(item)
    if dataclasses.is_dataclass(item):
        return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
    raise RouterError(f"a message must be like {_USUAL}, not a {type(item).__name__}")


def message_fields(message: Any) -> Mapping[str, Any]:
    """Like `fields_of`, but also unpacks LangChain's tuples and its serialised messages."""
    if isinstance(message, list | tuple) and len(message) == 2 and isinstance(message[0], str):
        return {"role": message[0], "content": message[1]}
    fields = fields_of(message)
    if "lc" in fields and isinstance(fields.get("id"), list) and isinstance(fields.get("kwargs"), Mapping):
        return {"type": "".join(map(str, fields["id"][-1:])), **fields["kwargs"]}
    if "type" in fields and isinstance(data := fields.get("data"), Mapping) and "content" in data:
        return {"type": fields["type"], **data}
    return fields


def role_of(message: Any) -> str:
    """In lower case, with "user" for a person and "assistant" for a model."""
    fields = message_fields(message)
    has_content = any(fields.get(key) is not None for key in _CONTENT_KEYS)
    if _is_made_by_framework(fields):
        return "system"
    if role := fields.get("role"):
        role = str(getattr(role, "value", role)).lower()
        if role not in _USER + _OTHERS:
            _warn_of_role(role[:40])
    elif fields.get("kind") in ("request", "response"):  # Pydantic AI
        role = "assistant" if fields["kind"] == "response" else "tool" if _answers_tool(fields) else "user"
    elif kind := fields.get("type"):  # LangChain, or an item of OpenAI's Responses API
        role = str(kind).lower().removesuffix("chunk").removesuffix("message").rstrip("_-")
        if has_content and role not in _USER + _OTHERS:
            raise RouterError(f"a message of type {kind!r:.40} has no role: make it like {_USUAL}")
    elif fields.get("parts") is not None:  # Gemini, where the role is optional
        role = "user"
    else:
        raise RouterError(f"a message with {_keys(fields)} has no role: make it like {_USUAL}")
    if role in _USER and not any(key in fields for key in _CONTENT_KEYS):
        raise RouterError(f"a message with {_keys(fields)} has no content: make it like {_USUAL}")
    return "user" if role in _USER else "assistant" if role in ("model", "ai") else str(role)


def _is_made_by_framework(fields: Mapping[str, Any]) -> bool:
    """LangChain's middleware writes summaries as human messages, and marks them."""
    extras = fields.get("additional_kwargs")
    return isinstance(extras, Mapping) and bool(extras.get("lc_source"))


def _answers_tool(request: Mapping[str, Any]) -> bool:
    """Pydantic AI puts a tool's extra content beside its result, in a part that looks like a prompt."""
    kinds = (fields_of(part).get("part_kind") for part in request.get("parts") or ())
    return any(kind in ("tool-return", "retry-prompt") for kind in kinds)


def text_of(message: Any) -> str:
    """The text parts of a message. Tool results and images are not text parts."""
    fields = message_fields(message)
    content = next(filter(None, map(fields.get, _CONTENT_KEYS)), "")
    if not isinstance(content, str | list | tuple):  # an event that holds a message, as in Google's ADK
        content = fields_of(content).get("parts") or content
    return _text(content)


def _text(content: Any) -> str:
    texts: list[object] = []
    for part in content if isinstance(content, list | tuple) else [content]:
        fields = {"text": part} if isinstance(part, str) else fields_of(part)
        if fields.get("part_kind") in ("user-prompt", "text"):  # Pydantic AI
            texts.append(_text(fields.get("content") or ""))
        elif fields.get("kind") == "text-content" or fields.get("type") == "text":
            text = fields.get("text") or fields.get("content") or ""
            texts.append(text if isinstance(text, str) else fields_of(text).get("value"))  # OpenAI's threads
        else:
            texts.append(fields.get("text"))
    return "\n".join(text for text in texts if text and isinstance(text, str))


def _keys(fields: Mapping[str, Any]) -> str:
    keys = [str(key)[:40] for key, value in fields.items() if value is not None][:6]
    return f"the keys {', '.join(keys)}" if keys else "no keys"


@lru_cache(maxsize=64)  # so that each role is logged once
def _warn_of_role(role: str) -> None:
    logging.getLogger("skill_router").warning("messages with the role %r are not read as the user's", role)
