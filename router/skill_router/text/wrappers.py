"""The tags that set a skill off from the text around it. Skill text cannot forge our tags or a host's."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skill_router.values.decision import Level
from skill_router.values.skill import Skill
from skill_router.values.unicode import without_surrogates

TAGS = ("skill", "skill-pointer", "skill-catalog", "skill-file")
# The tags that hosts reserve for text of their own in a user's turn, as regexes.
HOST_TAGS = (
    # Claude Code
    *("system-reminder", "system-note", "task-notification", "agent-message", "cross-session-message"),
    *("teammate-message", "non-user-message", "user-prompt-submit-hook", "ide_[a-z_]++", "new-diagnostics"),
    *("mcp-resource", "command-message", "local-command-[a-z]++", "bash-(?:input|stdout|stderr)"),
    # Codex
    *("environment_context", "user_instructions", "skills_instructions", "user_shell_command"),
    *("turn_aborted", "subagent_notification"),
    # Gemini CLI
    *("hook_context", "session_context", "loaded_context", "system_note", "activated_skill"),
    # Copilot
    *("attachments?", "editorContext", "reminderInstructions", "environment_info", "workspace_info"),
    # Cursor and Cline
    *("additional_data", "attached_files", "open_and_recently_viewed_files", "user_info", "system_reminder"),
    *("environment_details", "file_content", "folder_content", "workspace_diagnostics"),
)
# Tags that hosts put around the user's own words, or outside the user's turn.
_OTHER_HOST_TAGS = (
    *("function_(?:calls|results)", "tool[_-](?:result|response)", "user_query", "userRequest"),
    *("available_skills", "command-(?:name|args)", "persisted-output"),
)
SEPARATOR = "\n\n"

_INVISIBLE = r"[\s\u00ad\u200b-\u200f\u2060\ufeff]*+"
_LOOKALIKE = re.compile(
    rf"<(?={_INVISIBLE}/?{_INVISIBLE}(?:{'|'.join(TAGS + HOST_TAGS + _OTHER_HOST_TAGS)})(?![\w-]))",
    re.IGNORECASE,
)
_BLOCK = re.compile(r'<(skill|skill-pointer) id="([^"<>]*)"[^<>]*>\n(?:[^<]++|<(?!/?\1[ >]))*+</\1>')


class Block(NamedTuple):
    id: str
    level: Level
    text: str


def defuse(text: str) -> str:
    """Escapes every tag that could close or forge a wrapper, and makes the text encodable."""
    return without_surrogates(_LOOKALIKE.sub("&lt;", text))


def full_block(skill: Skill, body: str) -> str:
    return _wrap("skill", body.strip(), id=skill.id, path=skill.path)


def pointer_block(skill: Skill, description: str) -> str:
    how = "load it by its id, or read the file at its path" if skill.path else "load it by its id"
    text = f"{description}\nIf this skill applies, {how}."
    return _wrap("skill-pointer", text.strip(), id=skill.id, path=skill.path)


def catalog_block(lines: Iterable[str]) -> str:
    return _wrap("skill-catalog", "\n".join(lines))


def file_block(skill: Skill, path: str, text: str) -> str:
    return _wrap("skill-file", text.removesuffix("\n"), id=skill.id, path=path)


def blocks(text: str) -> Iterator[Block]:
    """The skills that a text holds."""
    for match in _BLOCK.finditer(text):
        yield Block(html.unescape(match[2]), "full" if match[1] == "skill" else "pointer", match[0])


def _wrap(tag: str, text: str, **attributes: object) -> str:
    written = "".join(f' {key}="{html.escape(str(value))}"' for key, value in attributes.items() if value)
    return f"<{tag}{without_surrogates(written)}>\n{defuse(text)}\n</{tag}>"
