"""Tool definitions as MCP and the model APIs write them, as dicts or the SDKs' objects."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from skill_router.library.files import MAX_FILE_BYTES, Unusable
from skill_router.library.tool_text import as_skill
from skill_router.values.errors import Diagnostic

IN_CODE = "the given tools"  # stands for the file in a diagnostic

_LIST_KEYS = ("tools", "functions", "functionDeclarations", "function_declarations")
_SCHEMA_KEYS = (
    "inputSchema",
    "input_schema",
    "parameters",
    "parametersJsonSchema",
    "parameters_json_schema",
    "params_json_schema",
)
_GEMINI_TYPES = ("OBJECT", "ARRAY", "STRING", "NUMBER", "INTEGER", "BOOLEAN", "NULL")


class ListedTool(NamedTuple):
    file: str  # empty for one given in code
    values: dict[str, Any]  # of the skill that stands for it
    body: str
    definition: Any  # the caller's own


class ToolList(NamedTuple):
    tools: list[ListedTool]
    diagnostics: list[Diagnostic]


def is_tool_list(data: object) -> bool:
    """Whether JSON holds tools. A manifest's entries have names too, but also an id or a path."""
    if not isinstance(data, list):
        return isinstance(_field(_field(data, "result") or data, *_LIST_KEYS), list)
    entries = [entry for entry in data if isinstance(entry, dict)]
    if any(entry.keys() & {"function", *_LIST_KEYS[1:], *_SCHEMA_KEYS} for entry in entries):
        return not any("path" in entry for entry in entries)
    return any("name" in entry for entry in entries) and not any(e.keys() & {"id", "path"} for e in entries)


def read_tools(given: object, file: str = "") -> ToolList:
    """A malformed entry, or a second one of a name, is reported and left out."""
    tools: dict[str, ListedTool] = {}
    diagnostics = []
    for number, definition in enumerate(_definitions(given), 1):
        try:
            tool = _read(definition, file)
            if tools.setdefault(name := tool.values["id"], tool) is not tool:
                raise Unusable(f"an earlier tool is also named {name!r}", "rename one of them")
        except Unusable as problem:
            cause = f"entry {number}: {problem.cause}"
            diagnostics.append(Diagnostic("skipped", file or IN_CODE, cause, problem.fix))
    return ToolList(list(tools.values()), diagnostics)


def _definitions(given: object) -> Iterator[object]:
    """Those of a list, or of an answer or a request that holds one."""
    listed = _field(_field(given, "result") or given, *_LIST_KEYS)
    listed = given if listed is None else listed
    is_one = isinstance(listed, str | bytes | Mapping) or hasattr(listed, "model_dump")
    for entry in listed if isinstance(listed, Iterable) and not is_one else [listed]:
        declared = _field(entry, "functionDeclarations", "function_declarations")  # Gemini groups them
        yield from declared if isinstance(declared, list | tuple) else [entry]


def _read(definition: object, file: str) -> ListedTool:
    wrapped = _field(definition, "function", "custom")  # as in OpenAI's Chat Completions
    fields = wrapped if _field(wrapped, "name") else definition
    name, description = _field(fields, "name"), _field(fields, "description")
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise Unusable("it has no usable name", "give it a name on one line, and a description")
    if not isinstance(description, str | None):
        raise Unusable(f"the description of {name!r} is not text", "write it as one string")
    title = _field(fields, "title") or _field(_field(fields, "annotations"), "title")
    schema = _schema(name, _field(fields, *_SCHEMA_KEYS))
    values, body = as_skill(name, title if isinstance(title, str) else "", description or "", schema)
    if len(body) > MAX_FILE_BYTES:
        raise Unusable(f"{name!r} has over {MAX_FILE_BYTES >> 20} MiB of text", "shorten it")
    return ListedTool(file, values, body, definition)


def _schema(name: str, given: object) -> dict[str, Any]:
    """A copy, as plain JSON Schema."""
    try:
        is_gemini = _field(given, "type") == "OBJECT"
        schema = json.loads(json.dumps(given, default=_plain), object_hook=_lowered if is_gemini else None)
    except (TypeError, ValueError, RecursionError):
        schema = False
    if schema is None:
        return {}
    if not isinstance(schema, dict) or not isinstance(schema.get("properties") or {}, dict):
        raise Unusable(f"the parameters of {name!r} are not understood", "write them as a JSON Schema object")
    return schema


def _plain(value: Any) -> object:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    return dict(value) if isinstance(value, Mapping) else str(value)


def _lowered(schema: dict[str, Any]) -> dict[str, Any]:
    return schema | {"type": schema["type"].lower()} if schema.get("type") in _GEMINI_TYPES else schema


def _field(item: object, *keys: str) -> Any:
    found = (item.get(key) if isinstance(item, Mapping) else getattr(item, key, None) for key in keys)
    return next((value for value in found if value is not None), None)
