"""Claude Code's `projects/FOLDER/SESSION.jsonl`."""

import re
from typing import Any

from skill_router.hosts.settings.files import dig
from skill_router.hosts.transcripts.transcript import Transcript, text_in

_SKILL_COMMAND = re.compile(
    r"<command-message>[^<]*</command-message>\s*<command-name>([^<]*)</command-name>"
    r"(?:\s*<command-args>(.*)</command-args>)?",
    re.DOTALL,
)
# Its built-in commands, such as /model, start with their name. None of these reaches a prompt hook.
_NO_PROMPT = ("<command-name>", "<local-command-", "<bash-", "[Request interrupted by user")


class ClaudeTranscript(Transcript):
    def _read_record(self, record: dict[str, Any]) -> None:
        self.cwd = self.cwd or dig(record, ["cwd"], "")  # later ones follow the agent's shell
        if any(map(record.get, ("isSidechain", "isMeta", "isCompactSummary", "isApiErrorMessage"))):
            return
        match record:
            case {"type": "system", "subtype": "compact_boundary"}:
                self._add_compaction()
            case {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "prompt"}}:
                self._from_user(record["attachment"].get("prompt"), record["attachment"], record.get("uuid"))
            case {"type": "user", "message": {"content": content}}:
                self._from_user(content, record, record.get("uuid"))
            case {"type": "assistant", "message": {"content": content}}:
                self._add_reply(content)
                for part in content if isinstance(content, list) else ():
                    self._call(part)

    def _from_user(self, content: object, about: dict[str, Any], id: object) -> None:
        parts = content if isinstance(content, list) else []
        if results := [part for part in parts if dig(part, ["type"], "") == "tool_result"]:
            for result in results:
                if result.get("is_error"):
                    self._add_failure(result.get("tool_use_id"))
            return
        text = text_in(content).strip()
        if command := _SKILL_COMMAND.match(text):
            self._add_prompt(f"{command[1]} {command[2] or ''}", id)
        elif dig(about, ["origin", "kind"], "human") == "human" and not text.startswith(_NO_PROMPT):
            self._add_prompt(text, id)

    def _call(self, part: Any) -> None:
        match part:
            case {"name": "Skill", "input": {"skill": str(name)}}:
                self._add_load(part.get("id"), name.removeprefix("/"))
            case {"name": "Read", "input": {"file_path": str(path)}}:
                self._add_read(part.get("id"), path)
            case {"name": "Bash" | "PowerShell", "input": {"command": str(command)}}:
                self._add_command(part.get("id"), command)
            case {"input": {"file_path": str(path)} | {"notebook_path": str(path)}}:
                self._add_file(path)
