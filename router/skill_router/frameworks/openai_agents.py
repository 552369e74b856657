"""An input filter and an agent for the OpenAI Agents SDK."""

from asyncio import to_thread
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

from skill_router.api.registry import RouterOptions
from skill_router.api.router import Router
from skill_router.frameworks.turns import Described, SkillsByTurn, ToolsByTurn
from skill_router.prompts.tools import LOADERS
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.routing.snapshot import RouteOptions
from skill_router.text.shapes import text_of
from skill_router.values.errors import missing_extra

try:
    from agents import Agent, FunctionTool, RunContextWrapper, TContext, Tool
    from agents.run_config import CallModelData, ModelInputData
    from agents.tool_context import ToolContext
except ImportError as error:
    raise missing_extra("openai-agents", "the OpenAI Agents SDK") from error


class SkillFilter:
    """A `call_model_input_filter` that adds skills after the user's turns in each request."""

    def __init__(self, router: Router, **options: Unpack[RouteOptions]) -> None:
        self._skills = SkillsByTurn(router, options)
        self.tools: list[Tool] = [self._loader(name) for name in LOADERS]  # for the agent, to load more

    async def __call__(self, data: CallModelData[Any]) -> ModelInputData:
        items = list(data.model_data.input)
        contexts = await to_thread(self._skills.contexts, _turns(items))
        for place, context in reversed(contexts.items()):
            items.insert(place + 1, {"role": "user", "content": context})
        return ModelInputData(items, data.model_data.instructions)

    def _loader(self, name: str) -> FunctionTool:
        async def call(context: ToolContext[Any], arguments: str) -> str:
            return await to_thread(self._skills.call, _turns(context.turn_input), name, arguments)

        return FunctionTool(name, LOADERS[name].description, dict(LOADERS[name].parameters), call)


@dataclass
class ToolRoutingAgent(Agent[TContext]):
    """Shows the model the best `k` of its tools for each turn, and those named in `always`.

    A tool's `is_enabled` could hide it too, but cannot keep the order, nor reach an MCP server's tools.
    """

    k: int = SEARCH_LENGTH
    always: Iterable[str] = ()
    router_options: RouterOptions = field(default_factory=lambda: RouterOptions())

    def __post_init__(self) -> None:
        super().__post_init__()  # type: ignore[no-untyped-call]
        self._routed = ToolsByTurn(self.k, self.always, **self.router_options)

    async def get_all_tools(self, run_context: RunContextWrapper[TContext]) -> list[Tool]:
        tools = await super().get_all_tools(run_context)
        return await to_thread(self._routed.exposed, _turns(run_context.turn_input), tools, _described)


def _turns(items: Sequence[Any]) -> dict[int, str]:
    return {place: text_of(item) for place, item in enumerate(items) if item.get("role") == "user"}


def _described(tool: Tool) -> Described | None:
    if not isinstance(tool, FunctionTool) or tool.defer_loading:  # the provider runs it, or finds it
        return None
    return Described(tool.name, tool.description, lambda: tool.params_json_schema)
