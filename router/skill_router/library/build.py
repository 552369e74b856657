"""Skills, agents and toolsets, built from scanned files or checked when they are made in code."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from skill_router.library.patterns import COMPILERS
from skill_router.library.scan import Entry
from skill_router.values.errors import Diagnostic, RouterError
from skill_router.values.skill import Scope, Skill, Tool
from skill_router.values.unicode import fold


@dataclass(frozen=True, slots=True)
class Agent:
    name: str
    description: str
    body: str
    initial_skills: tuple[str, ...]
    skills: tuple[str, ...]
    path: Path
    scope: Scope


@dataclass(frozen=True, slots=True)
class Toolset:
    name: str
    description: str
    body: str
    tools: tuple[Tool, ...]
    path: Path
    scope: Scope


Named = TypeVar("Named", Agent, Toolset)


@lru_cache(maxsize=256)
def _folder(path: str) -> Path:
    return Path(path)


def _arguments(entry: Entry) -> dict[str, Any]:
    values = entry.record.values.copy()
    for key, value in values.items():
        if type(value) is list:
            values[key] = tuple(Tool(**tool) for tool in value) if key == "tools" else tuple(value)
    if tool := entry.source.tool:
        return values | {"path": Path(tool.file) if tool.file else None, "scope": entry.root.scope}
    # Parsing a path is most of the cost of a skill, so the part that neighbours share is parsed once.
    shared, *own = entry.source.path.rsplit(os.sep, 2)
    values["path"], values["scope"] = _folder(shared + os.sep).joinpath(*own), entry.root.scope
    return values


def _set_names(values: dict[str, Any], skill_id: str) -> dict[str, Any]:
    values["id"], values["name"] = skill_id, values.get("name") or skill_id
    if "aliases" in values or values["name"] != skill_id:
        aliases = {fold(alias): alias for alias in (*values.get("aliases", ()), values["name"])}
        aliases.pop(fold(skill_id), None)
        values["aliases"] = tuple(aliases.values())
    return values


def skill_from_file(skill_id: str, entry: Entry) -> Skill:
    values = _arguments(entry)
    if entry.source.tool and skill_id.endswith(f"__{values['id']}"):  # renamed, as another list has its name
        values["tools"] = tuple(replace(tool, name=skill_id) for tool in values.get("tools", ()))
    return Skill(**_set_names(values, skill_id))


def skill_from_code(skill: Skill) -> Skill:
    if not skill.id.strip() or not skill.id.isprintable():
        raise RouterError(f"{skill.id!r} cannot be a skill's id: give it a name on one line")
    values: dict[str, Any] = {"name": skill.name, "body": skill.body or skill.description, "path": None}
    for field in fields(Skill):
        if field.default == ():
            given = getattr(skill, field.name)
            values[field.name] = (given,) if isinstance(given, str) else tuple(given)
    skill = replace(skill, **_set_names(values, skill.id))
    for key, compile_pattern in COMPILERS.items():
        given = getattr(skill, key)
        for pattern in filter(None, [given] if isinstance(given, str) else given):
            try:
                compile_pattern(pattern)
            except RouterError as error:
                raise RouterError(f"skill {skill.id!r}: {error}: correct its {key}") from error
    return skill


def by_name(kind: type[Named], entries: Iterable[Entry], diagnostics: list[Diagnostic]) -> dict[str, Named]:
    """The agents or the toolsets among entries that are in order of precedence."""
    found: dict[str, Named] = {}
    wanted = kind.__name__.lower()
    for entry in entries:
        if entry.source.kind == wanted:
            item = kind(**_arguments(entry))
            if (owner := found.setdefault(item.name, item)) is not item:
                cause = f"the name {item.name!r} belongs to {owner.path}"
                diagnostics.append(Diagnostic("shadowed", str(item.path), cause, "rename one of them"))
    return dict(sorted(found.items()))
