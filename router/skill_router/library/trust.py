"""A cloned project may add skills of its own, and can take nothing from the user.

Every rule on names, room and settings is decided here. Its files are confined by `Root.project`.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from skill_router.library.names import name_ends, name_table
from skill_router.values.decision import Level
from skill_router.values.errors import Diagnostic
from skill_router.values.skill import Scope, Skill
from skill_router.values.unicode import fold

PROJECT_SHARE = 0.5  # of the budget and of the slots, for what a project imposes

# A project may not set these. Variables are substituted into the user's skills too, `log` and `learn` record
# what the user does, and the others could silence or force the user's skills.
_USERS_SETTINGS = ("model", "variables", "env_prefixes", "tuning", "sensitivity", "log", "learn")


class Scoped(Protocol):
    @property
    def scope(self) -> Scope: ...


class Allowance(NamedTuple):
    """The settings that a project may lower, but not for the user's mentions."""

    budget: int
    max_skills: int
    mention_turns: int


def is_trusted(thing: Scoped) -> bool:
    return thing.scope != "project"


def may_change(skill: Scoped, *, by_trusted: bool) -> bool:
    """Whether a config table, a host's setting or a toolset may apply to a skill."""
    return by_trusted or not is_trusted(skill)


def trusted_first(skills: Iterable[Skill]) -> list[Skill]:
    return sorted(skills, key=lambda skill: not is_trusted(skill))


def came_with_clone(file: Path, project: Path) -> bool:
    """Whether git tracks a file that is meant to be the user's own. No program is run in the project."""
    git = project / ".git"
    try:
        if git.is_file():  # a worktree or a submodule
            git = project / os.fsdecode(git.read_bytes()).removeprefix("gitdir:").strip()
        name = os.fsencode(file.resolve().relative_to(project).as_posix())
        return name + b"\0" in (git / "index").read_bytes()
    except (OSError, ValueError):
        return False


def is_imposed(skill: Skill, *, mentioned: bool, by_meaning: Level | None) -> bool:
    """Whether a pick counts against the project's share.

    A pointer to a skill that sets its own threshold counts too, since a threshold of 0 matches any message.
    """
    matched = by_meaning == "full" or (by_meaning and skill.threshold is None)
    return not (is_trusted(skill) or mentioned or matched)


def refused_settings(values: Mapping[str, Any], users: Allowance, overflow: str) -> Iterator[tuple[str, str]]:
    """The keys of a project's config that are ignored, each with the cause."""
    for key, value in values.items():
        if key in _USERS_SETTINGS or (key == "overflow" and value != overflow):
            yield key, f"a project cannot set {key}"
        elif key in users._fields and value > getattr(users, key):
            yield key, f"a project cannot raise {key} above {getattr(users, key):,}"


class Names:
    """The ids behind each name. Whatever a mention reaches without the project, it reaches with it."""

    def __init__(self, skills: Collection[Skill]) -> None:
        self._users = name_table(list(filter(is_trusted, skills)))
        self._of_project = [skill for skill in skills if not is_trusted(skill)]
        free = {name: ids for name, ids in name_table(self._of_project).items() if not self.rival(name)}
        self.ids = self._users | free

    def rival(self, name: str) -> str | None:
        """The user's name that a mention of this one reaches: an equal one, or one that it starts with."""
        name = fold(name)
        return next((name[:end] for end in (len(name), *name_ends(name)) if name[:end] in self._users), None)

    def losses(self) -> Iterator[tuple[Skill, str, Diagnostic]]:
        """Each name of a project's skill that one of the user's names shadows."""
        for skill in self._of_project:
            for name in (skill.id, *skill.aliases):
                if rival := self.rival(name):
                    cause = f"a project cannot take the name {name!r} from {' or '.join(self._users[rival])}"
                    yield skill, name, Diagnostic("shadowed", str(skill.path or skill.id), cause, "rename it")
