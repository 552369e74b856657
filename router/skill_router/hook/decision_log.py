"""What the hook decided, a line for each prompt. It holds what was typed, so only the user turns it on."""

import json
import os
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypedDict

from skill_router.cases.lessons import query_of
from skill_router.hosts.host import Event, Host
from skill_router.system.storage import atomic_write, writing_alone
from skill_router.values.decision import Decision
from skill_router.values.reasons import WhyNot

VERSION = 1
MAX_BYTES = 4 << 20  # then the older half goes
LOCK_SECONDS = 1  # a prompt waits no longer for its record


class Sent(TypedDict):
    id: str
    confidence: float
    reasons: list[str]


class Entry(TypedDict):
    version: int
    time: str
    host: str
    session: str
    cwd: str
    query: str
    sent: list[Sent]
    held: list[str]  # selected too, but the model had them already


def entry_of(host: Host, event: Event, decision: Decision) -> Entry:
    return Entry(
        version=VERSION,
        time=datetime.now().astimezone().isoformat(),
        host=host.name,
        session=event.session_id[:100],
        cwd=str(event.cwd),
        query=query_of(event.prompt),
        sent=[
            Sent(id=skill.id, confidence=round(skill.confidence, 2), reasons=list(skill.reasons))
            for skill in decision.selected
        ],
        held=[skill.id for skill in decision.dropped if skill.reason == WhyNot.IN_CONTEXT.value],
    )


class DecisionLog:
    def __init__(self) -> None:
        from platformdirs import user_state_path

        self.path: Path = user_state_path("skill-router", appauthor=False) / "decisions.jsonl"

    def add(self, entry: Entry) -> None:
        with writing_alone(self.path, LOCK_SECONDS):
            with open(self.path, "ab", opener=partial(os.open, mode=0o600)) as stream:
                stream.write(f"\n{json.dumps(entry)}".encode())  # the break first, in case a line was cut
                is_full = stream.tell() > MAX_BYTES
            if is_full:
                newer = self.path.read_bytes()[-MAX_BYTES // 2 :].partition(b"\n")[2]
                with atomic_write(self.path, private=True) as draft:
                    draft.write(newer)

    def read(self) -> tuple[list[Entry], int]:
        """The oldest first, and how many lines are damaged or of another version."""
        lines = []
        with suppress(FileNotFoundError):
            lines = list(filter(None, self.path.read_bytes().splitlines()))
        entries = list(filter(None, map(_entry_in, lines)))
        return entries, len(lines) - len(entries)

    def clear(self) -> None:
        if self.path.exists():
            with writing_alone(self.path):
                for path in (self.path, *self.path.parent.glob(f".{self.path.name}.*.draft")):
                    path.unlink(missing_ok=True)


def _entry_in(line: bytes) -> Entry | None:
    with suppress(ValueError, KeyError, TypeError):
        entry: Entry = json.loads(line)
        if entry["version"] == VERSION and Entry.__required_keys__ <= entry.keys():
            return entry
    return None
