"""A saved list of known findings, so that only new ones fail."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from skill_router.checks.finding import Finding
from skill_router.library.files import Unusable, read_text
from skill_router.system.output import write_output
from skill_router.system.versions import version_mismatch
from skill_router.values.errors import RouterError

VERSION = 1
MAX_BYTES = 64 << 20
# The causes of these kinds change with the model, the other skills or the machine, so they are not compared.
VARYING = ("skipped", "shadowed", "weak", "alike")

_COUNT = re.compile(r"(?<![\w./-])\d[\d,]*(?= |$)")


def read_baseline(path: str) -> list[Finding]:
    fix = "name a file that check --save-baseline wrote"
    try:
        saved = json.loads(read_text(Path(path).expanduser(), limit=MAX_BYTES))
        if cause := version_mismatch(saved.get("version", VERSION), VERSION):
            raise Unusable(f"its {cause}", fix)
        return [
            Finding(str(row["kind"]), tuple(map(str, row["skills"])), str(row["file"]), str(row["cause"]), "")
            for row in saved["findings"]
        ]
    except Unusable as problem:
        raise RouterError(f"{path}: {problem}") from problem
    except json.JSONDecodeError as error:
        raise RouterError(f"{path}: it is not valid JSON ({error}): {fix}") from error
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise RouterError(f"{path}: it is not a baseline: {fix}") from error


def save_baseline(path: str, findings: Sequence[Finding]) -> None:
    """Sorted, and one finding per line, so that a change to it is easy to review."""
    if any(finding.kind == "empty" for finding in findings):
        raise RouterError("no skill was loaded, so there is nothing to save: name a folder that holds skills")
    if (file := Path(path).expanduser()).exists():
        try:
            read_baseline(path)
        except RouterError as error:
            raise RouterError(
                f"{path} is not a baseline to replace: delete it, or name another file"
            ) from error
    rows = (
        {"kind": f.kind, "skills": f.skills, "file": f.file_within(Path.cwd()).as_posix(), "cause": f.cause}
        for f in findings
    )
    lines = ",\n".join(sorted(map(json.dumps, rows)))
    write_output(file, f'{{"version": {VERSION}, "findings": [\n{lines}\n]}}\n', private=False)


def new_findings(
    found: Sequence[Finding], baseline: Sequence[Finding], roots: Sequence[Path]
) -> list[Finding]:
    """The findings that are not in the baseline. `roots` is where the library is now: it may have moved."""
    folders = [root.parent if root.is_file() else root for root in roots]
    # A manifest's skills may be beside its folder, as `skills/` is beside `data/`.
    folders += [root.parent.parent for root in roots if root.suffix == ".json"]
    saved: dict[tuple[str, ...], list[Finding]] = defaultdict(list)
    for known in baseline:
        file = known.file if known.skills else _relocated(known.file, folders)
        saved[_key(known, file, folders)].append(known)

    def is_known(finding: Finding) -> bool:
        entries = saved[_key(finding, finding.file, folders)]
        # A group of alike skills stays known when it loses a member or splits.
        entry = next((each for each in entries if set(each.skills).issuperset(finding.skills)), None)
        if entry and finding.kind != "alike":
            entries.remove(entry)  # it accounts for one finding only
        return entry is not None

    return [finding for finding in found if not is_known(finding)]


def _key(finding: Finding, file: str, folders: Sequence[Path]) -> tuple[str, ...]:
    """What a finding is matched by: its kind and cause, and its file if it names no skill."""
    path = Path(file)
    cause = _COUNT.sub("", finding.cause)
    if finding.kind == "skipped" and path.suffix == ".json":
        cause = finding.cause  # a manifest or a tool list has many entries, and only the cause says which
    elif finding.kind in VARYING:
        cause = ""
    if finding.skills:
        return finding.kind, cause
    if finding.kind == "skipped" or any(path.is_relative_to(folder) for folder in folders):
        return finding.kind, cause, os.path.abspath(file)
    return finding.kind, cause, path.name  # such as a config, whose place varies by machine


def _relocated(saved: str, folders: Sequence[Path]) -> str:
    """Where a saved path is now: the library's file that shares the longest path suffix with it."""
    path, cwd = Path(os.path.abspath(saved)), Path.cwd()
    if any(path.is_relative_to(folder) and not cwd.is_relative_to(folder) for folder in folders):
        return str(path)  # the library has not moved
    parts = tuple(re.split(r"[\\/]+", saved))
    tails = (parts[start:] for start in range(len(parts)))
    candidates = (folder.joinpath(*tail) for tail in tails for folder in folders)

    def shared_suffix(candidate: Path) -> int:
        return sum(candidate.parts[-count:] == parts[-count:] for count in range(1, len(parts) + 1))

    return str(max(filter(os.path.lexists, candidates), key=shared_suffix, default=saved))
