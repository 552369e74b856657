"""The cases that authors keep in a skill's own folder, in the layouts that other tools write."""

from pathlib import Path
from typing import Any

from skill_router.cases.rows import MAX_CASES_BYTES, json_members, read_json
from skill_router.library.files import Unusable, read_text

TRIGGERS = "evals/triggers.json"
PATTERNS = (TRIGGERS, "evals/evals.json", "evaluations/*.json")

_QUERY_KEYS = ("query", "prompt", "question", "input")
_LISTS = ("evals", "queries", "cases", "tests")
_LABELLED_LISTS = {"should_trigger": True, "should_not_trigger": False}


def eval_files(folder: Path) -> list[Path]:
    files = (file for pattern in PATTERNS for file in sorted(folder.glob(pattern)))
    return [file for file in files if not file.name.startswith(".")]


def read_eval_rows(file: Path) -> list[tuple[int, Any]]:
    """Rows with our keys, each with its line number."""
    text = read_text(file, limit=MAX_CASES_BYTES)
    data = read_json(text) if text.strip() else []
    # A task shows what its skill is for. A trigger query may go either way, so it needs a label.
    default = None if file.match(TRIGGERS) else True
    if isinstance(data, list):
        rows = [(line, _row(item, default)) for line, _, item in json_members(text)]
    elif isinstance(data, dict) and not data.keys().isdisjoint(_QUERY_KEYS):
        rows = [(1, _row(data, default))]
    elif isinstance(data, dict):
        members = list(json_members(text))
        rows = [
            (line, _row(item, _LABELLED_LISTS.get(key, default)))
            for (_, _, key), (_, start, value) in zip(members[::2], members[1::2], strict=True)
            if key in (*_LISTS, *_LABELLED_LISTS) and isinstance(value, list)
            for line, _, item in json_members(text, start)
        ]
    else:
        rows = []
    if not rows:
        raise Unusable("it holds no cases", 'write [{"query": "...", "should_trigger": true}]')
    return rows


def _row(item: Any, should_trigger: bool | None) -> Any:
    if isinstance(item, str):
        item = {"query": item}
    if not isinstance(item, dict):
        return item  # refused later, with its line
    row = dict(item)
    if key := next((key for key in _QUERY_KEYS if key in row), None):
        row["query"] = row.pop(key)
    labels = {"relevant", "forbidden", "shouldtrigger"}
    if any("".join(filter(str.isalpha, key.lower())) in labels for key in row):
        return row
    if "expected_skill" not in row:
        return row | {"should_trigger": should_trigger}
    return row | ({"relevant": name} if (name := row["expected_skill"]) else {"should_trigger": False})
