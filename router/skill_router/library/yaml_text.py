"""YAML in which every scalar stays the text that was typed: `no`, `1.10` and `issue #12` survive."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from skill_router.library.files import MAX_NESTING, Unusable

MAX_ALIASED_CHARACTERS = 100_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_JSON_LITERAL = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")


class Plain(str):
    """A scalar without quotes. `comment` is the ` # ...` after it, which a description keeps as text."""

    comment = ""


def read_yaml(text: str) -> Any:
    """The first document, as strings, lists and dicts. Raises Unusable, naming the line."""
    try:
        events = yaml.parse(text, Loader=_LOADER)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        value = _Builder(text, events).build(first, 0, in_flow=False) if first else ""
        next(events, None)  # text after the value is an error that only shows now
        next(events, None)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        reason = getattr(error, "problem", None) or "it holds a control character"
        raise InvalidYaml(reason, mark) from error
    return value


def with_json_types(value: Any) -> Any:
    """Give unquoted numbers, booleans and nulls their JSON types, for data such as a JSON Schema."""
    if isinstance(value, dict):
        return {str(key): with_json_types(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_json_types(item) for item in value]
    if isinstance(value, Plain) and _JSON_LITERAL.fullmatch(value.lower()):
        return json.loads(value.lower())
    return value if isinstance(value, int | float) else str(value)


class InvalidYaml(Unusable):
    def __init__(self, reason: str, mark: Any = None) -> None:
        where = f"line {mark.line + 1}: " if mark else ""
        super().__init__(f"it is not valid YAML ({where}{reason})", "correct it, or put the text in quotes")
        self.reason = reason


class _Builder:
    """Builds from parser events, since PyYAML's own composer has no limit on depth or aliases."""

    def __init__(self, text: str, events: Iterator[Any]) -> None:
        self.lines = re.split("\r\n|[\n\r\x85\u2028\u2029]", text)
        self.events = events
        self.anchors: dict[str, Any] = {}
        self.aliased = 0

    def build(self, event: Any, depth: int, in_flow: bool) -> Any:
        self._check_limits(depth)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InvalidYaml(f"*{event.anchor} has no anchor", event.start_mark)
            self._count_aliased(self.anchors[event.anchor], depth)
            return self.anchors[event.anchor]
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            raise InvalidYaml(f"{event.tag!r} is read as a tag", event.start_mark)
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, in_flow)
        else:
            items = []
            while not isinstance(item := next(self.events), yaml.CollectionEndEvent):
                items.append(self.build(item, depth + 1, bool(event.flow_style)))
            value = items if isinstance(event, yaml.SequenceStartEvent) else self._mapping(items, event)
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def _scalar(self, event: Any, in_flow: bool) -> Any:
        if event.style:
            return event.value
        mark = event.end_mark
        rest = "" if in_flow or mark.line >= len(self.lines) else self.lines[mark.line][mark.column :]
        if re.match(r" #\S", rest):
            return Plain((event.value + rest).strip())
        plain = Plain(event.value)
        if plain and rest.startswith(" #"):
            plain.comment = rest.rstrip()
        return plain

    def _mapping(self, items: list[Any], event: Any) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, str):
                raise InvalidYaml("a key is not text", event.start_mark)
            if key in mapping:
                raise InvalidYaml(f"the key {key!r} is repeated", event.start_mark)
            mapping[str(key)] = value
        return mapping.pop("<<") | mapping if isinstance(mapping.get("<<"), dict) else mapping

    def _count_aliased(self, value: Any, depth: int) -> None:
        self.aliased += 1 + len(value)
        self._check_limits(depth)
        if not isinstance(value, str):
            for item in [*value, *value.values()] if isinstance(value, dict) else value:
                self._count_aliased(item, depth + 1)

    def _check_limits(self, depth: int) -> None:
        if depth > MAX_NESTING:
            raise Unusable(f"its YAML is nested over {MAX_NESTING} deep", "flatten it")
        if self.aliased > MAX_ALIASED_CHARACTERS:
            cause = f"its YAML aliases repeat over {MAX_ALIASED_CHARACTERS:,} characters"
            raise Unusable(cause, "use fewer aliases")
