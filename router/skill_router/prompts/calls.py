"""The tool calls in a message, in the shapes of the model APIs and agent frameworks."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from skill_router.library.tool_lists import field

_CALL_TYPES = ("function_call", "custom_tool_call", "tool_use", "tool-call")


class Call(NamedTuple):
    name: str
    arguments: Any  # a mapping, or JSON text
    namespace: str | None = None

    @property
    def qualified_name(self) -> str:
        return f"{self.namespace}.{self.name}" if self.namespace else self.name

    def text(self, key: str) -> str:
        """An argument's value. It is empty when the model left it out or wrote something other than text."""
        try:
            given = json.loads(self.arguments) if isinstance(self.arguments, str) else self.arguments
        except (ValueError, RecursionError):
            return ""
        value = given.get(key) if isinstance(given, Mapping) else None
        return value.strip() if isinstance(value, str) else ""


def calls_in(message: Any) -> list[Call]:
    return [
        Call(name, field(call, "arguments", "args", "input"), field(call, "namespace"))
        for call in _call_parts(message)
        if isinstance(name := field(call, "name", "tool_name"), str)
    ]


def _call_parts(message: Any) -> Iterator[object]:
    if listed := field(message, "tool_calls"):  # Chat Completions, and LangChain
        yield from (field(call, "function", "custom") or call for call in listed)
        return
    parts = field(message, "content", "parts")
    for part in [message, *(parts if isinstance(parts, list | tuple) else ())]:
        if field(part, "type", "part_kind") in _CALL_TYPES:  # Responses, Anthropic and Pydantic AI
            yield part
        elif call := field(part, "function_call", "functionCall", "toolUse"):  # Gemini and Bedrock
            yield call
