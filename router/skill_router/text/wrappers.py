"""The tags that set a skill off from the text around it. Its text can forge no tag of ours or a host's."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skill_router.values.decision import Level
from skill_router.values.skill import Skill
from skill_router.values.unicode import without_surrogates

TAGS = ("skill", "skill-pointer", "skill-catalog", "skill-file")
# What hosts and editors put into a user's turn, as regexes.
MACHINE_TAGS = (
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
# Others with which a host sets off what a model reads.
_HOST_TAGS = (
    *("function_(?:calls|results)", "tool[_-](?:result|response)", "user_query", "userRequest"),
    *("available_skills", "command-(?:name|args)", "persisted-output"),
)
SEPARATOR = "\n\n"

_UNSEEN = r"[\s\u00ad\u200b-\u200f\u2060\ufeff]*+"
_LOOKALIKE = re.compile(
    rf"<(?={_UNSEEN}/?{_UNSEEN}(?:{'|'.join(TAGS + MACHINE_TAGS + _HOST_TAGS)})(?![\w-]))", re.IGNORECASE
)
_BLOCK = re.compile(r'<(skill|skill-pointer) id="([^"<>]*)"[^<>]*>\n(?:[^<]++|<(?!/?\1[ >]))*+</\1>')


class Block(NamedTuple):
    id: str
    level: Level
    text: str


def defuse(text: str) -> str:
    """Text that can close or forge no wrapper, and that any encoder takes: a file's name may not be UTF-8."""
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
