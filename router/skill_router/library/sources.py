"""Finding the files under a root. This runs before every prompt, so it uses plain strings, not pathlib."""

import os
import re
import stat
from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_router.library.files import Unusable, confine, is_inside, unreadable
from skill_router.library.folders import (
    SUPPORT_FOLDERS,
    TEMPLATE_FOLDERS,
    TOOL_FOLDERS,
    TOOL_MARKERS,
    is_archived,
)
from skill_router.library.links import MAX_LINK_BYTES, is_link, text_link_target
from skill_router.library.manifest import read_manifest
from skill_router.library.roots import Root
from skill_router.library.tool_lists import IN_CODE, ListedTool, ToolList
from skill_router.values.errors import Diagnostic

MAX_FOLDER_DEPTH = 16
MAX_FILES = 1_000_000  # files and folders seen under one root

# skill: a SKILL.md                       definition: a skill in TOML or YAML
# sample: a SKILL.md in another skill's templates/ folder, loaded only if it declares that folder's name
# template: a loose Markdown prompt       markdown: a loose file, loaded only if it has frontmatter
# rule: Cursor's or Copilot's             command: Claude Code's
# agent, toolset: AGENT.md, TOOLSET.md    tool: one entry of a list of tools
Kind = Literal[
    "skill", "sample", "definition", "template", "markdown", "rule", "command", "agent", "toolset", "tool"
]

_MAIN_FILES: dict[str, Kind] = {
    "skill.md": "skill",
    "skill.toml": "definition",
    "skill.yaml": "definition",
    "skill.yml": "definition",
    "agent.md": "agent",
    "toolset.md": "toolset",
}
_DEFINITION_SUFFIXES = (".toml", ".yaml", ".yml")
_RULE_SUFFIXES = (".mdc", ".instructions.md")
_DOCUMENT = re.compile(
    r"((?i:readme)|CHANGELOG|CONTRIBUTING|LICEN[CS]E|CODE_OF_CONDUCT|SECURITY|AGENTS|CLAUDE|GEMINI)\."
)


class Source(NamedTuple):
    """A file that was found, before it is read."""

    path: str
    real_path: str
    kind: Kind
    name: str  # its id, unless the file gives one
    has_folder: bool
    sidecar: str  # a second file that belongs to it
    boundary: str  # the folder that it may not leave, if any
    stamp: str  # changes whenever it or its sidecar does
    tool: ListedTool | None = None  # read with its list, so it has no stamp


class _Folder(NamedTuple):
    path: str
    real_path: str
    depth: int
    in_skill: bool
    commands: str | None = None  # among commands, the start of their ids: "" at the top, "git:" in git/


class Walk:
    """Everything under one root that may be a skill, an agent or a toolset."""

    def __init__(self, root: Root) -> None:
        self.sources: list[Source] = []
        self.diagnostics: list[Diagnostic] = []
        self.problem: Unusable | None = None  # why the root as a whole could not be read
        self._boundary = os.path.realpath(root.project) if root.project else ""
        self._files_seen = 0
        self._linked: list[Source] = []
        if root.tools:
            self._add_tools(root.tools, IN_CODE)
            return
        path = os.path.abspath(root.path)
        if not os.path.lexists(path):
            return
        try:
            confine(path, self._boundary)
            if (target := text_link_target(os.path.realpath(path))) and os.path.isdir(target):
                confine(path := target, self._boundary)
            if os.path.isdir(path):
                commands = "" if root.of_commands or _holds_commands(path) else None
                self._walk(_Folder(path, os.path.realpath(path), 0, False, commands))
            elif path.lower().endswith(".json"):
                self._follow_manifest(path)
            else:
                self._add_named_file(path, "command" if root.of_commands else "template")
            self.sources += self._linked
        except Unusable as problem:
            self.sources, self.problem = [], problem  # a partial result would depend on the order of files
            self.diagnostics = [problem.diagnostic(path)]

    def _walk(self, top: _Folder) -> None:
        # A skill reached by several paths is named after the first, so real folders go before links.
        plain, links, dotted = deque([top]), deque[_Folder](), deque[_Folder]()
        visited = set()
        while queue := plain or links or dotted:
            folder = queue.popleft()
            if folder.real_path not in visited:
                visited.add(folder.real_path)
                for entry, below in self._visit(folder):
                    is_plain = entry.is_dir() and not is_link(entry)
                    (dotted if entry.name[0] == "." else plain if is_plain else links).append(below)

    def _visit(self, folder: _Folder) -> Iterator[tuple[os.DirEntry[str], _Folder]]:
        """Add a folder's files, and give the folders in it that may hold more."""
        entries, name = self._list(folder.path), folder.path.rpartition(os.sep)[2]
        own = next((entry for entry in entries if entry.name.lower() == "skill.md"), None)
        if folder.depth and any(entry.name in TOOL_MARKERS for entry in entries):
            return
        if folder.in_skill and name.lower() in TEMPLATE_FOLDERS:
            if own:
                self._add(own.path, _real_path(folder, own), "sample", name, _sidecar(folder.path, "skill"))
        elif own and folder.depth and name[0] == ".":
            self._ignore(folder.path, "it is a hidden skill", "to load it, take the dot off its name")
        elif own and len(entries) == 1:  # a fast path for the usual case
            self._add(own.path, _real_path(folder, own), "skill", _prefixed(folder, name))
        else:
            in_skill = self._add_main_file(folder, entries) or folder.in_skill
            for entry in entries:
                if below := self._visit_entry(folder, entry, in_skill):
                    yield entry, below

    def _visit_entry(self, folder: _Folder, entry: os.DirEntry[str], in_skill: bool) -> _Folder | None:
        if is_link(entry) and not os.path.exists(entry.path):
            if entry.name.lower() not in _MAIN_FILES and entry.name[0] != ".":
                self._skip(entry.path, "it is a link that leads nowhere", "repair or delete it")
        elif entry.is_dir():
            return self._enter(folder, entry.name, _real_path(folder, entry), in_skill)
        elif not in_skill and entry.name[0] != ".":
            if kind := _loose_kind(folder, entry.name):
                self._add(entry.path, _real_path(folder, entry), kind, prefix=folder.commands or "")
            elif entry.name.lower() not in _MAIN_FILES:
                return self._enter_text_link(folder, entry)
        return None

    def _list(self, path: str) -> list[os.DirEntry[str]]:
        entries = []
        try:
            with os.scandir(path) as listing:
                for entry in listing:
                    self._files_seen += 1
                    if self._files_seen > MAX_FILES:
                        raise Unusable(f"it holds over {MAX_FILES:,} files", "name the skills' own folder")
                    if entry.name not in TOOL_FOLDERS:
                        entries.append(entry)
        except OSError as error:
            self.diagnostics.append(unreadable(error).diagnostic(path))
        return sorted(entries, key=lambda entry: entry.name) if len(entries) > 1 else entries

    def _enter(self, folder: _Folder, name: str, real_path: str, in_skill: bool) -> _Folder | None:
        path = os.path.join(folder.path, name)
        if in_skill and (name[0] == "." or name.lower() in SUPPORT_FOLDERS):
            return None
        if name == "worktrees" and folder.path.rpartition(os.sep)[2].startswith("."):  # an agent's checkouts
            return None
        if is_archived(name):
            self._ignore(path, "it is an archived copy", "to load what it holds, rename it")
        elif is_inside(folder.real_path, real_path):
            self._skip(path, "it is a link to a folder above it, which makes a loop", "delete it")
        elif folder.depth >= MAX_FOLDER_DEPTH:
            self._skip(path, f"it is over {MAX_FOLDER_DEPTH} folders deep", "move it up")
        elif self._stays_inside(path, real_path):
            if folder.commands is not None:
                return _Folder(path, real_path, folder.depth + 1, in_skill, f"{folder.commands}{name}:")
            if _holds_commands(path):
                return _Folder(path, real_path, folder.depth + 1, False, "")
            return _Folder(path, real_path, folder.depth + 1, in_skill)
        return None

    def _enter_text_link(self, folder: _Folder, entry: os.DirEntry[str]) -> _Folder | None:
        target = text_link_target(_real_path(folder, entry))
        if target and not os.path.exists(target):
            self._skip_broken_text_link(entry.path)
        if not target or not os.path.isdir(target):
            return None
        below = self._enter(folder, entry.name, target, in_skill=False)
        return below and below._replace(path=target)  # the system cannot follow a text link

    def _add_main_file(self, folder: _Folder, entries: list[os.DirEntry[str]], name: str = "") -> bool:
        """Add the folder's SKILL.md, AGENT.md or the like. Returns whether the folder is a skill's."""
        own = [entry for entry in entries if entry.name.lower() in _MAIN_FILES]
        skills = [entry for entry in own if entry.name.lower().startswith("skill.")]
        for other in skills[1:]:
            self._skip(other.path, f"its folder also has {skills[0].name}", "keep one of them")
        for entry in skills[:1] or own:
            kind = _MAIN_FILES[entry.name.lower()]
            if skills or (not folder.in_skill and f"{kind}s" in folder.path.split(os.sep)):
                name = name or _prefixed(folder, folder.path.rpartition(os.sep)[2])
                sidecar = _sidecar(folder.path, kind) if len(entries) > 1 else ""  # saves a system call
                self._add(entry.path, _real_path(folder, entry), kind, name, sidecar)
        return bool(skills)

    def _add_named_file(self, path: str, markdown: Kind) -> None:
        folder, file = os.path.split(path)
        if kind := _MAIN_FILES.get(file.lower()):
            self._add(path, os.path.realpath(path), kind, os.path.basename(folder), _sidecar(folder, kind))
        elif kind := _kind_by_suffix(file) or (markdown if file.lower().endswith(".md") else None):
            self._add(path, os.path.realpath(path), kind)
        else:
            fix = "name a .md, .mdc, .toml, .yaml or .json file"
            raise Unusable("it is not a folder or a skill file", fix)

    def _follow_manifest(self, path: str) -> None:
        manifest = read_manifest(path, self._boundary)
        if isinstance(manifest, ToolList):
            self._add_tools(manifest, os.path.realpath(path))
            return
        self._boundary = manifest.boundary
        self.diagnostics += manifest.diagnostics
        for name, folder, real_folder in manifest.folders:
            if not self._stays_inside(folder, real_folder):
                continue
            is_listed = os.path.isdir(folder)
            entries = self._list(folder) if is_listed else []
            if not self._add_main_file(_Folder(folder, real_folder, 0, True), entries, name):
                self._skip(path, f"{folder} has no SKILL.md", "correct or remove the entry")

    def _add_tools(self, listed: ToolList, real_path: str) -> None:
        self.diagnostics += listed.diagnostics
        for tool in listed.tools:
            name = tool.values["id"]
            paths = f"{tool.file or IN_CODE}#{name}", f"{real_path}#{name}"
            self.sources.append(Source(*paths, "tool", name, False, "", self._boundary, "", tool))

    def _add(
        self,
        path: str,
        real_path: str,
        kind: Kind,
        folder_name: str = "",
        sidecar: str = "",
        prefix: str = "",
    ) -> None:
        if not self._stays_inside(path, real_path):
            return
        name = folder_name or prefix + os.path.splitext(os.path.basename(path))[0]
        stamp, is_small, is_linked = _status(path)
        if is_small and (target := text_link_target(real_path)):
            if not self._stays_inside(path, target):
                return
            if not os.path.isfile(target):
                self._skip_broken_text_link(path)
                return
            path = real_path = target
            sidecar = sidecar or (folder_name and _sidecar(os.path.dirname(target), kind))
            stamp, is_linked = _status(target).stamp, True
        stamp = f"{kind} {stamp} {sidecar and _status(sidecar).stamp}"
        source = Source(path, real_path, kind, name, bool(folder_name), sidecar, self._boundary, stamp)
        (self._linked if is_linked else self.sources).append(source)

    def _stays_inside(self, path: str, real_path: str) -> bool:
        if self._boundary and not is_inside(real_path, self._boundary):
            self._skip(path, f"it leads outside {self._boundary}", "keep it inside that folder")
            return False
        return True

    def _skip(self, path: str, cause: str, fix: str) -> None:
        self.diagnostics.append(Diagnostic("skipped", path, cause, fix))

    def _skip_broken_text_link(self, path: str) -> None:
        self._skip(path, "it holds only a path, which leads nowhere", "repair or delete it")

    def _ignore(self, path: str, cause: str, fix: str) -> None:
        self.diagnostics.append(Diagnostic("ignored", path, cause, fix))


def _real_path(folder: _Folder, entry: os.DirEntry[str]) -> str:
    return os.path.realpath(entry.path) if is_link(entry) else f"{folder.real_path}{os.sep}{entry.name}"


def _holds_commands(path: str) -> bool:
    """Whether it is the `commands` folder of Claude Code, or of one of its plugins."""
    parent, _, name = path.rpartition(os.sep)
    return name == "commands" and (
        os.path.basename(parent) == ".claude" or os.path.isdir(os.path.join(parent, ".claude-plugin"))
    )


def _prefixed(folder: _Folder, name: str) -> str:
    return folder.commands[:-1] if folder.commands else name


def _kind_by_suffix(file: str) -> Kind | None:
    if file.lower().endswith(_RULE_SUFFIXES):
        return "rule"
    return "definition" if file.lower().endswith(_DEFINITION_SUFFIXES) else None


def _loose_kind(folder: _Folder, file: str) -> Kind | None:
    """What a file outside any skill's folder may be."""
    if file.lower() in _MAIN_FILES:
        return None
    if kind := _kind_by_suffix(file):
        return kind
    if not file.lower().endswith(".md"):
        return None
    if folder.commands is not None and file.lower() != "readme.md":
        return "command"
    if _DOCUMENT.match(file):
        return None
    in_prompts = os.path.basename(folder.path) == "prompts"
    if folder.depth == 0 and in_prompts:
        return "template"
    return "markdown" if folder.depth == 0 or in_prompts else None


def _sidecar(folder: str, kind: Kind) -> str:
    path = os.path.join(folder, *(("agents", "openai.yaml") if kind == "skill" else ("prompt.md",)))
    return path if kind in ("skill", "definition") and os.path.lexists(path) else ""


class _Status(NamedTuple):
    stamp: str = ""
    is_small: bool = False  # enough to be a link checked out as text
    is_link: bool = False


def _status(path: str) -> _Status:
    try:
        is_symlink = stat.S_ISLNK((status := os.lstat(path)).st_mode)
        status = os.stat(path) if is_symlink else status
    except OSError:  # reading it will say why
        return _Status()
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    return _Status(stamp, status.st_size <= MAX_LINK_BYTES, is_symlink)
