"""Following the transcripts of live sessions, for evidence at each prompt and for the counts of use."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from skill_router.hook.counting import count_session, loads_in
from skill_router.hook.evidence import Evidence, evidence_in, loaded_by_agent
from skill_router.hook.names import SkillNames
from skill_router.hook.sessions import Session
from skill_router.hook.usage import UsageFile
from skill_router.hosts.host import Host
from skill_router.hosts.transcripts.known import ARCHIVES
from skill_router.hosts.transcripts.transcript import Transcript, Turn
from skill_router.values.errors import RouterError

PROMPT_BYTES = 1 << 20  # read while a prompt waits, in about 10 ms; the rest is read after the reply
MAX_BYTES = 256 << 20
WAIT_SECONDS = 0.02  # for another thread to finish reading
MAX_FOLLOWED = 64


@dataclass(frozen=True, slots=True)
class LiveSession:
    """What is needed to interpret a transcript, as of its session's latest prompt."""

    session: Session
    names: SkillNames
    folders: Sequence[Path]  # the project's, from its top to the working one
    usage: UsageFile | None  # None if learning is off


class Follower:
    """One transcript. If it is missing or unreadable, there is simply no evidence."""

    def __init__(self, host: Host, file: Path, live: LiveSession, prompt_bytes: int) -> None:
        self.live, self._reader, self._prompt_bytes = live, ARCHIVES[host.name].reader, prompt_bytes
        self._transcript, self._lock = self._reader(file), threading.Lock()
        self._counted_size = 0
        self._counted_turns: tuple[list[Turn], int] = [], 0  # a rewritten file gets a new list

    @property
    def size(self) -> int:
        try:
            return os.stat(self._transcript.file).st_size
        except (OSError, ValueError):
            return 0

    @property
    def is_far_behind(self) -> bool:
        size, position = self.size, self._transcript.position
        return (size - position if position <= size else size) > self._prompt_bytes

    def evidence(self, prompt: str) -> Evidence:
        if self.is_far_behind or not self._lock.acquire(timeout=WAIT_SECONDS):
            return self._evidence(self._reader(self._transcript.file), prompt)
        try:
            return self._evidence(self._transcript, prompt)
        finally:
            self._lock.release()

    def catch_up(self) -> None:
        """Read all that is new, and count the loads in it."""
        if (size := self.size) != self._counted_size and self._lock.acquire(timeout=WAIT_SECONDS):
            try:
                self._counted_size = size
                with suppress(OSError, ValueError, RouterError):  # the next prompt reports unwritable counts
                    self._transcript.read(MAX_BYTES)
                    self._count()
            finally:
                self._lock.release()

    def _evidence(self, transcript: Transcript, prompt: str) -> Evidence:
        try:
            transcript.read(self._prompt_bytes)
        except (OSError, ValueError):
            return Evidence()
        turns = transcript.turns
        if turns[-1].text == prompt and not turns[-1].is_answered:  # the host has already recorded it
            turns = turns[:-1]
        return evidence_in(turns, self.live.names, self.live.folders, is_whole=transcript.is_whole)

    def _count(self) -> None:
        live, turns, (before, done) = self.live, self._transcript.turns, self._counted_turns
        new, cwd = turns[done if before is turns else 0 :], live.folders[-1]
        self._counted_turns = turns, len(turns) - 1  # the last one may not be over
        memory = live.session.read()
        start = max((place for place, turn in enumerate(new) if turn.follows_compaction), default=0)
        in_context = {id for turn in new[start:] for id in loaded_by_agent(turn, live.names, cwd)}
        live.session.add_loaded(in_context - memory.loaded)
        if live.usage:
            loads = loads_in(new, live.names, cwd, memory.pointed_at)
            replied_at = self._transcript.replied_at
            live.usage.add(count_session(live.session, live.names, loads, replied_at=replied_at))


class Followers:
    """Those of the most recent sessions. Threads can share it."""

    def __init__(self, prompt_bytes: int = PROMPT_BYTES) -> None:
        self._prompt_bytes = prompt_bytes
        self._followers: dict[Path, Follower] = {}
        self._lock = threading.Lock()

    def follow(self, host: Host, file: Path, live: LiveSession) -> Follower:
        with self._lock:
            follower = self._followers.pop(file, None) or Follower(host, file, live, self._prompt_bytes)
            follower.live = live
            self._followers = dict([*self._followers.items(), (file, follower)][-MAX_FOLLOWED:])
            return follower

    def catch_up(self) -> None:
        """Between prompts, so that the loads of a session's last turn count too."""
        with self._lock:
            followers = list(self._followers.values())
        for follower in followers:
            follower.catch_up()
