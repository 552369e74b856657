"""How trouble is reported: an error stops a call, a diagnostic does not."""

from dataclasses import dataclass
from typing import Literal


class RouterError(Exception):
    """Something that the user can put right. The message is one line that names the cause."""


class UnknownSkillError(RouterError):
    """No skill has that name. The message offers the nearest ones."""


class SkillOverflowError(RouterError):
    """With `overflow="error"`: the skills that a message mentions exceed `max_skills` or the budget."""


def missing_extra(extra: str, purpose: str) -> RouterError:
    return RouterError(f'{purpose} needs the {extra} extra: in the checkout, run pip install ".[{extra}]"')


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A file, or a part of one, that was not taken as written."""

    kind: Literal["skipped", "repaired", "shadowed", "ignored", "defaulted"]
    file: str
    cause: str
    fix: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.file}: {self.cause}. Fix: {self.fix}."


class MissingDependency(Diagnostic):
    """A skill or an agent names a skill or a toolset that is not there."""

    __slots__ = ()
