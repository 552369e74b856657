"""Finding the files under a root. This runs before every prompt, so it uses plain strings, not pathlib."""

import os
import re
from collections import deque
from typing import Literal, NamedTuple

from skill_router.library.files import Unusable, confine, is_inside, unreadable
from skill_router.library.manifest import read_manifest
from skill_router.library.roots import Root
from skill_router.values.errors import Diagnostic

MAX_FOLDER_DEPTH = 16
MAX_FILES = 1_000_000  # files and folders seen under one root

# "markdown" is a template only if its frontmatter says so.
Kind = Literal["skill", "definition", "template", "markdown", "agent", "toolset"]

_OWN_FOLDER_FILES: dict[str, Kind] = {
    "skill.md": "skill",
    "skill.toml": "definition",
    "skill.yaml": "definition",
    "skill.yml": "definition",
    "agent.md": "agent",
    "toolset.md": "toolset",
}
_SUPPORT_FOLDERS = {"examples", "references", "assets", "scripts", "tests", "evals", "fixtures"}
_DEFINITION_SUFFIXES = (".toml", ".yaml", ".yml")
_DOCUMENT = re.compile(
    r"((?i:readme)|CHANGELOG|CONTRIBUTING|LICEN[CS]E|CODE_OF_CONDUCT|SECURITY|AGENTS|CLAUDE|GEMINI)\."
)


class Source(NamedTuple):
    path: str
    real_path: str
    kind: Kind
    name: str  # its id, unless the file gives one
    has_folder: bool
    sidecar: str  # a second file that belongs to it
    boundary: str  # the folder that it may not leave, if any
    stamp: str  # changes whenever it or its sidecar does


class _Folder(NamedTuple):
    path: str
    real_path: str
    depth: int
    in_skill: bool


class Walk:
    """Everything under one root that may be a skill, an agent or a toolset."""

    def __init__(self, root: Root) -> None:
        self.sources: list[Source] = []
        self.diagnostics: list[Diagnostic] = []
        self.problem: Unusable | None = None  # why the root as a whole could not be read
        self._boundary = os.path.realpath(root.project) if root.project else ""
        self._files_seen = 0
        self._root = path = os.path.abspath(root.path)
        if not os.path.lexists(path):
            return
        try:
            confine(path, self._boundary)
            if os.path.isdir(path):
                self._walk(_Folder(path, os.path.realpath(path), 0, False))
            elif path.lower().endswith(".json"):
                self._follow_manifest(path)
            else:
                self._add_named_file(path)
        except Unusable as problem:
            self.sources, self.problem = [], problem  # a part would depend on the order of files
            self.diagnostics = [problem.diagnostic(path)]

    def _walk(self, top: _Folder) -> None:
        # Links wait for real folders, so that a skill reached both ways has its real name.
        folders, links = deque([top]), deque[_Folder]()
        visited = set()
        while folders or links:
            folder = (folders or links).popleft()
            if folder.real_path in visited:
                continue
            visited.add(folder.real_path)
            entries = self._list(folder.path)
            if len(entries) == 1 and entries[0].name == "SKILL.md":  # the usual case, made quick
                name = folder.path.rpartition(os.sep)[2]
                self._add(entries[0].path, _real_path(folder, entries[0]), "skill", name)
                continue
            in_skill = self._add_own_file(folder, entries) or folder.in_skill
            for entry in entries:
                is_link = entry.is_symlink()
                if is_link and not os.path.exists(entry.path):
                    if entry.name.lower() not in _OWN_FOLDER_FILES:
                        self._skip(entry.path, "it is a link that leads nowhere", "repair or delete it")
                elif entry.is_dir():
                    if below := self._enter(folder, entry, in_skill):
                        (links if is_link else folders).append(below)
                elif not in_skill and (kind := _loose_kind(folder, entry.name)):
                    self._add(entry.path, _real_path(folder, entry), kind)

    def _list(self, path: str) -> list[os.DirEntry[str]]:
        entries = []
        try:
            with os.scandir(path) as listing:
                for entry in listing:
                    self._files_seen += 1
                    if self._files_seen > MAX_FILES:
                        raise Unusable(f"it holds over {MAX_FILES:,} files", "name the skills' own folder")
                    if entry.name[0] != "." and entry.name != "node_modules":
                        entries.append(entry)
        except OSError as error:
            self.diagnostics.append(unreadable(error).diagnostic(path))
        return sorted(entries, key=lambda entry: entry.name) if len(entries) > 1 else entries

    def _enter(self, folder: _Folder, entry: os.DirEntry[str], in_skill: bool) -> _Folder | None:
        if in_skill and entry.name.lower() in _SUPPORT_FOLDERS:
            return None
        real_path = _real_path(folder, entry)
        if entry.is_symlink() and is_inside(folder.real_path, real_path):
            self._skip(entry.path, "it is a link to a folder above it, which makes a loop", "delete it")
        elif folder.depth >= MAX_FOLDER_DEPTH:
            self._skip(entry.path, f"it is over {MAX_FOLDER_DEPTH} folders deep", "move it up")
        elif self._stays_inside(entry.path, real_path):
            return _Folder(entry.path, real_path, folder.depth + 1, in_skill)
        return None

    def _add_own_file(self, folder: _Folder, entries: list[os.DirEntry[str]], name: str = "") -> bool:
        """Add the file that the folder exists for, and say whether it has one."""
        own = [entry for entry in entries if entry.name.lower() in _OWN_FOLDER_FILES]
        skills = [entry for entry in own if entry.name.lower().startswith("skill.")]
        for other in skills[1:]:
            self._skip(other.path, f"its folder also has {skills[0].name}", "keep one of them")
        for entry in skills[:1] or own:
            kind = _OWN_FOLDER_FILES[entry.name.lower()]
            if skills or (not folder.in_skill and f"{kind}s" in folder.path.split(os.sep)):
                name = name or folder.path.rpartition(os.sep)[2]
                sidecar = _sidecar(folder.path, kind) if len(entries) > 1 else ""  # spares a system call
                self._add(entry.path, _real_path(folder, entry), kind, name, sidecar)
        return bool(skills)

    def _add_named_file(self, path: str) -> None:
        folder, file = os.path.split(path)
        if kind := _OWN_FOLDER_FILES.get(file.lower()):
            self._add(path, os.path.realpath(path), kind, os.path.basename(folder), _sidecar(folder, kind))
        elif file.lower().endswith((".md", *_DEFINITION_SUFFIXES)):
            self._add(
                path, os.path.realpath(path), "template" if path[-3:].lower() == ".md" else "definition"
            )
        else:
            raise Unusable("it is not a folder or a skill file", "name a .md, .toml, .yaml or .json file")

    def _follow_manifest(self, path: str) -> None:
        manifest = read_manifest(path, self._boundary)
        self._boundary = manifest.boundary
        self.diagnostics += manifest.diagnostics
        for name, folder, real_folder in manifest.folders:
            if not self._stays_inside(folder, real_folder):
                continue
            is_listed = os.path.isdir(folder)
            entries = self._list(folder) if is_listed else []
            if not self._add_own_file(_Folder(folder, real_folder, 0, True), entries, name):
                self._skip(path, f"{folder} has no SKILL.md", "correct or remove the entry")

    def _add(self, path: str, real_path: str, kind: Kind, folder_name: str = "", sidecar: str = "") -> None:
        if self._stays_inside(path, real_path):
            name = folder_name or os.path.splitext(os.path.basename(path))[0]
            stamp = f"{kind} {_stamp(path)} {sidecar and _stamp(sidecar)}"
            source = Source(path, real_path, kind, name, bool(folder_name), sidecar, self._boundary, stamp)
            self.sources.append(source)

    def _stays_inside(self, path: str, real_path: str) -> bool:
        if self._boundary and not is_inside(real_path, self._boundary):
            self._skip(path, f"it leads outside {self._boundary}", "keep it inside that folder")
            return False
        return True

    def _skip(self, path: str, cause: str, fix: str) -> None:
        self.diagnostics.append(Diagnostic("skipped", path, cause, fix))


def _real_path(folder: _Folder, entry: os.DirEntry[str]) -> str:
    return os.path.realpath(entry.path) if entry.is_symlink() else f"{folder.real_path}{os.sep}{entry.name}"


def _loose_kind(folder: _Folder, file: str) -> Kind | None:
    """What a file outside any skill's folder may be."""
    if file.lower() in _OWN_FOLDER_FILES:
        return None
    if file.lower().endswith(_DEFINITION_SUFFIXES):
        return "definition"
    if not file.lower().endswith(".md") or _DOCUMENT.match(file):
        return None
    in_prompts = os.path.basename(folder.path) == "prompts"
    if folder.depth == 0 and in_prompts:
        return "template"
    return "markdown" if folder.depth == 0 or in_prompts else None


def _sidecar(folder: str, kind: Kind) -> str:
    path = os.path.join(folder, *(("agents", "openai.yaml") if kind == "skill" else ("prompt.md",)))
    return path if kind in ("skill", "definition") and os.path.lexists(path) else ""


def _stamp(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:  # reading it will say why
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
