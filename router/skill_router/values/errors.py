"""How problems are reported: an error stops a call, a diagnostic does not."""

import sys
from dataclasses import dataclass
from typing import Literal


class RouterError(Exception):
    """Something that the user can fix. The message is one line that names the cause."""

    def __str__(self) -> str:
        return super().__str__().encode(errors="backslashreplace").decode()  # a path may not be UTF-8


class UnknownSkillError(RouterError):
    """No skill has that name. The message offers the nearest ones."""


class SkillOverflowError(RouterError):
    """With `overflow="error"`: the skills that a message mentions exceed `max_skills` or the budget."""


class MeaningUnavailable(RouterError):
    """The encoder failed on a message."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(f"meaning was unavailable ({type(cause).__name__}: {' '.join(str(cause).split())})")


def check_not_negative(name: str, value: int) -> None:
    if value < 0:
        raise RouterError(f"{name} is {value}: it must be 0 or more")


def missing_extra(extra: str, purpose: str) -> RouterError:
    """The error gives a command that installs into the running Python, which may not be the one on PATH."""
    from importlib.util import find_spec

    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return RouterError(f'{purpose} needs the {extra} extra: run {install} "semantic-skill-router[{extra}]"')


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A file, or a part of one, that could not be used as written."""

    kind: Literal["skipped", "repaired", "shadowed", "ignored", "defaulted", "outdated"]
    file: str
    cause: str
    fix: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.file}: {self.cause}. Fix: {self.fix}."


class MissingDependency(Diagnostic):
    """A skill or an agent names a skill or a toolset that is not there."""

    __slots__ = ()
