"""Reading tool definitions as MCP and the model APIs write them: dicts, the SDKs' objects, or functions."""

import inspect
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from skill_router.library.files import MAX_FILE_BYTES, Unusable
from skill_router.library.tool_text import as_skill
from skill_router.values.errors import Diagnostic

IN_CODE = "the given tools"  # stands for the file in a diagnostic
MAX_NAME_LENGTH = 64  # OpenAI's and Bedrock's limit
MAX_NESTING = 8

WRAPPER_KEYS = ("function", "custom", "toolSpec", "systemTool")  # Chat Completions, and Bedrock
SCHEMA_KEYS = (
    "inputSchema",
    "input_schema",
    "parameters",
    "parametersJsonSchema",
    "parameters_json_schema",
    "params_json_schema",
)
_GEMINI_KEYS = ("functionDeclarations", "function_declarations")
_LIST_KEYS = ("tools", "functions", *_GEMINI_KEYS)
_GEMINI_TYPES = ("OBJECT", "ARRAY", "STRING", "NUMBER", "INTEGER", "BOOLEAN", "NULL")


class Definition(NamedTuple):
    given: Any  # the caller's own object
    name: str
    namespace: Any = None  # the group of the Responses API that holds it
    is_built_in: bool = False  # the provider defines it
    is_deferred: bool = False  # the provider hides it until its own search finds it


class ListedTool(NamedTuple):
    file: str  # empty for one given in code
    values: dict[str, Any]  # of the skill that stands for it
    body: str
    definition: Definition


class ToolList(NamedTuple):
    tools: list[ListedTool]
    diagnostics: list[Diagnostic]


class _Group(NamedTuple):
    """Where an entry was found."""

    place: tuple[int, ...] = ()
    name: str = ""  # of its server or namespace
    namespace: Any = None


class _Parsed(NamedTuple):
    definition: Definition
    group: _Group
    title: str
    description: str
    schema: dict[str, Any]


def is_tool_list(data: object) -> bool:
    """Whether JSON holds tools. A manifest's entries have names too, but also an id or a path."""
    if not isinstance(data, list):
        holders = [data, *data.values()] if isinstance(data, dict) else []
        return any(isinstance(field(_unwrapped(holder), *_LIST_KEYS), list) for holder in holders)
    entries = [entry for entry in data if isinstance(entry, dict)]
    if any(entry.keys() & {"result", *WRAPPER_KEYS, *_LIST_KEYS[1:], *SCHEMA_KEYS} for entry in entries):
        return not any("path" in entry for entry in entries)
    keys = {key for entry in entries for key in entry}
    return bool(keys & {"name", "tools"}) and not keys & {"id", "path"}


def read_tools(given: object, file: str = "") -> ToolList:
    """Every entry is loaded or reported."""
    where = file or IN_CODE
    diagnostics: list[Diagnostic] = []
    parsed: dict[object, _Parsed] = {}

    def report_missing(cause: str, fix: str) -> None:
        diagnostics.append(Diagnostic("skipped", where, cause, fix))

    for number, (entry, group) in enumerate(_entries(given, _Group(), report_missing), 1):
        try:
            tool = _parse(entry, group)
            about = number if tool.definition.is_built_in else tool.description
            key = group.place, tool.definition.name, about, json.dumps(tool.schema)
            if parsed.setdefault(key, tool) is not tool:
                raise Unusable(f"it repeats the tool {tool.definition.name!r}", "remove one of them")
        except Unusable as problem:
            report_missing(f"entry {number}: {problem.cause}", problem.fix)

    tools = []
    for id, tool in _with_ids(list(parsed.values())):
        name = tool.definition.name
        values, body = as_skill(id, name, tool.title, tool.description, tool.schema)
        if len(body) > MAX_FILE_BYTES:
            report_missing(f"{name!r} has over {MAX_FILE_BYTES >> 20} MiB of text", "shorten it")
            continue
        if id != name and not tool.definition.namespace and not tool.definition.is_built_in:
            cause = f"several tools are named {name!r}, so one of them is offered as {id!r}"
            diagnostics.append(Diagnostic("repaired", where, cause, "map its calls back with definition()"))
        tools.append(ListedTool(file, values, body, tool.definition))
    return ToolList(tools, diagnostics)


def field(item: object, *keys: str) -> Any:
    """The first of these keys, or attributes, that has a value."""
    found = (item.get(key) if isinstance(item, Mapping) else getattr(item, key, None) for key in keys)
    return next((value for value in found if value is not None), None)


def _entries(
    item: object, group: _Group, report_missing: Callable[[str, str], None], depth: int = 0
) -> Iterator[tuple[object, _Group]]:
    """The definitions in a list, page, request, namespace or mapping of servers, however they are nested."""
    holder = _unwrapped(item)
    members: list[tuple[object, _Group]]
    if depth > MAX_NESTING:
        yield None, group
        return
    if _is_list(listed := field(holder, *_LIST_KEYS)):
        if depth == 0:
            _check_last_page(holder, report_missing)
        if field(holder, *_GEMINI_KEYS) is not None:
            _check_gemini_group(holder, report_missing)
        if isinstance(name := field(holder, "name", "server_label"), str):
            group = _Group(group.place, name, holder if field(holder, "type") == "namespace" else None)
        members = [(listed, group)]
    elif _is_list(item):
        entries = list(item)  # type: ignore[call-overload]
        if entries:
            _check_last_page(_unwrapped(entries[-1]), report_missing)
        members = [
            (entry, group._replace(place=(*group.place, place)) if _holds_tools(entry) else group)
            for place, entry in enumerate(entries)
        ]
    elif depth == 0 and isinstance(item, Mapping) and item and all(map(_holds_tools, item.values())):
        members = [(tools, _Group((place,), str(name))) for place, (name, tools) in enumerate(item.items())]
        for tools in item.values():
            _check_last_page(_unwrapped(tools), report_missing)
    else:
        yield item, group
        return
    for member, its_group in members:
        yield from _entries(member, its_group, report_missing, depth + 1)


def _unwrapped(holder: object) -> object:
    """Out of a JSON-RPC reply, or a Bedrock request."""
    return field(holder, "result", "toolConfig") or holder


def _is_list(item: object) -> bool:
    is_single = isinstance(item, str | bytes | Mapping) or hasattr(item, "model_dump")
    return isinstance(item, Iterable) and not is_single


def _holds_tools(item: object) -> bool:
    return _is_list(item) or _is_list(field(_unwrapped(item), *_LIST_KEYS))


def _check_last_page(page: object, report_missing: Callable[[str, str], None]) -> None:
    if field(page, "nextCursor", "next_cursor"):
        report_missing(
            "the last page has a nextCursor, so its server has more tools", "give a list of all pages"
        )


def _check_gemini_group(group: Any, report_missing: Callable[[str, str], None]) -> None:
    fields = dict(group) if isinstance(group, Mapping) or hasattr(group, "model_dump") else {}
    for key, value in fields.items():
        if value is not None and key not in _GEMINI_KEYS:
            report_missing(f"{key!r} is not a function declaration", "add it to each request yourself")


def _parse(entry: object, group: _Group) -> _Parsed:
    wrapped = field(entry, *WRAPPER_KEYS)
    fields = _declaration(entry) if inspect.isroutine(entry) else wrapped if field(wrapped, "name") else entry
    name, description, schema = (
        field(fields, "name"),
        field(fields, "description"),
        field(fields, *SCHEMA_KEYS),
    )
    kind = field(entry, "type")
    is_typed = isinstance(kind, str) and kind not in ("function", "custom")
    is_built_in = bool(field(entry, "systemTool")) or (is_typed and not (name and (description or schema)))
    name = name or (kind if is_built_in else None)
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise Unusable("it has no usable name", "give it a name on one line, and a description")
    if not isinstance(description, str | None):
        raise Unusable(f"the description of {name!r} is not text", "write it as one string")
    title = field(fields, "title") or field(field(fields, "annotations"), "title")
    is_deferred = field(entry, "defer_loading") is True
    return _Parsed(
        Definition(entry, name, group.namespace, is_built_in, is_deferred),
        group,
        title if isinstance(title, str) else "",
        description or "",
        _schema(name, field(schema, "json") if field(entry, "toolSpec") else schema),
    )


def _declaration(function: Any) -> dict[str, Any]:
    """Only the parameters' names are read: the SDK that is given the function derives their types."""
    if not function.__name__.isidentifier():
        raise Unusable("it is a function without a name", "write it with def")
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # some functions written in C have no signature
        parameters = []
    names = [each.name for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    schema = {"type": "object", "properties": {name: {} for name in names}}
    return {"name": function.__name__, "description": inspect.getdoc(function), "parameters": schema}


def _with_ids(tools: list[_Parsed]) -> Iterator[tuple[str, _Parsed]]:
    """An id is the tool's name. A shared name gets its group's name before it, or a number after it."""
    uses = Counter(tool.definition.name for tool in tools)
    taken: set[str] = set()
    for tool in tools:
        id = name = tool.definition.name
        if uses[name] > 1 and tool.definition.namespace:
            id = f"{tool.group.name}.{name}"
        elif uses[name] > 1 and tool.group.name:
            server = re.sub(r"[^A-Za-z0-9_-]", "_", tool.group.name)
            id = f"{server[: max(MAX_NAME_LENGTH - len(name) - 2, 1)]}__{name}"
        if id in taken or (id != name and id in uses):
            numbered = (f"{id[: MAX_NAME_LENGTH - 4]}_{number}" for number in count(2))
            id = next(each for each in numbered if each not in taken and each not in uses)
        taken.add(id)
        yield id, tool


def _schema(name: str, given: object) -> dict[str, Any]:
    """A copy, as plain JSON Schema."""
    try:
        is_gemini = field(given, "type") == "OBJECT"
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
