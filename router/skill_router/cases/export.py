"""Writing cases that were gathered from a user's prompts."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from skill_router.cases.case import Case
from skill_router.system.output import check_output, write_output
from skill_router.values.errors import RouterError


def check_new(path: Path) -> None:
    if path.suffix.lower() != ".jsonl":
        raise RouterError(f"{path} is not a JSON Lines file: give a name that ends in .jsonl")
    if os.path.lexists(path):  # the user may have corrected its labels
        raise RouterError(f"{path} exists already: move it away, or name another file")
    check_output(path)


def write_cases(path: Path, cases: Iterable[Case]) -> int:
    """Write the distinct cases to a new file that only its owner can read, and return their number."""
    check_new(path)
    rows = ({"query": case.query, "relevant": case.relevant, "group": case.group} for case in cases)
    lines = dict.fromkeys(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
    if lines:
        write_output(path, "".join(lines))
    return len(lines)
