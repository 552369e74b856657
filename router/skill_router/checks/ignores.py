"""Findings that a library wants left out, by kind and skill."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from skill_router.checks.finding import KINDS, Finding
from skill_router.library.names import did_you_mean
from skill_router.values.errors import RouterError
from skill_router.values.unicode import fold


@dataclass(frozen=True, slots=True)
class Ignore:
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
        """A file that gave no skill goes by the name that the skill would have had."""
        file = Path(finding.file)
        names = finding.skills or [file.parent.name if file.stem.lower() == "skill" else file.stem]
        return self.kind in ("*", finding.kind) and any(fnmatchcase(fold(name), self.skill) for name in names)
