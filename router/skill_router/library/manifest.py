"""A JSON manifest, read as a list of skill folders. Everything else about a skill comes from its file."""

import json
import os
from functools import cache
from typing import NamedTuple

from skill_router.library.files import Unfinished, Unusable, is_inside, read_text
from skill_router.library.tool_lists import ToolList, is_tool_list, read_tools
from skill_router.values.errors import Diagnostic

MAX_MANIFEST_BYTES = 128 << 20


class Manifest(NamedTuple):
    boundary: str  # the real folder that no entry may leave
    folders: list[tuple[str, str, str]]  # id, path, real path
    diagnostics: list[Diagnostic]


def read_manifest(path: str, project: str) -> Manifest | ToolList:
    """A list of tools is the other thing that a JSON file may be."""
    try:
        entries = json.loads(read_text(path, project, MAX_MANIFEST_BYTES))
    except (ValueError, RecursionError) as error:
        raise Unfinished(f"it is not valid JSON ({error})", "correct it") from error
    if is_tool_list(entries):
        return read_tools(entries, path)
    if not isinstance(entries, list):
        raise Unusable(
            "it is not a manifest or a list of tools",
            'write an array of {"id": ..., "path": ...}, or {"tools": [...]}',
        )

    base = os.path.dirname(path)
    base = os.path.dirname(base) if os.path.basename(base) == "data" else base
    real_path = cache(os.path.realpath)  # entries share a few parents
    manifest = Manifest(
        real_path(base) if not project or is_inside(real_path(base), project) else project, [], []
    )
    for number, entry in enumerate(entries, 1):
        relative = entry.get("path") if isinstance(entry, dict) else None
        if not isinstance(relative, str) or not relative or not relative.isprintable():
            problem = Unusable(f"entry {number} has no usable path", "give it the skill's folder as path")
            manifest.diagnostics.append(problem.diagnostic(path))
            continue
        folder = os.path.normpath(os.path.join(base, relative.replace("\\", "/").removesuffix("/SKILL.md")))
        parent, name = os.path.split(folder)
        may_be_link = os.name == "nt" or os.path.islink(folder)  # which does not see a junction
        real_folder = real_path(folder) if may_be_link else os.path.join(real_path(parent), name)
        manifest.folders.append((str(entry.get("id") or name), folder, real_folder))
    manifest.folders.sort()
    return manifest
