"""Where each host keeps its transcripts, and what reads them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skill_router.hosts import claude, codex, gemini, qwen
from skill_router.hosts.transcripts.claude import ClaudeTranscript
from skill_router.hosts.transcripts.codex import CodexTranscript
from skill_router.hosts.transcripts.gemini import GeminiTranscript
from skill_router.hosts.transcripts.qwen import QwenTranscript
from skill_router.hosts.transcripts.transcript import Transcript

SUFFIXES = (".jsonl", ".json")


class Archive(NamedTuple):
    home: Callable[[], Path]
    pattern: str
    reader: Callable[[Path], Transcript]

    def files(self, places: Sequence[Path] = ()) -> dict[Path, float]:
        """The transcripts in these places, or else all, with when each was last written. The oldest first."""
        found = [] if places else list(self.home().glob(self.pattern))
        times = {place: place.stat().st_mtime for place in places if not place.is_dir()}
        for folder in filter(Path.is_dir, places):
            found += folder.rglob(Path(self.pattern).name)
        for file in found:
            with suppress(OSError):  # the host may be deleting old ones
                if file.is_file():
                    times[file] = file.stat().st_mtime
        return dict(sorted(times.items(), key=lambda item: item[::-1]))

    def read(self, file: Path) -> Transcript:
        """A past session. Raises OSError."""
        if file.suffix not in SUFFIXES:
            raise OSError("it is compressed, or no transcript")
        transcript = self.reader(file)
        transcript.read(is_finished=True)
        return transcript


ARCHIVES = {
    "claude": Archive(claude.home_folder, "projects/*/*.jsonl", ClaudeTranscript),
    "codex": Archive(codex.home_folder, "*sessions/**/rollout-*", CodexTranscript),  # the archived ones too
    "gemini": Archive(gemini.home_folder, ".gemini/tmp/*/chats/session-*", GeminiTranscript),
    "qwen": Archive(qwen.home_folder, "projects/*/chats/*.jsonl", QwenTranscript),
}
