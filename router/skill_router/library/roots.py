"""Where skills are looked for, and how far each place is trusted."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from skill_router.library.tool_lists import ToolList
from skill_router.values.errors import RouterError
from skill_router.values.skill import Scope

# The later root wins, so the folder that every host shares comes last.
USUAL_FOLDERS = (
    ".github/instructions",
    ".cursor/rules",
    ".claude/commands",
    ".synapses/prompts",
    ".skills",
    ".copilot/skills",
    ".github/skills",
    ".cursor/skills",
    ".codex/skills",
    ".gemini/skills",
    ".claude/skills",
    ".agents/skills",
)
SCOPES_BY_PRECEDENCE: tuple[Scope, ...] = ("user", "builtin", "project")


@dataclass(frozen=True, slots=True)
class Root:
    """A folder, a single skill file or a manifest."""

    path: Path
    scope: Scope = "user"
    namespace: str = ""  # gives ids of the form `namespace:id`
    project: Path | None = None  # the folder that symlinks and manifest entries may not leave
    of_commands: bool = False  # every Markdown file in it is a skill, as a Claude Code command is
    default_name: str = ""  # for a root that is one file: its id is its declared name, or else this
    tools: ToolList | None = field(default=None, compare=False)  # given in code; `path` then keys the cache


STARTER = Root(Path(__file__).parents[1] / "starter" / "skills", "builtin")


def absolute(path: str | os.PathLike[str], base: str | Path = "") -> Path:
    """Expand `~` and `..`, but keep symlinks, so that paths are shown as the user knows them."""
    return Path(os.path.abspath(os.path.join(base, os.path.expanduser(path))))


def named_roots(paths: Iterable[str | os.PathLike[str]]) -> list[Root]:
    roots = []
    for path in paths:
        if not os.fspath(path) or not os.path.exists(absolute(path)):
            raise RouterError(f"'{path}' does not exist: name a folder of skills, a skill file or a manifest")
        roots.append(Root(absolute(path)))
    return roots


def project_folders(cwd: Path) -> list[Path]:
    """The folders from the git root down to the working one; outside a repository, that one alone."""
    cwd, home = cwd.resolve(), Path.home().resolve()
    folders: list[Path] = []
    for folder in (cwd, *cwd.parents):
        if folder == home:
            break
        folders.insert(0, folder)
        if os.path.exists(folder / ".git"):
            return folders
    return folders[-1:]


def project_folder(cwd: Path) -> Path | None:
    return next(iter(project_folders(cwd)), None)


def usual_roots(cwd: Path) -> list[Root]:
    """The user's roots, then the project's. They need not exist."""
    own = {name: Path.home() / name for name in USUAL_FOLDERS}
    if moved := os.environ.get("CLAUDE_CONFIG_DIR"):
        own |= {f".claude/{name}": absolute(moved) / name for name in ("commands", "skills")}
    folders = project_folders(cwd)
    return [Root(path) for path in own.values()] + [
        Root(folder / name, "project", project=folders[0]) for folder in folders for name in USUAL_FOLDERS
    ]
