"""The tools with which a model finds skills and tools. Their size does not depend on the library."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from skill_router.prompts.catalog import HOW_TO_LOAD, by_relevance, catalog_line, is_offered
from skill_router.routing.snapshot import Snapshot
from skill_router.text.variables import Variables
from skill_router.text.wrappers import SEPARATOR, catalog_block, defuse, file_block
from skill_router.values.decision import Level
from skill_router.values.errors import RouterError
from skill_router.values.skill import Skill, Tool

Shape = Literal["openai", "anthropic"]

SEARCH_RESULTS = 8


def _tool(name: str, description: str, **parameters: str) -> Tool:
    properties = {key: {"type": "string", "description": about} for key, about in parameters.items()}
    return Tool(name, description, {"type": "object", "properties": properties, "required": list(parameters)})


LOADERS = {  # the skill loading tools, by name
    tool.name: tool
    for tool in (
        _tool(
            "search_skills",
            "Find skills: written instructions for specific kinds of task. Search before you start a task "
            "that may have one. Returns ids and descriptions, the most relevant first.",
            query="The task, in a sentence.",
        ),
        _tool("load_skill", "Get a skill's full instructions.", id="The skill's id."),
        _tool(
            "load_skill_file",
            "Read a text file that a skill's instructions refer to.",
            id="The skill's id.",
            path="The file's path, relative to the skill's folder.",
        ),
    )
}

SEARCH_TOOLS = _tool(
    "search_tools",
    "Find more tools: you are shown only some of those available. Search whenever you lack a tool for "
    "the task, or one is not found. The tools that it returns can be called in your next step.",
    query="What you need to do, in a few words, or a tool's exact name.",
)


def definition(tool: Tool, shape: Shape) -> dict[str, Any]:
    named = {"name": tool.name, "description": tool.description}
    schema = {"type": "object", **deepcopy(dict(tool.parameters))}
    if shape == "openai":
        return {"type": "function", "function": {**named, "parameters": schema}}
    if shape == "anthropic":
        return {**named, "input_schema": schema}
    raise RouterError(f"shape is {shape!r}: it must be 'openai' or 'anthropic'")


class ToolResult(NamedTuple):
    text: str
    is_error: bool = False


def search_tools_result(query: str, found: Sequence[Skill]) -> ToolResult:
    if not query:
        return ToolResult("Error: search_tools takes a JSON object with query as text", is_error=True)
    if not found:
        return ToolResult("No tools found.")
    lines = [catalog_line(tool, Variables({}, ())) for tool in found]
    return ToolResult(defuse("\n".join(["You can now call these tools, which may not all fit:", *lines])))


@dataclass(frozen=True, slots=True)
class Dispatcher:
    """Answers a model's calls of the `LOADERS`. Each tool is the method of the same name."""

    snapshot: Snapshot
    variables: Variables
    sent: Mapping[str, Level]

    def call(self, name: str, arguments: str | Mapping[str, Any] | None) -> ToolResult:
        """A bad call gets an error message and not an exception, so that the model can correct it."""
        try:
            if name not in LOADERS:
                raise RouterError(f"there is no skill tool named {name!r}: use {', '.join(LOADERS)}")
            return ToolResult(getattr(self, name)(*_required_arguments(LOADERS[name], arguments)))
        except RouterError as error:
            return ToolResult(defuse(f"Error: {error}"), is_error=True)

    def search_skills(self, query: str) -> str:
        nearest = by_relevance(self.snapshot, query)[:SEARCH_RESULTS]
        lines = [catalog_line(skill, self.variables) for skill in nearest]
        heading = f"The nearest skills, which may not fit. {HOW_TO_LOAD}" if lines else "No skills found."
        return catalog_block([heading, *lines])

    def load_skill(self, name: str) -> str:
        skill, block = self._permitted(name), self.snapshot.block
        needed = {s.id: s for s in map(self.snapshot.library.find, skill.depends_on) if s and is_offered(s)}
        new = [other for other in needed.values() if other.id not in (skill.id, *self.sent)]
        pointers = [block(other, "pointer", self.variables) for other in new]
        return SEPARATOR.join([block(skill, "full", self.variables), *pointers])

    def load_skill_file(self, name: str, path: str) -> str:
        skill = self._permitted(name)
        return file_block(skill, path, self.snapshot.library.read_file(skill, path))

    def _permitted(self, name: str) -> Skill:
        skill = self.snapshot.library.get(name)
        if not skill.active:
            raise RouterError(f"skill {skill.id!r} is inactive: go on without it")
        if skill.manual_only and skill.id not in self.sent:
            raise RouterError(f"only the user can ask for skill {skill.id!r}: go on without it")
        return skill


def _required_arguments(tool: Tool, arguments: str | Mapping[str, Any] | None) -> list[str]:
    keys = tool.parameters["required"]
    usage = f"{tool.name} takes a JSON object with {' and '.join(keys)} as text"
    try:
        given = json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError) as error:
        raise RouterError(f"the arguments are not JSON: {usage}") from error
    values = []
    for key in keys:
        value = given.get(key) if isinstance(given, Mapping) else None
        if not isinstance(value, str) or not value.strip():
            raise RouterError(f"{key} is missing, empty or not text: {usage}")
        values.append(value.strip())
    return values
