"""Which skill a host loads for a name in a prompt, a name in the agent's call, or a file that it reads."""

import filecmp
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path, PureWindowsPath
from weakref import WeakKeyDictionary

from skill_router.hosts.host import Host, declared_name
from skill_router.hosts.namesakes import conflicting_files
from skill_router.library.library import Library
from skill_router.library.roots import absolute


class SkillNames:
    def __init__(self, host: Host, library: Library) -> None:
        self.host, self.skills = host, library.skills
        # The files of skills whose name makes the host load a different skill.
        self.unreachable_by_name = conflicting_files(library.diagnostics)

    def typed(self, prompt: str) -> list[str]:
        """The ids that the host itself loads for a `/name` or `$name` in the prompt."""
        names = self.host.typed_skill.findall(prompt) if self.host.typed_skill else ()
        return list(filter(None, map(self.named, names)))

    def named(self, name: str) -> str | None:
        ids = self._by_name.get(name, ())
        return ids[0] if len(ids) == 1 else None

    def pointed_to(self, name: str) -> Iterator[str]:
        """The ids that a pointer with this name may have meant."""
        yield from self._by_name.get(name, ())
        yield from self._by_folder.get(name, ())

    def loaded(self, name_or_file: str, cwd: Path) -> str | None:
        if not name_or_file.endswith("SKILL.md"):
            return self.named(name_or_file)
        ids, file = self._by_folder.get(short_name(name_or_file), ()), name_or_file
        if "\0" in file or not os.path.isfile(file := str(absolute(file, cwd))):  # moved, or in a variable
            return ids[0] if len(ids) == 1 else None
        return next((id for id in ids if _are_equal(file, self.skills[id].path)), None)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _grouped(
            (name, skill.id)
            for skill in self.skills.values()
            if str(skill.path) not in self.unreachable_by_name
            for name in {self.host.name_of(skill), declared_name(skill)}
        )

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return _grouped((skill.path.parent.name, skill.id) for skill in self.skills.values() if skill.path)


_CACHE: WeakKeyDictionary[Library, dict[str, SkillNames]] = WeakKeyDictionary()


def names_in(host: Host, library: Library) -> SkillNames:
    """Cached for as long as the library is in use, so that no prompt iterates over all skills."""
    by_host = _CACHE.setdefault(library, {})
    if host.name not in by_host:
        by_host[host.name] = SkillNames(host, library)
    return by_host[host.name]


def short_name(name_or_file: str) -> str:
    """A skill's file is known by its folder. Windows' rules for paths take either kind of slash."""
    return PureWindowsPath(name_or_file).parent.name if name_or_file.endswith("SKILL.md") else name_or_file


def _are_equal(file: str, other: Path | None) -> bool:
    """A copy counts too, as in a worktree."""
    try:
        return other is not None and filecmp.cmp(file, other, shallow=False)
    except OSError:
        return False


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, id in pairs:
        groups[name].append(id)
    return dict(groups)
