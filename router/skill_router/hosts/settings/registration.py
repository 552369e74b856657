"""The hook in a host's settings, whatever their format: the command, and the changes that put it there."""

import math
import re
import shlex
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from skill_router.hosts.deadline import DEFAULT_SECONDS
from skill_router.hosts.settings.files import Draft, SettingsFile

Shell = Literal["bash", "powershell"]

SPARE_SECONDS = 10  # the host's own timeout also covers starting Python
SHRUNK = " # and shrank the listing"

_LINE = re.compile(
    r"(?P<python>.+) -P -m skill_router hook (?P<host>\w+)(?: --deadline (?P<deadline>\d+(?:\.\d+)?))?"
    rf"; exit 0(?P<shrunk>{SHRUNK})?"
)
_POWERSHELL_QUOTE = "(['‘’‚‛])"  # it ends a string at any of these, unless that is doubled


@dataclass(frozen=True, slots=True)
class Command:
    """What a host runs for each prompt."""

    host: str
    deadline: float = DEFAULT_SECONDS
    shrunk: bool = False  # tells uninstall that the listing setting is not the user's own
    python: str = field(default_factory=lambda: Path(sys.executable).as_posix())

    @classmethod
    def parse(cls, line: str) -> Self | None:
        """None for a line that `line` did not write, in this release or an earlier one."""
        if not (match := _LINE.fullmatch(line)):
            return None
        deadline = float(match["deadline"] or DEFAULT_SECONDS)
        return cls(match["host"], deadline, bool(match["shrunk"]), _unquoted(match["python"]))

    @property
    def arguments(self) -> list[str]:
        """The interpreter's arguments. -P keeps a project's own files from being imported."""
        option = ["--deadline", f"{self.deadline:g}"] if self.deadline != DEFAULT_SECONDS else []
        return ["-P", "-m", "skill_router", "hook", self.host, *option]

    @property
    def timeout(self) -> int:
        """The seconds that the host should allow."""
        return math.ceil(self.deadline + SPARE_SECONDS)

    def line(self, shell: Shell) -> str:
        """`exit 0` covers a missing Python, whose exit status would make Gemini CLI reject the prompt."""
        mark = SHRUNK if self.shrunk else ""
        return f"{_quoted(self.python, shell)} {' '.join(self.arguments)}; exit 0{mark}"


class Registration(ABC):
    """One host's settings, the user's or a project's. Nothing is written until its changes are saved."""

    file: SettingsFile  # the one that holds the hook
    command: Command | None  # as an earlier install left it

    @property
    @abstractmethod
    def changes(self) -> Sequence[Draft]: ...

    @abstractmethod
    def add(self, deadline: float | None, shrink: bool) -> None:
        """Options that are not given keep their values from an earlier install."""

    @abstractmethod
    def remove(self) -> None: ...

    @abstractmethod
    def problems(self, cwd: Path, reinstall: str) -> Iterator[str]:
        """Why the host would not run the registered command. `reinstall` is the fix that repeats `add`."""


def _quoted(path: str, shell: Shell) -> str:
    if shell == "bash":
        return shlex.quote(path)
    if re.fullmatch(r"[\w/:.-]+", path, re.ASCII):  # then it also runs if the host picks another shell
        return path
    return "& '{}'".format(re.sub(_POWERSHELL_QUOTE, r"\1\1", path))


def _unquoted(word: str) -> str:
    if word.startswith("& '"):
        return re.sub(rf"{_POWERSHELL_QUOTE}\1", r"\1", word[3:-1])
    return word[1:-1].replace("'\"'\"'", "'") if word.startswith("'") else word
