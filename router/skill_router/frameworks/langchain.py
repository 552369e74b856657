"""Middleware for the agents of LangChain and LangGraph."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Annotated, Any, NotRequired, Unpack

from skill_router.api.router import Options, Router
from skill_router.api.tool_selection import forced_names
from skill_router.frameworks.skill_routing import SkillRouting, VariableValues
from skill_router.frameworks.tool_routing import (
    AgentTool,
    Role,
    Toolbox,
    ToolRouting,
    built_in_tool,
    calling_frames,
    no_such_tool,
    restored_exposure,
    saved_exposure,
)
from skill_router.frameworks.turns import Only, Reply, Turn, UserMessage, turns_of
from skill_router.library.tool_lists import field, read_tools
from skill_router.prompts.calls import Call, calls_in
from skill_router.prompts.tools import LOADERS, SEARCH_TOOLS
from skill_router.routing.exposure import MAX_TOOLS, Exposure
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.text.wrappers import SEPARATOR
from skill_router.values.errors import missing_extra
from skill_router.values.skill import Tool

try:
    from langchain.agents.middleware import (
        AgentMiddleware,
        AgentState,
        ExtendedModelResponse,
        ModelRequest,
        ModelResponse,
        ToolCallRequest,
    )
    from langchain.agents.middleware.types import PrivateStateAttr
    from langchain.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
    from langchain.tools import BaseTool, ToolRuntime
    from langchain_core.messages import convert_to_messages
    from langchain_core.tools import StructuredTool
    from langchain_core.utils.function_calling import convert_to_openai_function
    from langgraph.types import Command, Overwrite
except ImportError as error:
    raise missing_extra("langchain", "LangChain middleware") from error

Request = ModelRequest[Any]
Response = ModelResponse[Any]
Result = ToolMessage | Command[Any]

_SOURCE = "lc_source"  # LangChain's mark on a HumanMessage that no person wrote
_STATE_KEY = "routed_tools"


class _HelperTool(StructuredTool):
    skills: Any = None  # the SkillRouting of a skill loading tool, so that the tool middleware can use it


class _Middleware(AgentMiddleware[Any, Any, Any]):
    """Marks a HumanMessage that a tool adds through a Command, so that it is not read as the user's."""

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]
    ) -> Result:
        return self._refusal(request) or self._checked_result(request, handler(request))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        return self._refusal(request) or self._checked_result(request, await handler(request))

    def _refusal(self, request: ToolCallRequest) -> ToolMessage | None:
        return None

    def _checked_result(self, request: ToolCallRequest, result: Result) -> Result:
        return _marked_as_from_tool(result, request.state)  # type: ignore[no-any-return]


class SkillRouterMiddleware(_Middleware):
    """Adds skills to the user's turns in each request, and the tools with which the model loads more.

    `only` and `variables` may be functions of the `Runtime`. The other options are those of `Router.route`.
    """

    def __init__(
        self, router: Router, *, only: Only = None, variables: VariableValues = None, **options: Any
    ) -> None:
        self._skills = SkillRouting(router, only, variables, options)
        self.tools = [self._loader(tool) for tool in LOADERS.values()]

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Response:
        return handler(self._with_skills(request))

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        return await handler(await to_thread(self._with_skills, request))

    def _with_skills(self, request: Request) -> Request:
        messages = list(request.messages)
        for position, text in self._skills.additions(_turns(messages), request.runtime).items():
            own = messages[position].content
            part = {"type": "text", "text": text}
            content = f"{own}{SEPARATOR}{text}" if isinstance(own, str) else [*own, part]
            messages[position] = messages[position].model_copy(update={"content": content})
        return request.override(messages=messages)

    def _loader(self, tool: Tool) -> BaseTool:
        def call(runtime: ToolRuntime[Any, Any], **arguments: object) -> str:
            return self._skills.call(_turns(runtime.state["messages"]), runtime, tool.name, arguments)

        return _helper_tool(tool, call, self._skills)


class _State(AgentState[Any]):
    routed_tools: NotRequired[Annotated[dict[str, Any], PrivateStateAttr]]


class ToolRouterMiddleware(_Middleware):
    """Shows the model the best `k` of the agent's tools for each turn, and `search_tools` to find others.

    `only` may be a function of the `Runtime`. The tools shown are kept in the graph's private state, so that
    they outlast a summary of the history.
    """

    state_schema = _State

    def __init__(
        self,
        k: int = SEARCH_LENGTH,
        always: Iterable[str] = (),
        *,
        only: Only = None,
        max_tools: int = MAX_TOOLS,
        **options: Unpack[Options],
    ) -> None:
        self._routing = ToolRouting(k, always, only, max_tools, options)
        self._search_tool = _helper_tool(SEARCH_TOOLS, _search_tools)
        self._agents_tools: set[str] | None = None

    @property
    def tools(self) -> Sequence[BaseTool]:  # type: ignore[override]
        """`create_agent` reads this property, so its frame shows which tools are the agent's own.

        Later, a request mixes them with those of other middleware.
        """
        for frame in calling_frames("langchain"):
            if frame.f_code.co_name == "create_agent" and "tools" in frame.f_locals:
                names = map(_name, frame.f_locals["tools"] or ())
                self._agents_tools = {*(self._agents_tools or ()), *names}
                break
        return [self._search_tool]

    def wrap_model_call(
        self, request: Request, handler: Callable[[Request], Response]
    ) -> ExtendedModelResponse[Any]:
        routed, toolbox, exposure = self._routed(request)
        return _with_state(handler(routed), toolbox, exposure)

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> ExtendedModelResponse[Any]:
        routed, toolbox, exposure = await to_thread(self._routed, request)
        return await to_thread(_with_state, await handler(routed), toolbox, exposure)

    def _routed(self, request: Request) -> tuple[Request, Toolbox, Exposure]:
        context, turns = request.runtime, _turns(request.messages)
        allowed = self._routing.allowed(context)
        tools = [self._agent_tool(tool) for tool in request.tools if tool is not self._search_tool]
        toolbox = Toolbox(self._routing, tools, allowed, reserved=bool(request.response_format))
        skill_routers = dict.fromkeys(
            t.skills for t in request.tools if isinstance(t, _HelperTool) and t.skills
        )
        shown, exposure = toolbox.select(
            turns,
            [skills.tools_needed(turns, context) for skills in skill_routers],
            [request.tool_choice, request.model_settings.get("tool_choice")],
            restored_exposure(request.state.get(_STATE_KEY)),
        )
        if toolbox.is_routed and len(tools) < len(request.tools):
            shown.insert(0, self._search_tool)

        def corrected(later: Request) -> list[Any]:
            """The tools of a later middleware's request, within `only` and with any that it forces."""
            kept = [t for t in later.tools if allowed is None or self._agent_tool(t).is_permitted(allowed)]
            missing = {*forced_names(later.tool_choice)} - {*map(_name, kept)}
            return kept + [t.original for t in tools if t.name in missing and t.is_permitted(allowed)]

        routed = _RoutedRequest(**{each.name: getattr(request, each.name) for each in fields(request)})
        vars(routed)["corrected"] = corrected
        return routed.override(tools=shown), toolbox, exposure

    def _agent_tool(self, tool: BaseTool | dict[str, Any]) -> AgentTool:
        name = _name(tool)
        role: Role = "routed" if self._agents_tools is None or name in self._agents_tools else "added"
        if isinstance(tool, _HelperTool):
            return AgentTool(name, role="helper", original=tool)
        if isinstance(tool, BaseTool):
            role = "deferred" if (tool.extras or {}).get("defer_loading") else role
            return AgentTool(
                name, tool.description, lambda: convert_to_openai_function(tool).get("parameters"), role, tool
            )
        match read_tools([tool]).tools:
            case [listed] if listed.definition.is_deferred:
                return AgentTool(name, role="deferred", original=tool)
            case [listed] if listed.definition.given is tool and not listed.definition.is_built_in:
                [plain] = listed.values["tools"]
                return AgentTool(name, plain["description"], lambda: plain.get("parameters"), role, tool)
        return built_in_tool(name, tool)

    def _refusal(self, request: ToolCallRequest) -> ToolMessage | None:
        tool = self._agent_tool(request.tool) if request.tool else AgentTool(request.tool_call["name"])
        return None if tool.is_permitted(self._routing.allowed(request.runtime)) else _no_such_tool(request)

    def _checked_result(self, request: ToolCallRequest, result: Result) -> Result:
        # LangChain's own answer to an unknown name lists every tool, including those outside `only`.
        if request.tool is None and isinstance(result, ToolMessage) and result.status == "error":
            return _no_such_tool(request) if "is not a valid tool" in result.text else result
        return super()._checked_result(request, result)


class _RoutedRequest(ModelRequest[Any]):
    """Corrects its tools whenever a later middleware changes it."""

    def override(self, **overrides: Any) -> Request:
        request = super().override(**overrides)
        if corrected := vars(self).get("corrected"):
            request = replace(request, tools=corrected(request))
            vars(request)["corrected"] = corrected
        return request


def _with_state(response: Response, toolbox: Toolbox, exposure: Exposure) -> ExtendedModelResponse[Any]:
    """Save the tools shown, and the answers to any searches: `search_tools` cannot see the request."""
    calls = (call for message in response.result for call in calls_in(message))
    queries = [call.text("query") for call in calls if call.name == SEARCH_TOOLS.name]
    state = saved_exposure(exposure) | {"answers": [[query, toolbox.search(query)] for query in queries]}
    return ExtendedModelResponse(response, Command(update={_STATE_KEY: state}))


def _search_tools(runtime: ToolRuntime[Any, Any], **arguments: object) -> str:
    answers = dict(runtime.state.get(_STATE_KEY, {}).get("answers", ()))
    query = Call(SEARCH_TOOLS.name, arguments).text("query")
    return answers.get(query) or "The tools found can be called in your next step."


def _helper_tool(tool: Tool, function: Callable[..., str], skills: SkillRouting | None = None) -> BaseTool:
    schema = dict(tool.parameters)
    return _HelperTool(
        name=tool.name, description=tool.description, args_schema=schema, func=function, skills=skills
    )


def _name(tool: object) -> str:
    named = field(tool, "function", "custom", "toolSpec") or tool
    name = field(named, "name", "__name__", "type") or (
        next(iter(tool), "") if isinstance(tool, dict) else ""
    )
    return str(name)


def _no_such_tool(request: ToolCallRequest) -> ToolMessage:
    call = request.tool_call
    return ToolMessage(no_such_tool(call["name"]), name=call["name"], tool_call_id=call["id"], status="error")


def _marked_as_from_tool(result: Any, state: Any) -> Any:
    if isinstance(result, list):
        return [_marked_as_from_tool(each, state) for each in result]
    if not isinstance(result, Command) or not isinstance(update := result.update, dict):
        return result
    if not (given := update.get("messages")) or isinstance(given, Overwrite):
        return result
    known = {message.id for message in field(state, "messages") or ()}  # a handoff repeats old ones
    messages = [
        message.model_copy(update={"additional_kwargs": {_SOURCE: "tool", **message.additional_kwargs}})
        if isinstance(message, HumanMessage) and (message.id is None or message.id not in known)
        else message
        for message in convert_to_messages(given if isinstance(given, list) else [given])
    ]
    return replace(result, update={**update, "messages": messages})


def _turns(messages: Sequence[AnyMessage]) -> list[Turn]:
    return turns_of(_read(messages))


def _read(messages: Sequence[AnyMessage]) -> Iterator[UserMessage | Reply]:
    for position, message in enumerate(messages):
        if isinstance(message, HumanMessage) and _SOURCE not in message.additional_kwargs:
            yield UserMessage(position, message.text)
        elif isinstance(message, AIMessage):
            yield Reply(message.text, calls_in(message))
