"""The list of tools for a request, in the shape in which the caller gave them."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy, deepcopy
from functools import wraps
from typing import Any

from skill_router.library.tool_lists import SCHEMA_KEYS, WRAPPER_KEYS, Definition, field
from skill_router.prompts.tools import SEARCH_TOOLS


def for_request(tools: Iterable[tuple[str, Definition]]) -> list[Any]:
    """The caller's own objects. Only namespaces, and tools renamed to avoid a name clash, are copies."""
    listed: list[Any] = []
    namespaces: dict[str, list[Any]] = {}
    for id, tool in tools:
        if tool.namespace:
            if (name := field(tool.namespace, "name")) not in namespaces:
                listed.append(_copy_with(tool.namespace, "tools", namespaces.setdefault(name, [])))
            namespaces[name].append(tool.given)
        elif id == tool.name or tool.is_built_in:
            listed.append(tool.given)
        else:
            listed.append(_renamed(tool.given, request_name(id)))
    return listed


def request_name(id: str) -> str:
    """The name under which a model sees a tool that shares its own name with another."""
    return re.sub(r"[^\w-]", "_", id)


def search_tool_like(samples: Sequence[Any], answer: Callable[[str], str]) -> Any:
    """The definition of `search_tools`, in the shape and of the class of the caller's own definitions."""
    sample = next((each for each in samples if _schema_key(each)), samples[0])
    if inspect.isroutine(sample):

        def search_tools(query: str) -> str:
            return answer(query)

        search_tools.__doc__ = SEARCH_TOOLS.description
        return search_tools

    wrapper, kind = _wrapper_key(sample), field(sample, "type")
    schema = deepcopy(dict(SEARCH_TOOLS.parameters))
    fields: dict[str, Any] = {"name": SEARCH_TOOLS.name, "description": SEARCH_TOOLS.description}
    if wrapper == "toolSpec":
        return {wrapper: fields | {"inputSchema": {"json": schema}}}
    fields[_schema_key(sample) or "parameters"] = schema
    if wrapper:
        fields = {"type": "function", "function": fields}
    elif kind == "function":
        fields |= {"type": kind, "strict": False}
    return type(sample).model_validate(fields) if hasattr(sample, "model_validate") else fields


def _wrapper_key(definition: object) -> str | None:
    return next((key for key in WRAPPER_KEYS if field(field(definition, key), "name")), None)


def _schema_key(definition: object) -> str | None:
    fields = field(definition, wrapper) if (wrapper := _wrapper_key(definition)) else definition
    return next((key for key in SCHEMA_KEYS if field(fields, key) is not None), None)


def _renamed(definition: Any, name: str) -> Any:
    if inspect.isroutine(definition):

        def call(*arguments: object, **named: object) -> object:
            return definition(*arguments, **named)

        async def call_async(*arguments: object, **named: object) -> object:
            return await definition(*arguments, **named)

        renamed = wraps(definition)(call_async if inspect.iscoroutinefunction(definition) else call)
        renamed.__name__ = name
        return renamed
    if wrapper := _wrapper_key(definition):
        return _copy_with(definition, wrapper, _copy_with(field(definition, wrapper), "name", name))
    return _copy_with(definition, "name", name)


def _copy_with(item: Any, key: str, value: object) -> Any:
    if isinstance(item, Mapping):
        return {**item, key: value}
    changed = copy(item)
    object.__setattr__(changed, key, value)  # this also works on a frozen dataclass or model
    return changed
