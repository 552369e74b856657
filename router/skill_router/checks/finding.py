"""What a check reports."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from skill_router.values.skill import Skill

# Worst first.
ERRORS = {
    "empty": "no skills",
    "skipped": "files that did not load",
    "dependency": "dependencies that cannot come along",
}
WARNINGS = {
    "shadowed": "skills hidden by another with their id",
    "ignored": "files or values that have no effect",
    "unfinished": "skills that are not finished",
    "trigger": "triggers that fire on everyday text",
    "weak": "descriptions that lose their own skill's requests",
    "size": "bodies too large for the budget",
    "alike": "skills so alike that they may be confused",
    "repaired": "files that were not read as written",
    "spec": "departures from the Agent Skills spec",
    "defaulted": "defaults that stand in",
}
KINDS = ERRORS | WARNINGS


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Literal["error", "warning"] = field(init=False)
    kind: str
    skills: tuple[str, ...]  # the ids concerned; none where a file gave no skill
    file: str  # of the first of them; empty if it was made in code
    cause: str
    fix: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "severity", "error" if self.kind in ERRORS else "warning")

    def file_within(self, folder: Path) -> Path:
        """Relative to the folder, if it lies there."""
        file = Path(self.file)
        return file.relative_to(folder) if file.is_relative_to(folder) else file

    @classmethod
    def about(cls, *skills: Skill, kind: str, cause: str, fix: str) -> Self:
        return cls(kind, tuple(skill.id for skill in skills), str(skills[0].path or ""), cause, fix)
