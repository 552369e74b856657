"""The hook format that Claude Code began and other hosts adopted: on the wire, and in settings."""

import json
import sys
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from skill_router.hosts.deadline import DEFAULT_SECONDS
from skill_router.hosts.host import Event, Host
from skill_router.hosts.settings.files import Draft, SettingsFile, dig
from skill_router.hosts.settings.json_text import Keys
from skill_router.hosts.settings.registration import Command, Registration
from skill_router.values.errors import RouterError

COMPACTIONS = ("PreCompact", "PostCompact")


class Setting(NamedTuple):
    file: SettingsFile
    keys: tuple[str, ...]
    value: float


class StandardHost(Host):
    """A host that uses this format. Each subclass overrides what it does differently."""

    prompt_event = "UserPromptSubmit"
    compaction_events: ClassVar[dict[str, dict[str, str]]] = {}  # each with its filter
    timeout_units_per_second = 1
    has_shell_key = False  # whether a hook can name its shell. On Windows the other hosts use PowerShell

    def read_event(self, values: dict[str, Any]) -> Event:
        name = dig(values, ["hook_event_name"], "")
        if name not in (self.prompt_event, "SessionStart", *COMPACTIONS):
            raise RouterError(f"its input is not a {self.prompt_event} event: register it for that one")
        by_user = name == self.prompt_event and not values.get("agent_id")  # a subagent's prompt has one
        return Event(
            dig(values, ["session_id"], ""),
            Path(dig(values, ["cwd"], "")).absolute(),
            dig(values, ["prompt"], "") if by_user else "",
            name in COMPACTIONS or values.get("source") == "compact",
        )

    def write_reply(self, values: dict[str, Any], context: str) -> str:
        output = {"hookEventName": self.prompt_event, "additionalContext": context}
        return json.dumps({"hookSpecificOutput": output})

    def registration(self, project: Path | None) -> Registration:
        return HookGroups(self, project)

    @abstractmethod
    def hooks_file(self, project: Path | None) -> SettingsFile:
        """Where the hook is registered: for a project, else for the user."""

    @abstractmethod
    def obstacles(self, file: SettingsFile, place: tuple[int, int], cwd: Path) -> list[str]:
        """Why the host would not run a hook that is registered in this file, at this (group, hook)."""

    def small_listing(self, project: Path | None) -> Setting | None:
        """The setting that shrinks the host's own list of skills."""
        return None


class HookGroups(Registration):
    """`{"hooks": {EVENT: [{"hooks": [{"type": "command", ...}]}]}}`"""

    def __init__(self, host: StandardHost, project: Path | None) -> None:
        self._host, self._listing = host, host.small_listing(project)
        self._events = {host.prompt_event: {}, **host.compaction_events}
        self.file = host.hooks_file(project)
        self._hooks = Draft(self.file)
        self._drafts = [self._hooks]
        self.command = next((command for _, command in self._entries(host.prompt_event)), None)

    @property
    def changes(self) -> list[Draft]:
        return [draft for draft in self._drafts if draft.text != draft.original]

    def add(self, deadline: float | None, shrink: bool) -> None:
        host, before = self._host, self.command
        shrunk = (shrink and self._shrink_listing()) or bool(before and before.shrunk)
        command = Command(host.name, deadline or (before.deadline if before else DEFAULT_SECONDS), shrunk)
        line = command.line("powershell" if sys.platform == "win32" else "bash")
        hook = {
            "type": "command",
            "command": line,
            "timeout": command.timeout * host.timeout_units_per_second,
        }
        if host.has_shell_key and line != command.line("bash"):
            hook["shell"] = "powershell"
        for event, filters in self._events.items():
            # Codex knows a trusted hook by its place, so ours goes last and moves no other.
            if not (entries := self._entries(event)):
                end = len(self._hooks.get(["hooks", event], list[Any]()))
                self._hooks.put(["hooks", event, end], {**filters, "hooks": [hook]})
            for keys, _ in entries:
                for key, value in hook.items():
                    self._hooks.put([*keys, key], value)

    def remove(self) -> None:
        if self.command and self.command.shrunk and (setting := self._listing):
            draft = self._draft_of(setting)
            if draft.get(setting.keys, object()) == setting.value:
                draft.remove(setting.keys)
            self._drafts.reverse()  # the hook goes last, so that a failure in between can be retried
        for event in self._events:
            while entries := self._entries(event):
                keys = entries[0][0]
                is_alone = len(self._hooks.values["hooks"][event][keys[2]]["hooks"]) == 1
                self._hooks.remove(keys[:3] if is_alone else keys)

    def problems(self, cwd: Path, reinstall: str) -> Iterator[str]:
        for event in self._events:
            if not self._entries(event):
                yield f"it is not registered for {event}: {reinstall}"
        keys = self._entries(self._host.prompt_event)[0][0]
        yield from self._host.obstacles(self.file, (int(keys[2]), int(keys[4])), cwd)

    def _entries(self, event: str) -> list[tuple[Keys, Command]]:
        return [
            (["hooks", event, group, "hooks", place], command)
            for group, values in enumerate(dig(self._hooks.values, ["hooks", event], list[Any]()))
            for place, hook in enumerate(dig(values, ["hooks"], list[Any]()))
            if (command := Command.parse(dig(hook, ["command"], "")))
        ]

    def _shrink_listing(self) -> bool:
        """True if this changed the setting, and False if it had that value already."""
        if not (setting := self._listing):
            raise RouterError(
                f"{self._host.title} has no setting for its listing: leave out --shrink-listing"
            )
        draft, unset = self._draft_of(setting), object()
        if (value := draft.get(setting.keys, unset)) is unset:
            draft.put(setting.keys, setting.value)
        elif value != setting.value:
            name = ".".join(setting.keys)
            raise RouterError(f"{setting.file.path}: {name} is {value!r}: remove it to use --shrink-listing")
        return value is unset

    def _draft_of(self, setting: Setting) -> Draft:
        if setting.file != self.file:
            self._drafts.append(Draft(setting.file))
        return self._drafts[-1]
