"""The hook's entries in a host's settings."""

import math
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from skill_router.hosts.deadline import DEFAULT_SECONDS
from skill_router.hosts.host import Host, Setting
from skill_router.hosts.json_text import Keys
from skill_router.hosts.settings import Draft, dig
from skill_router.values.errors import RouterError

SPARE_SECONDS = 10  # the host's own timeout also covers starting Python
SHRUNK = " # and shrank the listing"  # tells uninstall that the setting is not the user's own

_COMMAND = re.compile(
    r"(?P<python>.+) -P -m skill_router hook \w+(?: --deadline (?P<deadline>\d+(?:\.\d+)?))?"
    rf"; exit 0(?P<shrunk>{SHRUNK})?"
)


class Registration:
    """One host's settings, the user's or a project's. Nothing is written until its drafts are saved."""

    def __init__(self, host: Host, project: Path | None) -> None:
        self.host, self._listing = host, host.small_listing(project)
        self.hooks = Draft(host.hooks_file(project))
        self._drafts = [self.hooks]
        # What an earlier install chose stays, unless it is chosen anew.
        self.command = next((command for _, command in self._entries(host.prompt_event)), None)
        self._shrunk = bool(self.command and self.command["shrunk"])

    @property
    def changes(self) -> list[Draft]:
        return [draft for draft in self._drafts if draft.text != draft.original]

    @property
    def python(self) -> str:
        """The interpreter that the registered command runs."""
        quoted = self.command["python"] if self.command else ""
        return re.sub(r"^(?:& )?'|'$", "", quoted).replace("'\"'\"'", "'").replace("''", "'")

    @property
    def place(self) -> tuple[int, int]:
        """The prompt hook's group, and its position in that."""
        keys = self._entries(self.host.prompt_event)[0][0]
        return int(keys[2]), int(keys[4])

    @property
    def missing_events(self) -> list[str]:
        return [event for event in self._events if not self._entries(event)]

    def add(self, deadline: float | None, shrink: bool) -> None:
        if shrink:
            self._shrink_listing()
        deadline = deadline or float((self.command and self.command["deadline"]) or DEFAULT_SECONDS)
        timeout = math.ceil(deadline + SPARE_SECONDS) * self.host.timeout_units_per_second
        hook = {"type": "command", "command": self._command(deadline), "timeout": timeout}
        for event, filters in self._events.items():
            # Codex knows a trusted hook by its place, so ours goes last and moves no other.
            if not (entries := self._entries(event)):
                end = len(self.hooks.get(["hooks", event], list[Any]()))
                self.hooks.put(["hooks", event, end], {**filters, "hooks": [hook]})
            for keys, _ in entries:
                for key, value in hook.items():
                    self.hooks.put([*keys, key], value)

    def remove(self) -> None:
        if self._shrunk and (setting := self._listing):
            draft = self._draft_of(setting)
            if draft.get(setting.keys, object()) == setting.value:
                draft.remove(setting.keys)
            self._drafts.reverse()  # the mark goes last, so that a failure in between can be retried
        for event in self._events:
            while entries := self._entries(event):
                keys = entries[0][0]
                is_alone = len(self.hooks.values["hooks"][event][keys[2]]["hooks"]) == 1
                self.hooks.remove(keys[:3] if is_alone else keys)

    @property
    def _events(self) -> dict[str, dict[str, str]]:
        return {self.host.prompt_event: {}, **self.host.compaction_events}

    def _entries(self, event: str) -> list[tuple[Keys, re.Match[str]]]:
        return [
            (["hooks", event, group, "hooks", place], command)
            for group, values in enumerate(dig(self.hooks.values, ["hooks", event], list[Any]()))
            for place, hook in enumerate(dig(values, ["hooks"], list[Any]()))
            if (command := _COMMAND.fullmatch(dig(hook, ["command"], "")))
        ]

    def _command(self, deadline: float) -> str:
        # -P keeps a project's own files from being imported. `exit 0` holds even if Python is gone, which
        # Gemini CLI would take for a refusal of the prompt.
        option = f" --deadline {deadline:g}" if deadline != DEFAULT_SECONDS else ""
        words = f"{_quoted_python(self.host)} -P -m skill_router hook {self.host.name}{option}"
        return f"{words}; exit 0{SHRUNK * self._shrunk}"

    def _shrink_listing(self) -> None:
        if not (setting := self._listing):
            raise RouterError(f"{self.host.title} has no setting for its listing: leave out --shrink-listing")
        draft, unset = self._draft_of(setting), object()
        if (value := draft.get(setting.keys, unset)) is unset:
            draft.put(setting.keys, setting.value)
            self._shrunk = True
        elif value != setting.value:
            name = ".".join(setting.keys)
            raise RouterError(f"{setting.file.path}: {name} is {value!r}: remove it to use --shrink-listing")

    def _draft_of(self, setting: Setting) -> Draft:
        if setting.file != self.hooks.file:
            self._drafts.append(Draft(setting.file))
        return self._drafts[-1]


def _quoted_python(host: Host) -> str:
    python = Path(sys.executable).as_posix()
    if sys.platform == "win32" and host.shell_on_windows == "powershell":
        return "& '{}'".format(python.replace("'", "''"))
    return shlex.quote(python)
