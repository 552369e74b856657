"""The tools that skills offer. Model APIs demand that each has a name of its own."""

from collections.abc import Iterable, Iterator

from skill_router.library.trust import trusted_first
from skill_router.values.errors import Diagnostic
from skill_router.values.skill import Skill, Tool

RESERVED_NAMES = ("search_skills", "load_skill", "load_skill_file")


def tools_of(skills: Iterable[Skill]) -> tuple[Tool, ...]:
    """Each name once. The first skill to offer it wins, but a project's only if no other does."""
    tools: dict[str, Tool] = {}
    for skill in trusted_first(skills):
        for tool in skill.tools:
            tools.setdefault(tool.name, tool)
    return tuple(tools.values())


def tool_clashes(skills: Iterable[Skill]) -> Iterator[Diagnostic]:
    """A tool is not renamed, as the caller runs it by its name."""
    owners: dict[str, tuple[Skill, Tool]] = {}
    for skill in trusted_first(skill for skill in skills if skill.tools and skill.active):
        for tool in skill.tools:
            owner, first = owners.setdefault(tool.name, (skill, tool))
            if tool.name in RESERVED_NAMES:
                cause = f"its tool {tool.name!r} has the name of one of the router's own"
            elif tool != first:
                cause = f"{owner.id!r} has another tool named {tool.name!r}, and a model gets only one"
            else:
                continue
            yield Diagnostic("shadowed", str(skill.path or skill.id), cause, "rename the tool")
