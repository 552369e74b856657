"""The cases that authors keep in a skill's own folder, in the layouts that other tools write."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skill_router.cases.rows import MAX_CASES_BYTES, json_members, read_json
from skill_router.library.files import Unusable, read_text

TRIGGERS = "evals/triggers.json"
PATTERNS = (TRIGGERS, "evals/evals.json", "evaluations/*.json")

_QUERY_KEYS = ("query", "prompt", "question", "input")
_CASE_LISTS = ("evals", "queries", "cases", "tests", "test_cases", "prompts")
_LABEL_KEYS = ("expect", "expected", "type", "kind", "label", "category")
# The words with which other tools label a query, in a key or a value: should_trigger, negative, no-trigger.
_LABEL = re.compile(
    r"(?:should_?|expect(?:ed)?_)?(?P<negation>(?:not?|non|n'?t)_)?"
    r"(?:triggers?|activate|positives?|(?P<negative>negatives?))(?:_(?:queries|prompts|cases|examples))?"
)


def eval_files(folder: Path) -> list[Path]:
    files = (file for pattern in PATTERNS for file in sorted(folder.glob(pattern)))
    return [file for file in files if not file.name.startswith(".")]


def read_eval_rows(file: Path) -> list[tuple[int, Any]]:
    """Rows with our keys, each with its line number."""
    text = read_text(file, limit=MAX_CASES_BYTES)
    data = read_json(text) if text.strip() else []
    # A task in the other files is a positive case. A trigger query can be either, so it needs a label.
    default = None if file.match(TRIGGERS) else True
    if not (rows := list(_rows(text, 0, 1, data, default, holds_cases=True))):
        raise Unusable("it holds no cases", 'write [{"query": "...", "should_trigger": true}]')
    return rows


def _rows(
    text: str, start: int, line: int, value: Any, should_trigger: bool | None, holds_cases: bool
) -> Iterator[tuple[int, Any]]:
    """The cases in the JSON value at `start`, however they are grouped.

    Plain strings are cases only in a list whose key says so. Elsewhere they are notes, such as tags.
    """
    if _is_case(value):
        yield line, _row(value, should_trigger)
    elif isinstance(value, list) and (holds_cases or any(map(_is_case, value))):
        yield from ((line, _row(item, should_trigger)) for line, _, item in json_members(text, start))
    elif isinstance(value, dict):
        members = list(json_members(text, start))
        for (_, _, key), (line, start, member) in zip(members[::2], members[1::2], strict=True):
            label = _label(key)
            inner = should_trigger if label is None else label
            yield from _rows(
                text, start, line, member, inner, label is not None or _snake_case(key) in _CASE_LISTS
            )


def _is_case(value: Any) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(_QUERY_KEYS)


def _snake_case(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", key.strip()).lower()


def _label(words: object) -> bool | None:
    """Whether these words say that a query should trigger the skill. None if they are no label."""
    match = _LABEL.fullmatch(_snake_case(words)) if isinstance(words, str) else None
    return not (match["negation"] or match["negative"]) if match else None


def _row(item: Any, should_trigger: bool | None) -> Any:
    if isinstance(item, str):
        item = {"query": item}
    if not isinstance(item, dict):
        return item  # refused later, with its line
    row = dict(item)
    if key := next((key for key in _QUERY_KEYS if key in row), None):
        row["query"] = row.pop(key)
    if not {"relevant", "forbidden", "should_trigger"}.isdisjoint(key.lower() for key in row):
        return row
    if "expected_skill" in row:
        return row | ({"relevant": name} if (name := row["expected_skill"]) else {"should_trigger": False})
    for key, value in list(row.items()):
        if isinstance(value, bool) and (label := _label(key)) is not None:  # "shouldNotTrigger": true
            should_trigger = row.pop(key) == label
        elif key in _LABEL_KEYS and (label := _label(value)) is not None:  # "expect": "no-trigger"
            should_trigger = label
    return row | {"should_trigger": should_trigger}
