"""Codex's `sessions/YEAR/MONTH/DAY/rollout-*.jsonl`."""

from typing import Any

from skill_router.hosts.settings.files import dig
from skill_router.hosts.transcripts.transcript import Transcript


class CodexTranscript(Transcript):
    def _read(self, record: dict[str, Any]) -> None:
        # Prompts are taken from events: among the messages, Codex's own context has the role "user" too.
        match record.get("type"), (payload := dig(record, ["payload"], dict[str, Any]())):
            case "session_meta", {"source": {"subagent": _}}:
                self._is_a_helpers = True
            case "session_meta", {"cwd": str(cwd)}:
                self.cwd = self.cwd or cwd
            case "compacted", _:
                self._is_compacted = True
            case "event_msg", {"type": "item_completed", "item": {"type": "UserMessage", **item}}:
                self._add_prompt(item.get("content"), item.get("id"))
            case "event_msg", {"type": "user_message", "message": message}:  # as earlier versions write it
                self._add_prompt(message, record.get("timestamp"))
            case "response_item", {"type": "function_call" | "custom_tool_call"}:
                call = str(payload.get("arguments") or payload.get("input"))
                if "*** Begin Patch" not in call:  # to edit a skill is not to use it
                    self._opened(payload.get("call_id"), call)
