"""What the hook decided, a line for each prompt. It holds what was typed, so only the user turns it on."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NotRequired, TypedDict, cast

from skill_router.cases.lessons import query_of
from skill_router.hosts.host import Event, Host
from skill_router.hosts.known import HOSTS
from skill_router.system.storage import atomic_write, writing_alone
from skill_router.system.versions import version_mismatch
from skill_router.values.decision import Decision

VERSION = 1
MAX_BYTES = 4 << 20  # then the older half goes
LOCK_SECONDS = 1  # the longest that a prompt waits to be logged


class Sent(TypedDict):
    id: str
    confidence: float
    reasons: list[str]


class LoggedDecision(TypedDict):
    version: int
    time: str
    host: str
    session: str
    cwd: str
    query: str
    sent: list[Sent]
    held: list[str]  # selected too, but the model had them already
    dropped: NotRequired[dict[str, str]]  # the others that were not sent, with the reason


def logged(host: Host, event: Event, decision: Decision, held: Sequence[str] = ()) -> LoggedDecision:
    return LoggedDecision(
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
        held=list(held),
        dropped={skill.id: skill.reason for skill in decision.dropped if skill.id not in held},
    )


class DecisionLog:
    def __init__(self) -> None:
        from platformdirs import user_state_path

        self.path: Path = user_state_path("skill-router", appauthor=False) / "decisions.jsonl"

    def add(self, entry: LoggedDecision) -> None:
        with writing_alone(self.path, LOCK_SECONDS, trusted=True):
            with open(self.path, "ab", opener=partial(os.open, mode=0o600)) as stream:
                stream.write(f"\n{json.dumps(entry)}".encode())  # the break first, in case a line was cut
                is_full = stream.tell() > MAX_BYTES
            if is_full:
                newer = self.path.read_bytes()[-MAX_BYTES // 2 :].partition(b"\n")[2]
                with atomic_write(self.path, trusted=True) as draft:
                    draft.write(newer)

    def read(self) -> tuple[list[LoggedDecision], int]:
        """The oldest first, and how many lines are damaged or of another version."""
        lines = []
        with suppress(FileNotFoundError):
            lines = list(filter(None, self.path.read_bytes().splitlines()))
        entries = list(filter(None, map(_entry_in, lines)))
        return entries, len(lines) - len(entries)

    def clear(self) -> None:
        if self.path.exists():
            with writing_alone(self.path, trusted=True):
                for path in (self.path, *self.path.parent.glob(f".{self.path.name}.*.draft")):
                    path.unlink(missing_ok=True)


def _entry_in(line: bytes) -> LoggedDecision | None:
    with suppress(ValueError, OverflowError, RecursionError):
        match entry := json.loads(line):
            case {
                "time": str(time),
                "cwd": str(cwd),
                "query": str(query),
                "sent": [*sent],
                "held": [*held],
            } if (
                not version_mismatch(entry.get("version"), VERSION)
                and entry.get("host") in tuple(HOSTS)
                and isinstance(entry.get("session"), str)
                and datetime.fromisoformat(time).utcoffset() is not None
                and b"\0" not in os.fsencode(cwd)
                and query.encode().strip()
                and all(map(_is_sent, sent))
                and _are_texts(held)
                and isinstance(entry.get("dropped", {}), dict)
            ):
                return cast(LoggedDecision, entry)
    return None


def _is_sent(value: object) -> bool:
    match value:
        case {"id": str(), "confidence": int(confidence) | float(confidence), "reasons": [*reasons]}:
            return 0 <= confidence <= 1 and _are_texts(reasons)
    return False


def _are_texts(values: list[Any]) -> bool:
    return all(isinstance(value, str) for value in values)
