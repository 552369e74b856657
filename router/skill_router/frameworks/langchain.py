"""Middleware for the agents of LangChain and LangGraph."""

from abc import abstractmethod
from asyncio import to_thread
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, Unpack

from skill_router.api.registry import RouterOptions
from skill_router.api.router import Router
from skill_router.frameworks.turns import Described, SkillsByTurn, ToolsByTurn
from skill_router.prompts.tools import LOADERS
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.routing.snapshot import RouteOptions
from skill_router.text.wrappers import SEPARATOR
from skill_router.values.errors import missing_extra
from skill_router.values.skill import Tool

try:
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
    from langchain.messages import AnyMessage, HumanMessage
    from langchain.tools import BaseTool, ToolRuntime
    from langchain_core.tools import StructuredTool
    from langchain_core.utils.function_calling import convert_to_openai_function
except ImportError as error:
    raise missing_extra("langchain", "LangChain middleware") from error

Request = ModelRequest[Any]
Response = ModelResponse[Any]


class _Rewriting(AgentMiddleware[Any, Any, Any]):
    @abstractmethod
    def _rewritten(self, request: Request) -> Request: ...

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Response:
        return handler(self._rewritten(request))

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        return await handler(await to_thread(self._rewritten, request))


class SkillRouterMiddleware(_Rewriting):
    """Adds skills to the user's turns in each request, and the tools with which the model loads more."""

    def __init__(self, router: Router, **options: Unpack[RouteOptions]) -> None:
        self._skills = SkillsByTurn(router, options)
        self.tools = [self._loader(tool) for tool in LOADERS.values()]

    def _rewritten(self, request: Request) -> Request:
        messages = list(request.messages)
        for place, context in self._skills.contexts(_turns(messages)).items():
            own = messages[place].content
            part = {"type": "text", "text": context}
            content = f"{own}{SEPARATOR}{context}" if isinstance(own, str) else [*own, part]
            messages[place] = messages[place].model_copy(update={"content": content})
        return request.override(messages=messages)

    def _loader(self, tool: Tool) -> BaseTool:
        def call(runtime: ToolRuntime[Any, Any], **arguments: object) -> str:
            return self._skills.call(_turns(runtime.state["messages"]), tool.name, arguments)

        schema = dict(tool.parameters)
        return StructuredTool(name=tool.name, description=tool.description, args_schema=schema, func=call)


class ToolRouterMiddleware(_Rewriting):
    """Shows the model the best `k` of the agent's tools for each turn, and those named in `always`."""

    def __init__(
        self, k: int = SEARCH_LENGTH, always: Iterable[str] = (), **options: Unpack[RouterOptions]
    ) -> None:
        self._tools = ToolsByTurn(k, always, **options)

    def _rewritten(self, request: Request) -> Request:
        return request.override(
            tools=self._tools.exposed(_turns(request.messages), request.tools, _described)
        )


def _turns(messages: Sequence[AnyMessage]) -> dict[int, str]:
    return {place: each.text for place, each in enumerate(messages) if isinstance(each, HumanMessage)}


def _described(tool: BaseTool | dict[str, Any]) -> Described | None:
    if isinstance(tool, dict):  # the provider's own
        return None
    return Described(tool.name, tool.description, lambda: convert_to_openai_function(tool).get("parameters"))
