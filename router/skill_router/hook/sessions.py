"""What the hook remembers of a session between prompts: the ids of skills, never what was typed."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from skill_router.hosts.host import Host
from skill_router.routing.parsed_message import Duration, ParsedMessage
from skill_router.system.storage import cache_folder, digest, make_folder, mark_used, prune
from skill_router.system.versions import version_mismatch
from skill_router.values.decision import Level

VERSION = 1
SESSIONS_KEPT = 200


@dataclass(slots=True)
class SessionState:
    turn_id: str = ""  # of the last prompt, if the host gives one
    refusal_history: list[ParsedMessage] = field(default_factory=list)  # from the first one on, with no text
    # What the model still has in its context.
    sent: dict[str, Level] = field(default_factory=dict)  # "full" if the user named the skill
    times_sent: Counter[str] = field(default_factory=Counter)
    typed: set[str] = field(default_factory=set)  # loaded by the host, for a name in a prompt
    loaded: set[str] = field(default_factory=set)  # by the agent; for when the transcript is too long
    # What has been added to the counts of use. Each skill counts once in a session.
    pointed_at: dict[str, int] = field(default_factory=dict)  # the transcript's size at its first pointer
    observed: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)

    def add_sent(self, sent: Mapping[str, Level]) -> None:
        self.times_sent.update(sent.keys())
        self.sent |= {id: level for id, level in sent.items() if self.sent.get(id) != "full"}

    def affects_refusals(self, turn: ParsedMessage) -> bool:
        """Whether the turn makes a refusal, or may end an earlier one."""
        return bool(self.refusal_history or turn.refused or turn.refuses_all)

    def forget_context(self) -> None:
        self.sent, self.times_sent, self.typed, self.loaded = {}, Counter(), set(), set()


class Session:
    """A file with a line for each event.

    Lines are only appended, so hooks that run at once need no lock and lose nothing. Where the file cannot be
    read or written, the worst is that a skill is sent again; `doctor` checks the folder.
    """

    def __init__(self, host: Host, session_id: str) -> None:
        self._path = cache_folder("sessions") / f"{digest(host.name, session_id)}.json"
        self._has_id, self._remembered_prompts = bool(session_id), host.forgets_after_prompts

    def read(self) -> SessionState:
        lines, memory = [], SessionState()
        with suppress(OSError):
            lines = self._path.read_bytes().splitlines()
            mark_used(self._path)
        prompts = [number for number, line in enumerate(lines) if b'"sent":' in line]
        limit = self._remembered_prompts
        last_forgotten = prompts[-limit] if limit and len(prompts) >= limit else None
        for number, line in enumerate(lines):
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                _apply(dict(json.loads(line)), memory)
            if number == last_forgotten:
                memory.forget_context()
        return memory

    def add_prompt(self, sent: Mapping[str, Level], typed: Collection[str] = ()) -> None:
        """With the skills that were sent for it, and those that the host loaded for their names."""
        if sent or typed or self._remembered_prompts:
            self._append(sent=list(sent.items()), typed=list(typed))

    def add_counted(
        self, pointed_at: Mapping[str, int], observed: Collection[str], used: Collection[str]
    ) -> None:
        if pointed_at or observed or used:
            self._append(pointed_at=pointed_at, observed=list(observed), used=list(used))

    def add_loaded(self, ids: Collection[str]) -> None:
        if ids:
            self._append(loaded=list(ids))

    def add_turn_id(self, id: str) -> None:
        self._append(turn_id=id)

    def add_parsed_message(self, turn: ParsedMessage) -> None:
        self._append(
            requested=sorted(turn.requested),
            refused=turn.refused,
            refuses_all=turn.refuses_all,
            allows_all=turn.allows_all,
            duration=turn.duration.name,
            continues_task=turn.continues_task,
        )

    def add_compaction(self) -> None:
        self._append(compacted=True)

    def _append(self, **values: object) -> None:
        if self._has_id:
            with suppress(OSError):
                make_folder(self._path.parent)
                with self._path.open("ab") as stream:
                    # The line break comes first, in case the last line was cut.
                    stream.write(f"\n{json.dumps({'version': VERSION} | values)}".encode())


def prune_sessions() -> None:
    prune(cache_folder("sessions"), "*.json", keep=SESSIONS_KEPT)


def _apply(line: dict[str, Any], memory: SessionState) -> None:
    if "version" not in line and all(isinstance(age, int) for age in line.values()):  # from release 0.1
        memory.add_sent(dict.fromkeys(line, "full"))
    elif version_mismatch(line["version"], VERSION):
        return
    elif line.get("compacted"):
        memory.forget_context()
    elif "refused" in line:
        memory.refusal_history.append(_parsed_message_in(line))
    else:
        memory.turn_id = line.get("turn_id", memory.turn_id)
        pairs = line.get("sent", ())
        memory.add_sent({str(id): level for id, level in pairs if level in ("full", "pointer")})
        memory.typed.update(line.get("typed", ()))
        memory.loaded.update(line.get("loaded", ()))
        sizes = dict(line.get("pointed_at", ()))
        memory.pointed_at |= {id: size for id, size in sizes.items() if isinstance(size, int)}
        memory.observed.update(line.get("observed", ()))
        memory.used.update(line.get("used", ()))


def _parsed_message_in(line: dict[str, Any]) -> ParsedMessage:
    return ParsedMessage(
        text="",
        mentions=(),
        requested=frozenset(line["requested"]),
        refused=tuple(line["refused"]),
        refuses_all=bool(line["refuses_all"]),
        allows_all=bool(line["allows_all"]),
        duration=Duration[line["duration"]],
        continues_task=bool(line["continues_task"]),
    )
