"""Gemini CLI's `tmp/PROJECT/chats/session-*.jsonl`, which earlier versions wrote as one `.json` object."""

from contextlib import suppress
from typing import Any

from skill_router.hosts.transcripts.transcript import Transcript


class GeminiTranscript(Transcript):
    def _reset(self) -> None:
        super()._reset()
        with suppress(OSError, ValueError):
            self.cwd = (self.file.parent.parent / ".project_root").read_text("utf-8", "replace").strip()

    def _read_record(self, record: dict[str, Any]) -> None:
        """It writes a message again, under the same id, whenever that changes."""
        match record:
            case {"kind": "subagent"}:
                self._is_a_subagents = True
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
            case {"type": "gemini"}:
                self._add_reply(message.get("content"))
                for call in message.get("toolCalls") or ():
                    self._call(call)

    def _call(self, call: Any) -> None:
        match call:
            case {"status": "success", "name": "activate_skill", "args": {"name": str(name)}}:
                self._add_load(call.get("id"), name)
            case {"status": "success", "name": "read_file", "args": {"file_path": str(path)}}:
                self._add_read(call.get("id"), path)
            case {"status": "success", "name": "run_shell_command", "args": {"command": str(command)}}:
                self._add_command(call.get("id"), command)
            case {"status": "success", "args": {"file_path": str(path)}}:
                self._add_file(path)
