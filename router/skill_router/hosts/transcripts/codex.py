"""Codex's `sessions/YEAR/MONTH/DAY/rollout-*.jsonl`."""

import json
import re
import shlex
from contextlib import suppress
from typing import Any

from skill_router.hosts.settings.files import dig
from skill_router.hosts.transcripts.transcript import Transcript, text_in

_SKILL_LINK = re.compile(r"\[(\$[\w:-]+)\]\((?:[^()\n]|\([^()\n]*\)){0,1000}+\)")


def without_skill_links(prompt: str) -> str:
    """Codex's app writes a skill that the user picked as `[$name](path)`, which means `$name`."""
    return _SKILL_LINK.sub(r"\1", prompt)


class CodexTranscript(Transcript):
    def _read_record(self, record: dict[str, Any]) -> None:
        # Prompts are taken from events: among the messages, Codex's own context has the role "user" too.
        match record.get("type"), (payload := dig(record, ["payload"], dict[str, Any]())):
            case "session_meta", {"source": {"subagent": _}}:
                self._is_a_subagents = True
            case "session_meta", _:
                self.cwd = self.cwd or dig(payload, ["cwd"], "")
                self.related_sessions |= {dig(payload, [key], "") for key in ("id", "forked_from_id")} - {""}
            case "compacted", _:
                self._add_compaction()
            case "event_msg", {"type": "item_completed", "item": dict(item)}:
                self._item(item)
            case "event_msg", {"type": "user_message", "message": message}:  # as earlier versions write it
                self._add_prompt(without_skill_links(text_in(message)), record.get("timestamp"))
            case "event_msg", {"type": "agent_message", "message": message}:
                self._add_reply(message)
            case "response_item", {"type": "message", "role": "assistant", "content": content}:
                self._add_reply(content)
            case "response_item", {"type": "function_call", "arguments": str(arguments)}:
                with suppress(ValueError):  # a model can write invalid JSON
                    self._call(payload.get("call_id"), json.loads(arguments))
            case "response_item", {"type": "local_shell_call", "action": action}:
                self._call(payload.get("call_id"), action)
            case "response_item", {"type": "custom_tool_call", "input": str(text)}:
                self._add_command(payload.get("call_id"), text)

    def _item(self, item: dict[str, Any]) -> None:
        match item:
            case {"type": "UserMessage", "content": content}:
                self._add_prompt(without_skill_links(text_in(content)), item.get("id"))
            case {"type": "AgentMessage", "content": content}:
                self._add_reply(content)
            case {"type": "CommandExecution", "exit_code": int(status)} if status:
                self._add_failure(item.get("id"))
            case {"type": "CommandExecution"}:  # also one that a script of the model's ran
                self._call(item.get("id"), item)
            case {"type": "FileChange", "changes": dict(changes)}:
                for path in changes:
                    self._add_file(path)

    def _call(self, id: object, arguments: object) -> None:
        match arguments:
            case {"cmd": str(command)} | {"command": str(command)} | {"input": str(command)}:
                self._add_command(id, command)
            case {"command": [*words]}:
                self._add_command(id, shlex.join(map(str, words)))
