"""A tool as a skill: its name in words, its description, and a body that lists its parameters."""

import re
from collections.abc import Iterator
from typing import Any

from skill_router.values.unicode import without_surrogates

_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_NESTING_KEYS = ("items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf")


def as_skill(
    id: str, name: str, title: str, description: str, schema: dict[str, Any]
) -> tuple[dict[str, Any], str]:
    """The skill's values and its body. The id differs from the name only where tools share a name."""
    tool = {"name": id, "description": description} | ({"parameters": schema} if schema else {})
    about = without_surrogates(description.strip() or title.strip() or _in_words(name))
    values: dict[str, Any] = {"id": id, "name": _in_words(id), "description": about, "tools": [tool]}
    if id != name:
        values["aliases"] = [name]
    if title.strip() and description.strip():
        values["tags"] = [without_surrogates(title)]
    lines = dict.fromkeys(f"- {line}" for line in _parameters(schema))
    return values, without_surrogates("\n".join([about, *lines]))


def _in_words(name: str) -> str:
    return " ".join(_WORD_BREAK.sub(" ", name).split()) or name


def _parameters(top: dict[str, Any]) -> Iterator[str]:
    """A line for each, nested and shared ones too, with the values that it may take."""
    queue: list[tuple[str, Any]] = [("", top)]
    for name, schema in queue:
        if isinstance(schema, list):
            queue += [(name, each) for each in schema]
            continue
        schema = schema if isinstance(schema, dict) else {}
        about, choices = schema.get("description"), schema.get("enum", [schema.get("const")])
        parts = [_in_words(name), " ".join(about.split()) if isinstance(about, str) else ""]
        if isinstance(choices, list):
            parts.append(", ".join(_in_words(choice) for choice in choices if isinstance(choice, str)))
        if line := ": ".join(filter(None, parts)):
            yield line
        queue += [("", schema[key]) for key in _NESTING_KEYS if key in schema]
        for key in ("properties", "$defs", "definitions"):
            if isinstance(schema.get(key), dict):
                queue += schema[key].items()
