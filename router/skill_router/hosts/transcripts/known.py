"""Where each host keeps its transcripts, and what reads them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from skill_router.hosts import claude, codex, gemini
from skill_router.hosts.transcripts.claude import ClaudeTranscript
from skill_router.hosts.transcripts.codex import CodexTranscript
from skill_router.hosts.transcripts.gemini import GeminiTranscript
from skill_router.hosts.transcripts.transcript import Transcript


class Archive(NamedTuple):
    home: Callable[[], Path]
    pattern: str
    read: Callable[[Path], Transcript]


ARCHIVES = {
    "claude": Archive(claude._home, "projects/*/*.jsonl", ClaudeTranscript),
    "codex": Archive(codex._home, "*sessions/**/rollout-*", CodexTranscript),  # the archived ones too
    "gemini": Archive(gemini._home, ".gemini/tmp/*/chats/session-*", GeminiTranscript),
}
