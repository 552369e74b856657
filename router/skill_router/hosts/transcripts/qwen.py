"""Qwen Code's `projects/FOLDER/chats/SESSION.jsonl`."""

import re
from pathlib import PureWindowsPath
from typing import Any

from skill_router.hosts.settings.files import dig
from skill_router.hosts.transcripts.transcript import Transcript, text_in

_EXPANDED_SKILL = re.compile(
    r"Base directory for this skill: ([^\n]+)(?:.*\n<skill-args>(.*)</skill-args>)?", re.DOTALL
)


def without_skill_body(prompt: str) -> str:
    """Qwen Code expands `/name arguments` into the skill's body. This gives back what was typed."""
    if not (skill := _EXPANDED_SKILL.match(prompt)):
        return prompt
    return f"/{PureWindowsPath(skill[1]).name} {skill[2] or ''}".strip()


class QwenTranscript(Transcript):
    def _read_record(self, record: dict[str, Any]) -> None:
        self.cwd = self.cwd or dig(record, ["cwd"], "")
        if record.get("isSidechain"):
            return
        parts = dig(record, ["message", "parts"], list[Any]())
        match record.get("type"), record.get("subtype"):
            case "system", "chat_compression":
                self._add_compaction()
            case "user", None | "mid_turn_user_message" if record.get("provenance") in ("real_user", None):
                # The parts have files expanded, and the hooks' context added.
                text = dig(record, ["systemPayload", "displayText"], "") or text_in(parts)
                self._add_prompt(without_skill_body(text), record.get("uuid"))
            case "assistant", None:
                self._add_reply(parts)
                for part in parts:
                    self._call(dig(part, ["functionCall"], dict[str, Any]()))
            case "tool_result", _ if dig(record, ["toolCallResult", "status"], "") in ("error", "cancelled"):
                self._add_failure(record["toolCallResult"].get("callId"))

    def _call(self, call: dict[str, Any]) -> None:
        match call:
            case {"name": "skill", "args": {"skill": str(name)}}:
                self._add_load(call.get("id"), name)
            case {"name": "read_file", "args": {"file_path": str(path)}}:
                self._add_read(call.get("id"), path)
            case {"name": "run_shell_command", "args": {"command": str(command)}}:
                self._add_command(call.get("id"), command)
            case {"args": {"file_path": str(path)}}:
                self._add_file(path)
