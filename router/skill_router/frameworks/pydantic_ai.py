"""Capabilities for the agents of Pydantic AI."""

from asyncio import to_thread
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self, Unpack

from skill_router.api.router import Options, Router
from skill_router.frameworks.skill_routing import SkillRouting, VariableValues
from skill_router.frameworks.tool_routing import (
    AgentTool,
    Role,
    Toolbox,
    ToolRouting,
    built_in_tool,
    no_such_tool,
    restored_exposure,
    saved_exposure,
)
from skill_router.frameworks.turns import Only, Reply, Turn, UserMessage, turns_of
from skill_router.prompts.calls import Call, calls_in
from skill_router.prompts.tools import LOADERS, SEARCH_TOOLS
from skill_router.routing.exposure import MAX_TOOLS, Exposure
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.text.user_text import user_text
from skill_router.values.errors import missing_extra

try:
    from pydantic_ai import FunctionToolset, ModelRetry, RunContext, Tool, ToolDefinition
    from pydantic_ai.capabilities import MCP, AbstractCapability, ToolSearch, Toolset
    from pydantic_ai.messages import (
        ModelMessage,
        ModelRequest,
        TextContent,
        TextPart,
        ToolCallPart,
        ToolReturnPart,
        UserPromptPart,
    )
    from pydantic_ai.models import ModelRequestContext
    from pydantic_ai.toolsets import AbstractToolset, ToolsetTool, WrapperToolset
except ImportError as error:
    raise missing_extra("pydantic-ai", "a Pydantic AI capability") from error

_OTHER_SEARCH_NAME = "find_tools"  # Pydantic AI reserves `search_tools` when any tool is deferred
_HELPER_KINDS = ("tool-search", "capability-load")  # the kinds of Pydantic AI's own helper tools
_ENDS_WITH_PROMPT = "skill_router.ends_with_prompt"  # a key in a request's metadata
_SHOWN_TOOLS = "skill_router.tools"  # a key in the metadata of a run's last request


class RoutedSkills(AbstractCapability[Any]):
    """Adds skills to the user's turns in each request, and the tools with which the model loads more.

    `only` and `variables` may be functions of the `RunContext`. Other options are those of `Router.route`.
    """

    def __init__(
        self, router: Router, *, only: Only = None, variables: VariableValues = None, **options: Any
    ) -> None:
        self.routing = SkillRouting(router, only, variables, options)

    def get_toolset(self) -> FunctionToolset[Any]:
        return FunctionToolset([self._loader(name) for name in LOADERS])

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        messages = list(request_context.messages)
        additions = await to_thread(self.routing.additions, _turns(ctx, messages), ctx)
        for (position, part), text in reversed(additions.items()):
            parts: list[Any] = list(messages[position].parts)
            parts.insert(part + 1, UserPromptPart(text, timestamp=parts[part].timestamp))
            messages[position] = replace(messages[position], parts=parts)
        return replace(request_context, messages=messages)

    def _loader(self, name: str) -> Tool[Any]:
        def call(ctx: RunContext[Any], **arguments: object) -> str:
            return self.routing.call(_turns(ctx, ctx.messages), ctx, name, arguments)

        tool = LOADERS[name]
        return Tool.from_schema(call, name, tool.description, dict(tool.parameters), takes_ctx=True)


@dataclass(slots=True)
class _Run:
    """The state of one run, shared by the capability and its toolset."""

    withheld: list[ToolDefinition] = field(default_factory=list)  # outside `only`, but in the shared index
    tools: list[ToolDefinition] = field(default_factory=list)
    search_name: str = SEARCH_TOOLS.name
    toolbox: Toolbox | None = None
    exposure: Exposure | None = None


class RoutedTools(AbstractCapability[Any]):
    """Shows the model the best `k` of the agent's tools for each turn, and `search_tools` to find others.

    `only` may be a function of the `RunContext`.
    """

    def __init__(
        self,
        k: int = SEARCH_LENGTH,
        always: Iterable[str] = (),
        *,
        only: Only = None,
        max_tools: int = MAX_TOOLS,
        **options: Unpack[Options],
    ) -> None:
        self._routing, self._run = ToolRouting(k, always, only, max_tools, options), _Run()

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        own = copy(self)
        own._run = _Run()
        return own

    async def before_run(self, ctx: RunContext[Any]) -> None:
        """Restore the tools that the last run showed, before a history processor can summarise that run."""
        last_run = (each for each in reversed(ctx.messages) if each.run_id == ctx.messages[-1].run_id)
        saved = ((message.metadata or {}).get(_SHOWN_TOOLS) for message in last_run)
        self._run.exposure = restored_exposure(next(filter(None, saved), None))

    def get_wrapper_toolset(self, toolset: AbstractToolset[Any]) -> AbstractToolset[Any]:
        return _PermittedTools(toolset, self._routing, self._run)

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        return await to_thread(self._routed, ctx, request_context)

    async def before_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: ToolDefinition, args: Any
    ) -> Any:
        """Enforce `only` for a tool that an outer capability added, which our toolset never sees."""
        is_permitted = _agent_tool(ctx, tool_def).is_permitted(self._routing.allowed(ctx))
        if not is_permitted and tool_def.name != self._run.search_name:
            raise ModelRetry(no_such_tool(tool_def.name))
        return args

    def _routed(self, ctx: RunContext[Any], request_context: ModelRequestContext) -> ModelRequestContext:
        run, parameters = self._run, request_context.model_request_parameters
        search = [tool for tool in parameters.function_tools if tool.name == run.search_name]
        tools = [tool for tool in parameters.function_tools if tool.name != run.search_name]
        history = _turns(ctx, request_context.messages)
        skill_routers = map(_unwrapped, ctx.capabilities.values())
        run.toolbox = _toolbox(self._routing, run, ctx, tools, len(parameters.output_tools))
        shown, run.exposure = run.toolbox.select(
            history,
            [
                each.routing.tools_needed(history, ctx)
                for each in skill_routers
                if isinstance(each, RoutedSkills)
            ],
            (request_context.model_settings or {}).get("tool_choice"),
            run.exposure,
        )
        if run.exposure.shown:
            _save_exposure(ctx, [*ctx.messages[-1:], *request_context.messages[-1:]], run.exposure)
        allowed = self._routing.allowed(ctx)
        native = [built_in_tool(tool.kind, tool) for tool in parameters.native_tools]
        parameters = replace(
            parameters,
            function_tools=[*search, *shown] if run.toolbox.is_routed else shown,
            native_tools=[tool.original for tool in native if tool.is_permitted(allowed)],
        )
        return replace(request_context, model_request_parameters=parameters)


@dataclass
class _PermittedTools(WrapperToolset[Any]):
    """The tools that this run may call, shown or hidden, and our search tool."""

    routing: ToolRouting
    run: _Run

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        tools, run = await super().get_tools(ctx), self.run
        allowed = self.routing.allowed(ctx)
        permitted = {
            name: tool
            for name, tool in tools.items()
            if _agent_tool(ctx, tool.tool_def).is_permitted(allowed)
        }
        run.tools = [tool.tool_def for tool in permitted.values()]
        run.withheld = [tool.tool_def for name, tool in tools.items() if name not in permitted]
        is_taken = (
            SEARCH_TOOLS.name in tools
            or any(tool.defer_loading for tool in run.tools)
            or any(isinstance(each, ToolSearch) and each.tools for each in ctx.capabilities.values())
        )
        run.search_name = _OTHER_SEARCH_NAME if is_taken else SEARCH_TOOLS.name
        return await self._search_toolset().get_tools(ctx) | permitted

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        if name == self.run.search_name and all(each.name != name for each in self.run.tools):
            return await self._search_toolset().call_tool(name, tool_args, ctx, tool)
        return await super().call_tool(name, tool_args, ctx, tool)

    def _search_toolset(self) -> FunctionToolset[Any]:
        def search(ctx: RunContext[Any], **arguments: object) -> str:
            # A run that resumes with a pending call has made no request yet.
            toolbox = self.run.toolbox or _toolbox(self.routing, self.run, ctx, self.run.tools)
            return toolbox.search(Call(self.run.search_name, arguments).text("query"))

        name, schema = self.run.search_name, dict(SEARCH_TOOLS.parameters)
        return FunctionToolset(
            [Tool.from_schema(search, name, SEARCH_TOOLS.description, schema, takes_ctx=True)]
        )


def _save_exposure(ctx: RunContext[Any], newest: Sequence[ModelMessage], exposure: Exposure) -> None:
    """Only the run's newest request keeps it, so that the stored history stays small."""
    for message in ctx.messages:
        if message.run_id == ctx.run_id and message.metadata:
            message.metadata.pop(_SHOWN_TOOLS, None)
    for message in newest:
        message.metadata = {**(message.metadata or {}), _SHOWN_TOOLS: saved_exposure(exposure)}


def _toolbox(
    routing: ToolRouting, run: _Run, ctx: RunContext[Any], tools: list[ToolDefinition], reserved: int = 0
) -> Toolbox:
    described = [_agent_tool(ctx, tool) for tool in (*tools, *run.withheld)]
    return Toolbox(routing, described, routing.allowed(ctx), run.search_name, reserved)


def _agent_tool(ctx: RunContext[Any], tool: ToolDefinition) -> AgentTool:
    owner = _unwrapped(ctx.capabilities.get(tool.capability_id or ""))
    role: Role = "routed" if owner is None or isinstance(owner, MCP | Toolset) else "added"
    if tool.tool_kind in _HELPER_KINDS or isinstance(owner, RoutedSkills):
        role = "helper"
    elif tool.defer_loading:
        role = "deferred"
    schema = tool.parameters_json_schema
    return AgentTool(tool.name, tool.description, lambda: schema, role, tool)


def _unwrapped(capability: object) -> object:
    return _unwrapped(wrapped) if (wrapped := getattr(capability, "wrapped", None)) else capability


def _turns(ctx: RunContext[Any], messages: Sequence[ModelMessage]) -> list[Turn]:
    _mark_prompt(ctx, ctx.messages)
    _mark_prompt(ctx, messages)
    return turns_of(_read(ctx, messages))


def _mark_prompt(ctx: RunContext[Any], messages: Sequence[ModelMessage]) -> None:
    """Mark a request in which the user's prompt follows tool results, as when a run resumes pending calls.

    Text that a tool adds is stored in the same position, and later runs could not tell the two apart.
    """
    first = next((message for message in messages if message.run_id == ctx.run_id), None)
    if isinstance(first, ModelRequest) and _has_tool_results(first):
        last = first.parts[-1]
        if isinstance(last, UserPromptPart) and last.content == ctx.prompt:
            first.metadata = {**(first.metadata or {}), _ENDS_WITH_PROMPT: True}


def _read(ctx: RunContext[Any], messages: Sequence[ModelMessage]) -> Iterator[UserMessage | Reply]:
    """Only a `UserPromptPart` that begins a run is the user's. Tools and history processors add others."""
    answered_runs, later = set(), _earliest_later_times(messages)
    for position, message in enumerate(messages):
        if not isinstance(message, ModelRequest):
            answered_runs.add(message.run_id)
            agent_text = "\n".join(part.content for part in message.parts if isinstance(part, TextPart))
            yield Reply(agent_text, calls_in(message))
            continue
        prompts = [(n, part) for n, part in enumerate(message.parts) if isinstance(part, UserPromptPart)]
        if (message.metadata or {}).get(_ENDS_WITH_PROMPT):
            prompts = [(number, part) for number, part in prompts if user_text(_text(part))][-1:]
        elif _has_tool_results(message) or (message.run_id and message.run_id in answered_runs):
            continue
        for number, part in prompts:
            # A summary is newer than the messages after it, and a real prompt is not.
            if part.timestamp.timestamp() <= later[position] or part.content == ctx.prompt:
                yield UserMessage((position, number), _text(part))


def _earliest_later_times(messages: Sequence[ModelMessage]) -> list[float]:
    """For each message, when the oldest part of the requests after it was made."""
    earliest, times = float("inf"), []
    for message in reversed(messages):
        times.append(earliest)
        for part in message.parts if isinstance(message, ModelRequest) else ():
            if isinstance(part, UserPromptPart | ToolReturnPart):
                earliest = min(earliest, part.timestamp.timestamp())
    return times[::-1]


def _has_tool_results(request: ModelRequest) -> bool:
    return any(getattr(part, "tool_name", None) for part in request.parts)


def _text(part: UserPromptPart) -> str:
    items = [part.content] if isinstance(part.content, str) else part.content
    texts = (item.content if isinstance(item, TextContent) else item for item in items)
    return "\n".join(text for text in texts if isinstance(text, str))
