"""Edits to JSON text that leave the rest as it was typed, comments included."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

Keys = Sequence[str | int]

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])')
_SEPARATORS = re.compile(r"[\s,:]*")
_decode = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    start: int  # of its key, if it has one
    value: int
    end: int


def without_comments(text: str) -> str:
    """Comments become spaces, so that every position stays the same."""
    return _STRING_OR_COMMENT.sub(lambda match: match[1] or re.sub(".", " ", match[0]), text)


def without_trailing_commas(code: str) -> str:
    return _STRING_OR_TRAILING_COMMA.sub(lambda match: match[1] or " ", code)


def put(text: str, keys: Keys, value: Any) -> str:
    """Set a value, making the objects and lists that lead to it. An index past a list's end appends."""
    if not without_comments(text).strip():
        text = f"{text.rstrip()}\n{{}}\n".lstrip()
    code = without_comments(text)
    trail = _trail(code, keys)
    found, missing = trail[-1], keys[len(trail) - 1 :]
    if not missing:
        if _decode(code, found.value)[0] == value:
            return text
        return text[: found.value] + json.dumps(value, ensure_ascii=False) + text[found.end :]

    for key in reversed(missing[1:]):
        value = {key: value} if isinstance(key, str) else [value]
    label = f"{json.dumps(missing[0])}: " if isinstance(missing[0], str) else ""
    step = indented[1] if (indented := re.search(r'\n([ \t]+)"', code)) else "  "
    line = code[: found.value].rpartition("\n")[2]
    margin = "\n" + line[: len(line) - len(line.lstrip())]
    member = f"\n{label}{json.dumps(value, indent=step, ensure_ascii=False)}".replace("\n", margin + step)

    close = found.end - 1
    last_value, last_comment = len(code[:close].rstrip()), len(text[:close].rstrip())
    if last_value == found.value + 1:
        return text[:last_comment] + member + margin + text[close:]
    return f"{text[:last_value]},{text[last_value:last_comment]}{member}{text[last_comment:]}"


def remove(text: str, keys: Keys) -> str:
    """Remove an existing value, and then any enclosing object or list that has become empty."""
    code = without_comments(text)
    *_, parent, (start, _, end) = _trail(code, keys)
    before, after = text[:start], text[end:]
    if code[end:].lstrip().startswith(","):
        after = text[end : (comma := code.index(",", end))] + text[comma + 1 :]
    elif code[:start].rstrip().endswith(","):
        before = text[: (comma := code.rindex(",", 0, start))] + text[comma + 1 : start]
    if after.startswith("\n") or without_comments(f"{before.rstrip()}}}").endswith("}"):
        before = before.rstrip()  # anywhere else, what follows could end up inside a comment
    rest = before + after
    opening, close = parent.value + 1, parent.end - 1 - (len(text) - len(rest))
    if rest[opening:close].strip():
        return rest
    return remove(rest, keys[:-1]) if len(keys) > 1 else rest[:opening] + rest[close:]


def _trail(code: str, keys: Keys) -> list[_Member]:
    """The whole document, then the member at each key, for as long as there is one."""
    start = len(code) - len(code.lstrip())
    trail = [_Member(start, start, len(code.rstrip()))]
    for key in keys:
        if not (member := _members(code, trail[-1].value).get(key)):
            break
        trail.append(member)
    return trail


def _members(code: str, opening: int) -> dict[str | int, _Member]:
    members: dict[str | int, _Member] = {}
    end = opening + 1
    while code[start := _next_token(code, end)] not in "]}":
        key, end = _decode(code, start) if code[opening] == "{" else (len(members), start)
        end = _decode(code, value := _next_token(code, end))[1]
        members[key] = _Member(start, value, end)
    return members


def _next_token(code: str, position: int) -> int:
    return next(_SEPARATORS.finditer(code, position)).end()
