"""Capabilities for the agents of Pydantic AI."""

from asyncio import to_thread
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Unpack

from skill_router.api.registry import RouterOptions
from skill_router.api.router import Router
from skill_router.frameworks.turns import Described, SkillsByTurn, ToolsByTurn
from skill_router.prompts.tools import LOADERS
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.routing.snapshot import RouteOptions
from skill_router.values.errors import missing_extra

try:
    from pydantic_ai import FunctionToolset, RunContext, Tool, ToolDefinition
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.messages import ModelMessage, ModelRequest, TextContent, UserPromptPart
    from pydantic_ai.models import ModelRequestContext
except ImportError as error:
    raise missing_extra("pydantic-ai", "a Pydantic AI capability") from error


class RoutedSkills(AbstractCapability[Any]):
    """Adds skills to the user's turns in each request, and the tools with which the model loads more."""

    def __init__(self, router: Router, **options: Unpack[RouteOptions]) -> None:
        self._skills = SkillsByTurn(router, options)

    def get_toolset(self) -> FunctionToolset[Any]:
        return FunctionToolset([self._loader(name) for name in LOADERS])

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        messages = list(request_context.messages)
        contexts = await to_thread(self._skills.contexts, _turns(messages))
        for (place, part), context in reversed(contexts.items()):
            parts: list[Any] = list(messages[place].parts)
            parts.insert(part + 1, UserPromptPart(context, timestamp=parts[part].timestamp))
            messages[place] = replace(messages[place], parts=parts)
        return replace(request_context, messages=messages)

    def _loader(self, name: str) -> Tool[Any]:
        def call(ctx: RunContext[Any], **arguments: object) -> str:
            return self._skills.call(_turns(ctx.messages), name, arguments)

        tool = LOADERS[name]
        return Tool.from_schema(call, name, tool.description, dict(tool.parameters), takes_ctx=True)


class RoutedTools(AbstractCapability[Any]):
    """Shows the model the best `k` of the agent's tools for each turn, and those named in `always`."""

    def __init__(
        self, k: int = SEARCH_LENGTH, always: Iterable[str] = (), **options: Unpack[RouterOptions]
    ) -> None:
        self._tools = ToolsByTurn(k, always, **options)

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        parameters, turns = request_context.model_request_parameters, _turns(request_context.messages)
        tools = await to_thread(self._tools.exposed, turns, parameters.function_tools, _described)
        return replace(request_context, model_request_parameters=replace(parameters, function_tools=tools))


def _turns(messages: Sequence[ModelMessage]) -> dict[tuple[int, int], str]:
    return {
        (place, number): _text(part)
        for place, message in enumerate(messages)
        if isinstance(message, ModelRequest)
        for number, part in enumerate(message.parts)
        if isinstance(part, UserPromptPart)
    }


def _text(part: UserPromptPart) -> str:
    items = [part.content] if isinstance(part.content, str) else part.content
    texts = (item.content if isinstance(item, TextContent) else item for item in items)
    return "\n".join(text for text in texts if isinstance(text, str))


def _described(tool: ToolDefinition) -> Described | None:
    if tool.defer_loading:  # the framework's own search finds it
        return None
    return Described(tool.name, tool.description, lambda: tool.parameters_json_schema)
