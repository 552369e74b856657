"""What a check reports, and how a user leaves some of it out."""

from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, Self

from skill_router.library.names import did_you_mean
from skill_router.values.errors import RouterError
from skill_router.values.skill import Skill
from skill_router.values.unicode import fold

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
    "outdated": "tuning files made for an earlier model",
    "repaired": "files that were not read as written",
    "spec": "departures from the Agent Skills spec",
    "defaulted": "defaults that stand in",
}
KINDS = ERRORS | WARNINGS


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Literal["error", "warning"] = field(init=False)
    kind: str
    skills: tuple[str, ...]  # the ids concerned; empty if the file did not load
    file: str  # the first skill's file; empty for a skill made in code
    cause: str
    fix: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "severity", "error" if self.kind in ERRORS else "warning")

    def file_within(self, folder: Path) -> Path:
        """Relative to the folder, if it is inside it."""
        file = Path(self.file)
        return file.relative_to(folder) if file.is_relative_to(folder) else file

    @classmethod
    def about(cls, *skills: Skill, kind: str, cause: str, fix: str) -> Self:
        return cls(kind, tuple(skill.id for skill in skills), str(skills[0].path or ""), cause, fix)


@dataclass(frozen=True, slots=True)
class Ignore:
    """Findings to leave out, by kind and skill."""

    kind: str
    skill: str  # a glob

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, skill = (fold(part.strip()) for part in text.partition(":"))
        if kind not in ("*", "eager", *KINDS):  # stored configs may name eager, which is no longer reported
            fix = did_you_mean(kind, KINDS, f"write KIND or KIND:SKILL, with * or one of {', '.join(KINDS)}")
            raise RouterError(f"cannot ignore {text!r}, as no kind of finding is named {kind!r}: {fix}")
        return cls(kind, skill or "*")

    def covers(self, finding: Finding) -> bool:
        """A file that did not load is matched by the id that its skill would have had."""
        file = Path(finding.file)
        names = finding.skills or [file.parent.name if file.stem.lower() == "skill" else file.stem]
        return self.kind in ("*", finding.kind) and any(fnmatchcase(fold(name), self.skill) for name in names)
