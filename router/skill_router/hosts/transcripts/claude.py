"""Claude Code's `projects/FOLDER/SESSION.jsonl`."""

import re
from typing import Any

from skill_router.hosts.settings.files import dig
from skill_router.hosts.transcripts.transcript import Transcript

_SKILL_COMMAND = re.compile(
    r"<command-message>[^<]*</command-message>\s*<command-name>([^<]*)</command-name>"
    r"(?:\s*<command-args>(.*)</command-args>)?",
    re.DOTALL,
)
# Its own commands, such as /model, start with their name. Neither they nor the rest reach a prompt hook.
_NO_PROMPT = ("<command-name>", "<local-command-", "<bash-", "[Request interrupted by user")


class ClaudeTranscript(Transcript):
    def _read(self, record: dict[str, Any]) -> None:
        self.cwd = self.cwd or dig(record, ["cwd"], "")  # later ones follow the agent's shell
        if any(map(record.get, ("isSidechain", "isMeta", "isCompactSummary"))):
            return
        match record:
            case {"type": "system", "subtype": "compact_boundary"}:
                self._is_compacted = True
            case {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "prompt"}}:
                self._from_user(record["attachment"].get("prompt"), record["attachment"], record.get("uuid"))
            case {"type": "user", "message": {"content": content}}:
                self._from_user(content, record, record.get("uuid"))
            case {"type": "assistant", "message": {"content": [*parts]}}:
                for part in parts:
                    self._from_agent(part)

    def _from_user(self, content: object, about: dict[str, Any], id: object) -> None:
        parts = content if isinstance(content, list) else [{"text": content}]
        if results := [part for part in parts if dig(part, ["type"], "") == "tool_result"]:
            for result in results:
                if result.get("is_error"):
                    self._failed(result.get("tool_use_id"))
            return
        text = "\n".join(dig(part, ["text"], "") for part in parts).strip()
        if command := _SKILL_COMMAND.match(text):
            self._add_prompt(f"{command[1]} {command[2] or ''}", id)
        elif dig(about, ["origin", "kind"], "human") == "human" and not text.startswith(_NO_PROMPT):
            self._add_prompt(text, id)

    def _from_agent(self, part: Any) -> None:
        match part:
            case {"type": "tool_use", "name": "Skill", "input": {"skill": str(name)}}:
                self._loaded(part.get("id"), [name.removeprefix("/")])
            case {"type": "tool_use", "name": "Read", "input": {"file_path": path}}:
                self._opened(part.get("id"), path)
