"""One session, gathered a record at a time. A host's own file says what its records mean."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_router.text.user_text import MAX_MESSAGE_CHARACTERS, ends, user_text

_SKILL_FILE = re.compile(r"(?<=[\\/\s\"'])([\w.-]+)[\\/]+SKILL\.md")


@dataclass(slots=True)
class Prompt:
    id: str  # a session that was forked from another repeats its ids
    text: str
    follows_compaction: bool
    loads: dict[str, list[str]] = field(default_factory=dict)  # skills' names or folders, by the agent's call


class Transcript(ABC):
    def __init__(self, file: Path) -> None:
        self.cwd, self._file = "", file
        self.prompts: dict[str, Prompt] = {}
        self.damaged_lines = 0
        self._newest: Prompt | None = None
        self._is_compacted = False
        self._is_a_helpers = False  # then its "user" is another agent
        for record in self._records(file):
            self._read(record)
            if self._is_a_helpers:
                self.prompts.clear()
                break

    @abstractmethod
    def _read(self, record: dict[str, Any]) -> None: ...

    def _records(self, file: Path) -> Iterator[dict[str, Any]]:
        with file.open("rb") as stream:
            for line in [stream.read()] if file.suffix == ".json" else filter(bytes.strip, stream):
                try:
                    record = json.loads(line)
                except (ValueError, RecursionError):
                    record = None
                if isinstance(record, dict):
                    yield record
                else:
                    self.damaged_lines += 1

    def _add_prompt(self, content: object, id: object) -> None:
        """A prompt's content is text, or a list of parts of which some are."""
        parts = content if isinstance(content, list) else [content]
        texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
        whole = "\n".join(text for text in texts if isinstance(text, str))
        if text := user_text(ends(whole, MAX_MESSAGE_CHARACTERS - 1)):
            key = f"{id} {hash(text)}" if id else f"{self._file} {len(self.prompts)}"
            self._newest = self.prompts.setdefault(key, Prompt(key, text, self._is_compacted))
            self._is_compacted = False

    def _loaded(self, call: object, names: list[str]) -> None:
        if self._newest and names:
            self._newest.loads.setdefault(str(call), []).extend(names)

    def _opened(self, call: object, path_or_command: object) -> None:
        self._loaded(call, _SKILL_FILE.findall(f" {path_or_command}"))

    def _failed(self, call: object) -> None:
        if self._newest:
            self._newest.loads.pop(str(call), None)
