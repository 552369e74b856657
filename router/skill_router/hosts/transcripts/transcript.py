"""One session, read incrementally as its host writes it. A subclass interprets one host's records."""

import json
import os
import re
import stat
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from skill_router.hosts.transcripts.shell import touched_by
from skill_router.text.user_text import MAX_MESSAGE_CHARACTERS, ends, user_text

POINTERS_HEADING = "skill-router matched these installed skills to the user's message."
MENTIONED = "named by the user"
REPLY_CHARACTERS = 2000  # kept from the end of the agent's message
OVERLAP_BYTES = 256  # compared before each read, to notice a file that was rewritten

_SKILL_FILE = re.compile(r"[^\\/][\\/]+SKILL\.md\Z")
_POINTER = re.compile(r"\\n- (\S+) \(([a-z ]+); file: ")  # in a line of JSON


@dataclass(slots=True)
class Turn:
    """A prompt and the agent's work on it. A compaction, or the start of reading, opens one without text."""

    id: str = ""  # the same in a session that was forked from this one
    text: str = ""
    follows_compaction: bool = False
    reply: str = ""  # the end of the agent's last message
    loads: dict[str, list[str]] = field(default_factory=dict)  # skills' names or files, by the agent's call
    files: dict[str, None] = field(default_factory=dict)  # the other files that it read or wrote, in order
    pointers: dict[str, bool] = field(default_factory=dict)  # those the hook sent, and whether for a mention

    @property
    def is_answered(self) -> bool:
        return bool(self.reply or self.loads or self.files)


class Transcript(ABC):
    def __init__(self, file: Path) -> None:
        self.file = file
        self._reset()

    def _reset(self) -> None:
        self.cwd = ""
        self.turns = [Turn()]
        self.related_sessions: set[str] = set()  # its own and its ancestors' ids, if prompts have none
        self.damaged_lines = 0
        self.is_whole = True
        self.position = 0  # in bytes, of the next line to read
        self.replied_at = 0  # the position after the agent's last message
        self._overlap = b""
        self._current, self._by_id = self.turns[0], dict[str, Turn]()
        self._is_a_subagents = False  # then its "user" is another agent

    def read(self, most_bytes: int | None = None, *, is_finished: bool = False) -> None:
        """Read what the file has gained, or only the last `most_bytes` of that. Raises OSError.

        Unless the session `is_finished`, a last line that is incomplete is left for the next call.
        """
        if not stat.S_ISREG((status := os.stat(self.file)).st_mode):  # opening a FIFO would block
            raise OSError("it is not a regular file")
        is_one_object = self.file.suffix == ".json"
        with self.file.open("rb") as stream:
            if is_one_object or self._bytes_before(stream, self.position) != self._overlap:
                self._reset()
            stream.seek(self.position)
            if most_bytes and status.st_size - self.position > most_bytes:
                self.is_whole = False
                stream.seek(status.st_size - most_bytes)
                stream.readline()
            self.position = stream.tell()
            for line in [stream.read()] if is_one_object else stream:
                self.position += len(line)
                if not self._is_a_subagents and line.strip() and not self._read_line(line):
                    if not (is_finished or line.endswith(b"\n")):
                        self.position -= len(line)
                        break
                    self.damaged_lines += 1
            self._overlap = self._bytes_before(stream, self.position)
        if self._is_a_subagents:
            self.turns = [Turn()]

    @abstractmethod
    def _read_record(self, record: dict[str, Any]) -> None: ...

    def _bytes_before(self, stream: BinaryIO, position: int) -> bytes:
        return stream.read(position - stream.seek(max(0, position - OVERLAP_BYTES)))

    def _read_line(self, line: bytes) -> bool:
        """Whether it held a record."""
        try:
            if not isinstance(record := json.loads(text := line.decode("utf-8-sig", "replace")), dict):
                return False
            self._read_record(record)
        except (ValueError, TypeError, RecursionError):
            return False
        if (start := text.find(POINTERS_HEADING)) >= 0:
            self._current.pointers |= {name: why == MENTIONED for name, why in _POINTER.findall(text, start)}
        return True

    def _add_prompt(self, content: object, id: object) -> None:
        if text := user_text(ends(text_in(content), MAX_MESSAGE_CHARACTERS - 1)):
            key = f"{id} {hash(text)}" if id else f"{self.file} {len(self.turns)}"
            if key not in self._by_id:
                self._by_id[key] = Turn(key, text)
                self.turns.append(self._by_id[key])
            self._current = self._by_id[key]

    def _add_compaction(self) -> None:
        self._current = Turn(follows_compaction=True)
        self.turns.append(self._current)

    def _add_reply(self, content: object) -> None:
        if text := text_in(content).strip():
            self._current.reply, self.replied_at = text[-REPLY_CHARACTERS:], self.position

    def _add_load(self, call: object, name: str) -> None:
        if name and name not in (names := self._current.loads.setdefault(str(call), [])):
            names.append(name)

    def _add_read(self, call: object, path: str) -> None:
        if _SKILL_FILE.search(path):
            self._add_load(call, path)
        else:
            self._add_file(path)

    def _add_file(self, path: str) -> None:
        if path:
            self._current.files[path] = None

    def _add_command(self, call: object, command: str) -> None:
        touched = touched_by(command)
        for path in touched.read:
            self._add_read(call, path)
        for path in touched.written:
            self._add_file(path)

    def _add_failure(self, call: object) -> None:
        self._current.loads.pop(str(call), None)


def text_in(content: object) -> str:
    """Content is text, or a list of parts of which some hold text. A model's thoughts are left out."""
    parts = content if isinstance(content, list) else [content]
    texts = (
        part.get("text") if isinstance(part, dict) and not part.get("thought") else part for part in parts
    )
    return "\n".join(text for text in texts if isinstance(text, str))
