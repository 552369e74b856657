"""Gemini CLI's `tmp/PROJECT/chats/session-*.jsonl`, which earlier versions wrote as one `.json` object."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from skill_router.hosts.settings.files import dig
from skill_router.hosts.transcripts.transcript import Transcript


class GeminiTranscript(Transcript):
    def __init__(self, file: Path) -> None:
        super().__init__(file)
        with suppress(OSError):
            self.cwd = (file.parent.parent / ".project_root").read_text("utf-8", "replace").strip()

    def _read(self, record: dict[str, Any]) -> None:
        """It writes a message again, under the same id, whenever that changes."""
        match record:
            case {"kind": "subagent"}:
                self._is_a_helpers = True
            case {"messages": [*messages]} | {"$set": {"messages": [*messages]}}:
                for message in messages:
                    self._message(message)
            case _:
                self._message(record)

    def _message(self, message: Any) -> None:
        match message:
            case {"type": "user", "content": [{"text": str(text)}]} if text.startswith("<session_context>"):
                pass
            case {"type": "user", "content": content}:
                self._add_prompt(message.get("displayContent") or content, message.get("id"))
            case {"type": "gemini", "toolCalls": [*calls]}:
                for call in calls:
                    self._call(call)

    def _call(self, call: Any) -> None:
        match call:
            case {"status": "success", "name": "activate_skill"}:
                self._loaded(call.get("id"), [dig(call, ["args", "name"], "")])
            case {"status": "success", "name": "read_file"}:
                self._opened(call.get("id"), dig(call, ["args", "file_path"], ""))
