"""What a session's transcript and its project tell the router, besides the prompt."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from skill_router.hook.names import SkillNames
from skill_router.hosts.transcripts.transcript import Turn
from skill_router.text.user_text import Message, ends

# Limits on time, in a session of any length.
MAX_TURNS, MAX_FILES = 500, 200
HISTORY_PROMPTS, HISTORY_CHARACTERS = 10, 1000

# Files at a project's top that name its language or framework.
MARKERS = (
    *("package.json", "tsconfig.json", "deno.json", "angular.json"),
    *("next.config.js", "next.config.mjs", "next.config.ts", "nuxt.config.ts", "svelte.config.js"),
    *("pyproject.toml", "setup.py", "requirements.txt", "manage.py"),
    *("go.mod", "Cargo.toml", "Gemfile", "mix.exs", "composer.json", "CMakeLists.txt"),
    *("pom.xml", "build.gradle", "build.gradle.kts", "Package.swift", "pubspec.yaml", "global.json"),
)


@dataclass(frozen=True, slots=True)
class Evidence:
    history: Sequence[Message] = ()  # earlier prompts, then the agent's last message
    files: Sequence[str] = ()  # those that the agent has touched, the most recent last
    loaded: set[str] = field(default_factory=set)  # ids of the skills that are in the model's context
    is_complete: bool = False  # whether a skill that is not in `loaded` is known not to be loaded


def evidence_in(
    turns: Sequence[Turn], names: SkillNames, folders: Sequence[Path], *, is_whole: bool = True
) -> Evidence:
    """From the turns before a prompt. `folders` are the project's, from its top to the working one."""
    recent = turns[-MAX_TURNS:]
    start = max((place for place, turn in enumerate(recent) if turn.follows_compaction), default=0)
    remembered = recent[start:]
    if limit := names.host.forgets_after_prompts:
        remembered = remembered[1 - limit :]

    prompts = [turn.text for turn in remembered if turn.text][-HISTORY_PROMPTS:]
    history = [{"role": "user", "content": ends(text, HISTORY_CHARACTERS)} for text in prompts]
    if reply := _last_reply(recent):
        history.append({"role": "assistant", "content": reply})
    loaded = {id for turn in remembered for id in names.typed(turn.text)}
    loaded.update(id for turn in remembered for id in loaded_by_agent(turn, names, folders[-1]))
    is_format_known = any(turn.is_answered for turn in recent)
    is_complete = is_whole and is_format_known and (start > 0 or len(turns) <= MAX_TURNS)
    return Evidence(history, _touched_files(recent, folders), loaded, is_complete)


def loaded_by_agent(turn: Turn, names: SkillNames, cwd: Path) -> Iterator[str]:
    return filter(None, (names.loaded(name, cwd) for call in turn.loads.values() for name in call))


def markers_in(folders: Sequence[Path]) -> list[str]:
    ends_of_path = {folders[0], folders[-1]}
    return [name for name in MARKERS if any(os.path.lexists(f"{folder}/{name}") for folder in ends_of_path)]


def _last_reply(turns: Sequence[Turn]) -> str:
    """Since the last prompt. The user may still be answering it after a compaction."""
    return next((turn.reply for turn in reversed(turns) if turn.reply or turn.text), "")


def _touched_files(turns: Sequence[Turn], folders: Sequence[Path]) -> list[str]:
    """Relative to the project's top and to the working folder, as a skill's globs start from either."""
    newest: dict[str, None] = {}
    for file in (file for turn in reversed(turns) for file in reversed(turn.files)):
        if len(newest) == MAX_FILES:
            break
        newest[file] = None
    prefixes = [os.path.join(folder, "") for folder in dict.fromkeys([folders[0], folders[-1]])]
    files: list[str] = []
    for file in reversed(newest):
        path = os.path.normpath(os.path.join(prefixes[-1], file))
        files += [path.removeprefix(prefix) for prefix in prefixes if path.startswith(prefix)] or [path]
    return list(dict.fromkeys(files))
