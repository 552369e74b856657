"""Findings that a library has chosen to live with, so that only new ones fail."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from skill_router.checks.finding import Finding
from skill_router.library.files import Unusable, read_text
from skill_router.system.storage import atomic_write
from skill_router.values.errors import RouterError

VERSION = 1
MAX_BYTES = 64 << 20
# Their causes change with the model, the other skills or the machine, while the trouble stays the same.
UNSTEADY = ("skipped", "shadowed", "weak", "eager", "alike")

_COUNT = re.compile(r"(?<![\w./-])\d[\d,]*(?= |$)")


class Baseline:
    """Saved findings, matched wherever the library now lies."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        self._skills: dict[tuple[str, ...], list[set[str]]] = defaultdict(list)
        for finding in findings:
            self._skills[_identity(finding)].append(set(finding.skills))

    @classmethod
    def read(cls, path: str) -> Self:
        again = "name a file that check --save-baseline wrote"
        try:
            saved = json.loads(read_text(Path(path).expanduser(), limit=MAX_BYTES))
            if (version := saved.get("version", VERSION)) != VERSION:
                raise Unusable(f"its version is {version!r}, but this release reads only {VERSION}", again)
            rows = saved["findings"]
            return cls([Finding(r["kind"], tuple(r["skills"]), r["file"], r["cause"], "") for r in rows])
        except Unusable as problem:
            raise RouterError(f"{path}: {problem}") from problem
        except json.JSONDecodeError as error:
            raise RouterError(f"{path}: it is not valid JSON ({error}): {again}") from error
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise RouterError(f"{path}: it is not a baseline: {again}") from error

    def covers(self, finding: Finding) -> bool:
        """A group of alike skills that has lost a member is no news."""
        return any(known.issuperset(finding.skills) for known in self._skills.get(_identity(finding), ()))


def save_baseline(path: str, findings: Sequence[Finding]) -> None:
    """Sorted, and one finding a line, so that a change to it is easy to review."""
    if any(finding.kind == "empty" for finding in findings):
        raise RouterError("no skill was loaded, so there is nothing to save: name a folder that holds skills")
    if (file := Path(path).expanduser()).exists():
        try:
            Baseline.read(path)
        except RouterError as error:
            raise RouterError(
                f"{path} is not a baseline to replace: delete it, or name another file"
            ) from error
    rows = (
        {"kind": f.kind, "skills": f.skills, "file": f.file_within(Path.cwd()).as_posix(), "cause": f.cause}
        for f in findings
    )
    lines = ",\n".join(sorted(map(json.dumps, rows)))
    try:
        with atomic_write(file) as stream:
            stream.write(f'{{"version": {VERSION}, "findings": [\n{lines}\n]}}\n'.encode())
    except OSError as error:
        raise RouterError(f"{path} cannot be written ({error.strerror}): name another file") from error


def _identity(finding: Finding) -> tuple[str, ...]:
    cause = "" if finding.kind in UNSTEADY else _COUNT.sub("", finding.cause)
    *folders, name = re.split(r"[\\/]", finding.file)
    place = [*folders[-1:], name] if name.lower().startswith("skill.") else [name]
    return (finding.kind, cause, *(() if finding.skills else place))
