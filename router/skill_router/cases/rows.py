"""The rows of a cases file, each with its line number, whatever the format."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

from skill_router.library.files import Unusable, read_text
from skill_router.library.yaml_text import Plain, read_yaml
from skill_router.values.errors import RouterError

MAX_CASES_BYTES = 64 << 20

Rows = Iterator[tuple[int, Any]]

_BEFORE_MEMBER = re.compile(r"\s*+[\[{,:]\s*+(?![\]}])")


@contextmanager
def located(location: object) -> Iterator[None]:
    """Prefix the message of any `RouterError` with a file or a line."""
    try:
        yield
    except RouterError as error:
        raise RouterError(f"{location}: {error}") from error


def read_rows(path: Path) -> list[tuple[int, Any]]:
    with located(path):
        if not (parse := FORMATS.get(path.suffix.lower())):
            raise Unusable("it is not a cases file", f"name one that ends in {', '.join(FORMATS)}")
        text = read_text(path, limit=MAX_CASES_BYTES)
        if not (rows := list(parse(text)) if text.strip() else []):
            raise Unusable("it holds no cases", "add some")
        return rows


def read_json(text: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = f"line {first_line + error.lineno - 1}: it is not valid JSON ({error.msg})"
        rest = text[error.pos : error.pos + 20].partition("\n")[0]
        raise Unusable(cause, f"correct it at column {error.colno}, near {rest!r}") from error
    except (ValueError, RecursionError) as error:
        raise Unusable(f"line {first_line} on: it is not usable JSON ({error})", "correct it") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {key!r} is repeated")
        mapping[key] = value
    return mapping


def _json_lines(text: str) -> Rows:
    if text.lstrip().startswith("["):
        raise Unusable("it is a JSON list", "name it .json, or write one case a line")
    for number, line in enumerate(text.split("\n"), 1):  # splitlines() would cut a query at U+2028
        if line.strip():
            yield number, read_json(line, number)


def _json_array(text: str) -> Rows:
    if not isinstance(read_json(text), list):
        raise Unusable("it is not a list of cases", 'write [{"query": ...}, ...]')
    return ((line, item) for line, _, item in json_members(text))


def json_members(text: str, start: int = 0) -> Iterator[tuple[int, int, Any]]:
    """The line, offset and value of each item of the valid array at `start`.

    For an object, its keys and values alternate.
    """
    decoder, line, end = json.JSONDecoder(), text.count("\n", 0, start) + 1, start
    while gap := _BEFORE_MEMBER.match(text, end):
        line += text.count("\n", start, start := gap.end())
        value, end = decoder.raw_decode(text, start)
        yield line, start, value


def _yaml(text: str) -> Rows:
    if not isinstance(items := read_yaml(text) or [], list):
        raise Unusable("it is not a list of cases", "start each with `- query:`")
    for line, item in zip(_yaml_item_lines(text), items, strict=True):
        if isinstance(item, dict):
            item = {key: None if _is_null(value) else value for key, value in item.items()}
        yield line, item


def _is_null(value: Any) -> bool:
    return isinstance(value, Plain) and value.lower() in ("null", "~")


def _yaml_item_lines(text: str) -> list[int]:
    lines, depth, ended = [], 0, False
    events: Iterator[Any] = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        for event in events:
            line = event.start_mark.line + 1
            if isinstance(event, yaml.NodeEvent):
                if ended and getattr(event, "value", None) != "":
                    raise Unusable(f"line {line}: a second YAML document starts", "delete the --- above it")
                if depth == 1:
                    lines.append(line)
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            ended = ended or isinstance(event, yaml.DocumentEndEvent)
    except yaml.YAMLError as error:
        raise Unusable("what follows its first document is not valid YAML", "delete it") from error
    return lines


def _table(text: str) -> Rows:
    # A spreadsheet's delimiter depends on its language: pick the one that gives the most columns.
    records = _records(text, max(",;\t", key=lambda delimiter: len(_header(text, delimiter))))
    if not (header := next((cells for _, cells in records if _is_header(cells)), None)):
        raise Unusable("no row has a column named query", "add the header query,relevant")
    names = [name.strip().lower() for name in header]
    if repeated := [name for index, name in enumerate(names) if name and name in names[:index]]:
        raise Unusable(f"the column {repeated[0]!r} is repeated", "keep one")
    for line, cells in records:
        filled = {index: cell for index, cell in enumerate(cells) if cell.strip()}
        if max(filled, default=0) >= len(names):
            raise Unusable(f"line {line}: it has more cells than the header", "put the query in quotes")
        if filled and cells != header:
            yield line, {names[index]: cell for index, cell in filled.items()}


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unusable(f"line {line}: it is not valid CSV ({error})", "check its quotes") from error


def _header(text: str, delimiter: str) -> list[str]:
    with suppress(Unusable):
        return next((cells for _, cells in _records(text, delimiter) if _is_header(cells)), [])
    return []


def _is_header(cells: list[str]) -> bool:
    return any(cell.strip().lower() == "query" for cell in cells)


FORMATS: dict[str, Callable[[str], Rows]] = {
    ".jsonl": _json_lines,
    ".json": _json_array,
    ".yaml": _yaml,
    ".yml": _yaml,
    ".csv": _table,
    ".tsv": _table,
}
