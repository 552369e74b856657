"""All loaded skills. A change makes a new Library, so that no thread sees a half-updated one."""

from collections.abc import Container, Mapping, Sequence
from copy import copy
from dataclasses import replace
from types import MappingProxyType
from typing import Self

from skill_router.library.build import Agent, Toolset, by_name, skill_from_code, skill_from_file
from skill_router.library.copies import without_copies
from skill_router.library.files import Unfinished, Unusable, confine, read_text
from skill_router.library.names import assign_ids, did_you_mean
from skill_router.library.overrides import Override
from skill_router.library.scan import Scan
from skill_router.library.tool_lists import Definition
from skill_router.library.tools import tool_clashes
from skill_router.library.trust import Names, is_trusted, may_change
from skill_router.system.storage import digest
from skill_router.values.errors import Diagnostic, MissingDependency, RouterError, UnknownSkillError
from skill_router.values.skill import Skill
from skill_router.values.unicode import fold

MAX_SUGGESTIONS = 10  # each one compares a name with every id


class Library:
    def __init__(
        self, scan: Scan, registered: Sequence[Skill] = (), overrides: Sequence[Override] = ()
    ) -> None:
        self._notes = list(scan.diagnostics)
        loaded = [entry for entry in scan.entries if entry.record.values]
        self.agents: Mapping[str, Agent] = MappingProxyType(by_name(Agent, loaded, self._notes))
        self.toolsets: Mapping[str, Toolset] = MappingProxyType(by_name(Toolset, loaded, self._notes))

        in_code = {fold(skill.id): skill_from_code(skill) for skill in registered}
        on_disk = [entry for entry in loaded if entry.source.kind not in ("agent", "toolset")]
        self._entries = assign_ids(without_copies(on_disk, self._notes), in_code, self._notes)
        skills = [*in_code.values(), *(skill_from_file(*item) for item in self._entries.items())]
        self._skills = {skill.id: self._with_tools(skill) for skill in skills}

        self._name_skills()
        self._apply_overrides(overrides)
        if any(override.aliases for override in overrides):
            self._name_skills()
        self.skills: Mapping[str, Skill] = MappingProxyType(self._skills)
        self._check_references()
        self._notes += tool_clashes(self._skills.values())
        self.diagnostics = tuple(sorted(dict.fromkeys(self._notes), key=lambda note: note.file))

    def among(self, ids: Container[str]) -> Self:
        """A library of only these skills. The names of the others resolve to nothing in it."""
        part = copy(self)
        part._skills = {id: skill for id, skill in self._skills.items() if id in ids}
        part.skills = MappingProxyType(part._skills)
        part._names = {name: [id for id in named if id in ids] for name, named in self._names.items()}
        return part

    def find(self, name: str) -> Skill | None:
        """The skill with this id or alias, in any case."""
        ids = self._names.get(fold(name), ())
        return self._skills[ids[0]] if len(ids) == 1 else self._skills.get(name)

    def candidates(self, name: str) -> tuple[str, ...]:
        """The ids that an ambiguous name could mean. Empty if the name is not ambiguous."""
        ids = self._names.get(fold(name), ())
        return tuple(ids) if len(ids) > 1 and name not in ids else ()

    def get(self, name: str) -> Skill:
        if skill := self.find(name):
            return skill
        raise UnknownSkillError(": ".join(self._why_unknown(name)))

    def body(self, skill: Skill) -> str:
        """Read once, so that later changes to the file do not alter this Library."""
        return self._body(skill, remember=True)

    def read_body(self, skill: Skill) -> str:
        """The body, without keeping it in memory."""
        return self._body(skill, remember=False)

    def body_digest(self, skill: Skill) -> str:
        entry = self._entries.get(skill.id)
        return entry.record.body_digest if entry else digest(skill.body or skill.description)

    def definition(self, skill: Skill) -> Definition | None:
        """The definition of a tool from a list. None for any other skill."""
        entry = self._entries.get(skill.id)
        return entry.source.tool.definition if entry and entry.source.tool else None

    def read_file(self, skill: Skill, relative_path: str) -> str:
        """A text file in the skill's own folder."""
        entry = self._entries.get(skill.id)
        if not entry or not skill.path or not entry.source.has_folder:
            raise RouterError(f"skill {skill.id!r} has no folder of its own, so it has no files")
        try:
            if not relative_path.isprintable():
                raise Unusable("it is not a path", "give one relative to the skill's folder")
            folder = skill.path.parent
            confine(folder, entry.source.boundary)
            return read_text(folder / relative_path.replace("\\", "/"), folder)
        except Unusable as problem:
            raise RouterError(f"{relative_path!r} of skill {skill.id!r}: {problem}") from problem

    def _body(self, skill: Skill, remember: bool) -> str:
        if not (entry := self._entries.get(skill.id)):
            return skill.body or skill.description
        try:
            body = entry.read_body()
        except Unfinished:
            return skill.description
        except Unusable as problem:
            raise RouterError(f"{entry.source.path}: {problem}") from problem
        if remember:
            entry.body = body
        return body or skill.description

    def _why_unknown(self, name: str, suggest: bool = True) -> tuple[str, str]:
        if ids := self.candidates(name):
            return f"{name!r} is ambiguous", f"use {' or '.join(ids)}"
        fix = did_you_mean(name, self._skills if suggest else (), "check the list of skills")
        return f"no skill is named {name!r}", fix

    def _name_skills(self) -> None:
        """Build the name table. A project's skill whose id clashes with the user's becomes `project:id`."""
        self._skills = dict(sorted(self._skills.items()))
        names, is_renamed = Names(self._skills.values()), False
        for skill, name, note in names.losses():
            self._notes.append(note)
            if name == skill.id:
                del self._skills[name]
                entry, new_id, is_renamed = self._entries.pop(name, None), f"project:{name}", True
                if entry and fold(new_id) not in names.ids and not names.rival(new_id):
                    self._skills[new_id], self._entries[new_id] = replace(skill, id=new_id), entry
        self._names = names.ids
        if is_renamed:
            self._name_skills()

    def _with_tools(self, skill: Skill) -> Skill:
        if not skill.toolsets:
            return skill
        tools = list(skill.tools)
        for name in skill.toolsets:
            toolset = self.toolsets.get(name)
            if not toolset:
                fix = did_you_mean(name, self.toolsets, "add its TOOLSET.md")
                self._report_missing(skill.path or skill.id, f"no toolset is named {name!r}", fix)
            elif not may_change(skill, by_trusted=is_trusted(toolset)):
                self._report_ignored(
                    toolset.path, f"a project cannot add tools to {skill.id!r}", "rename the toolset"
                )
            else:
                tools += [tool for tool in toolset.tools if tool not in tools]
        return replace(skill, tools=tuple(tools))

    def _apply_overrides(self, overrides: Sequence[Override]) -> None:
        unknown = []
        for override in sorted(overrides, key=lambda override: override.trusted):  # the user's come last
            if not (skill := self.find(override.id)):
                unknown.append(override)
            elif may_change(skill, by_trusted=override.trusted):
                self._skills[skill.id] = override.apply(skill)
            else:
                cause = f"a project cannot change {skill.id!r}, which is not its own skill"
                self._report_ignored(override.file, cause, "move the table to your user config")
        for count, override in enumerate(unknown):
            self._report_ignored(
                override.file, *self._why_unknown(override.id, suggest=count < MAX_SUGGESTIONS)
            )

    def _check_references(self) -> None:
        # No nearest names here: searching for them would slow down every start.
        references = [(s.path or s.id, name) for s in self._skills.values() for name in s.depends_on]
        references += [(a.path, name) for a in self.agents.values() for name in a.initial_skills + a.skills]
        for file, name in references:
            if not self.find(name):
                self._report_missing(
                    file, f"it needs {name!r}, which names no single skill", "add it, or use its id"
                )

    def _report_ignored(self, file: object, cause: str, fix: str) -> None:
        self._notes.append(Diagnostic("ignored", str(file), cause, fix))

    def _report_missing(self, file: object, cause: str, fix: str) -> None:
        self._notes.append(MissingDependency("ignored", str(file), cause, fix))
