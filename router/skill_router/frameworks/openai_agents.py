"""An input filter and an agent for the OpenAI Agents SDK."""

from asyncio import to_thread
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from skill_router.api.router import Options, Router
from skill_router.frameworks.skill_routing import SkillRouting, VariableValues
from skill_router.frameworks.tool_routing import (
    AgentTool,
    Role,
    Toolbox,
    ToolRouting,
    built_in_tool,
    calling_frames,
)
from skill_router.frameworks.turns import Only, Reply, Turn, UserMessage, turns_of
from skill_router.prompts.calls import Call, calls_in
from skill_router.prompts.tools import LOADERS, SEARCH_TOOLS
from skill_router.routing.exposure import MAX_TOOLS
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.routing.snapshot import ids_of
from skill_router.text.shapes import text_of
from skill_router.values.errors import missing_extra

try:
    from agents import (
        Agent,
        AgentHooks,
        FunctionTool,
        ModelResponse,
        RunConfig,
        RunContextWrapper,
        RunItem,
        TContext,
        Tool,
    )
    from agents.run_config import CallModelData, ModelInputData
    from agents.tool_context import ToolContext
except ImportError as error:
    raise missing_extra("openai-agents", "the OpenAI Agents SDK") from error

# These SDK modules ask for an agent's tools to resume a paused run, not to make a model request.
_RESUMING_MODULES = ("agents.run_state", "agents.run_internal.turn_resolution")


class SkillFilter:
    """A `call_model_input_filter` that adds skills after the user's turns in each request.

    `only` and `variables` may be functions of a `RunContextWrapper`, and should read only its `context`.
    The other options are those of `Router.route`.
    """

    def __init__(
        self, router: Router, *, only: Only = None, variables: VariableValues = None, **options: Any
    ) -> None:
        self.routing = SkillRouting(router, only, variables, options)
        self.tools: list[Tool] = [  # give these to the agent, so that its model can load more skills
            FunctionTool(name, tool.description, dict(tool.parameters), self._load)
            for name, tool in LOADERS.items()
        ]

    async def __call__(self, data: CallModelData[Any]) -> ModelInputData:
        items = list(data.model_data.input)
        additions = await to_thread(self.routing.additions, _turns(items), RunContextWrapper(data.context))
        for position, text in reversed(additions.items()):
            items.insert(position + 1, {"role": "user", "content": text})
        return ModelInputData(items, data.model_data.instructions)

    async def _load(self, context: ToolContext[Any], arguments: str) -> str:
        turns = _turns(context.turn_input)
        return await to_thread(self.routing.call, turns, context, context.tool_name, arguments)


@dataclass
class ToolRoutingAgent(Agent[TContext]):
    """Shows the model the best `k` of its tools for each turn, and `search_tools` to find others.

    `only` may be a function of the `RunContextWrapper`. The SDK cannot run a tool that it has not shown,
    so the run's `tool_not_found_behavior` is set to tell the model, and the next request shows that tool.
    """

    k: int = SEARCH_LENGTH
    always: Iterable[str] = ()
    router_options: Options = field(default_factory=lambda: Options())
    only: Only = None
    max_tools: int = MAX_TOOLS

    def __post_init__(self) -> None:
        super().__post_init__()  # type: ignore[no-untyped-call]
        # `clone` copies these fields, so they must not hold an iterator that has been consumed.
        self.always = ids_of(self.always)
        self.only = self.only if self.only is None or callable(self.only) else ids_of(self.only)
        self._routing = ToolRouting(self.k, self.always, self.only, self.max_tools, self.router_options)
        self.hooks = self.hooks  # the SDK has validated it, so __setattr__ can now wrap it

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "hooks" and hasattr(self, "_routing") and not isinstance(value, _CallRecorder):
            value = _CallRecorder(value or AgentHooks())
        super().__setattr__(name, value)

    def clone(self, **changes: Any) -> Agent[TContext]:
        """The SDK advises a clone for each run, so clones share their indexes."""
        clone = super().clone(**changes)
        if isinstance(clone, ToolRoutingAgent) and not changes.keys() & {"k", "router_options"}:
            clone._routing.indexes = self._routing.indexes
        return clone

    async def get_all_tools(self, run_context: RunContextWrapper[TContext]) -> list[Tool]:
        caller = _caller()
        if caller.config:
            caller.config.tool_not_found_behavior = "return_error_to_model"
        if not (steps := _steps_so_far(run_context)):
            steps += filter(None, (calls_in(item.raw_item) for item in caller.earlier_items))
        return await to_thread(self._routed, await super().get_all_tools(run_context), run_context, caller)

    def _routed(
        self, tools: list[Tool], context: RunContextWrapper[TContext], caller: "_Caller"
    ) -> list[Tool]:
        described, allowed = list(map(_agent_tool, tools)), self._routing.allowed(context)
        toolbox = Toolbox(self._routing, described, allowed, reserved=len(self.handoffs))
        turns = _turns(context.turn_input)
        turns[-1].steps += _steps_so_far(context)
        if caller.is_resuming:
            shown = [tool.original for tool in described if tool.is_permitted(allowed)]
        else:
            settings = self.model_settings, caller.config and caller.config.model_settings
            shown, _ = toolbox.select(
                turns,
                [each.routing.tools_needed(turns, context) for each in _skill_filters(tools, caller.config)],
                [each.tool_choice for each in settings if each],
            )
        if not toolbox.is_routed or any(tool.name == SEARCH_TOOLS.name for tool in described):
            return shown

        async def search(_: ToolContext[Any], arguments: str) -> str:
            return await to_thread(toolbox.search, Call(SEARCH_TOOLS.name, arguments).text("query"))

        schema = dict(SEARCH_TOOLS.parameters)
        return [FunctionTool(SEARCH_TOOLS.name, SEARCH_TOOLS.description, schema, search), *shown]


class _CallRecorder(AgentHooks[Any]):
    """Wraps the caller's hooks to record the model's tool calls, which a run's context does not hold."""

    def __init__(self, hooks: AgentHooks[Any]) -> None:
        self._hooks = hooks
        for name in dir(AgentHooks):
            if name.startswith("on_") and name != "on_llm_end":
                setattr(self, name, getattr(hooks, name))

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_hooks"), name)

    async def on_llm_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse
    ) -> None:
        if calls := [call for item in response.output for call in calls_in(item)]:
            _steps_so_far(context).append(calls)
        await self._hooks.on_llm_end(context, agent, response)


_steps: WeakKeyDictionary[RunContextWrapper[Any], tuple[object, list[Sequence[Call]]]] = WeakKeyDictionary()


def _steps_so_far(context: RunContextWrapper[Any]) -> list[Sequence[Call]]:
    """The calls made in this run. A context that is used for another run starts again."""
    if context not in _steps or _steps[context][0] != context.turn_input:
        _steps[context] = context.turn_input, []
    return _steps[context][1]


class _Caller(NamedTuple):
    """Run state that the SDK does not pass to `get_all_tools`, read from its stack frames."""

    config: RunConfig | None = None
    is_resuming: bool = False
    earlier_items: Sequence[RunItem] = ()  # of a paused run, which may have been stored by another process


def _caller() -> _Caller:
    is_resuming = False
    for frame in calling_frames("agents"):
        is_resuming |= frame.f_globals["__name__"] in _RESUMING_MODULES
        if isinstance(config := frame.f_locals.get("run_config"), RunConfig):
            return _Caller(config, is_resuming, frame.f_locals.get("original_pre_step_items", ()))
    return _Caller(None, is_resuming)


def _skill_filters(tools: Sequence[Tool], config: RunConfig | None) -> list[SkillFilter]:
    """The run's filter, and the owner of any loading tool, since the caller may have wrapped the filter."""
    candidates = [config and config.call_model_input_filter, *map(_owner, tools)]
    return list(dict.fromkeys(each for each in candidates if isinstance(each, SkillFilter)))


def _owner(tool: Tool) -> object:
    """The object whose method runs the tool."""
    return getattr(tool.on_invoke_tool, "__self__", None) if isinstance(tool, FunctionTool) else None


def _turns(items: Sequence[Any]) -> list[Turn]:
    return turns_of(_read(items))


def _read(items: Sequence[Any]) -> Iterator[UserMessage | Reply]:
    calls: list[Call] = []  # those of one response are consecutive items
    for position, item in enumerate(items):
        if made := calls_in(item):
            calls += made
            continue
        yield Reply("", calls)
        calls = []
        if item.get("role") == "user":
            yield UserMessage(position, text_of(item))
        elif item.get("role") == "assistant":
            yield Reply(text_of(item), ())
    yield Reply("", calls)


def _agent_tool(tool: Tool) -> AgentTool:
    if not isinstance(tool, FunctionTool):
        return built_in_tool(tool.name, tool)
    if isinstance(_owner(tool), SkillFilter):
        return AgentTool(tool.name, role="helper", original=tool)
    role: Role = "deferred" if tool.defer_loading else "routed"
    return AgentTool(tool.qualified_name, tool.description, lambda: tool.params_json_schema, role, tool)
