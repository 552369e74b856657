"""Each framework's own agent loop, with a scripted model that records what it receives."""

import asyncio
import json
from typing import NamedTuple

import agents
import pydantic_ai
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

from skill_router.frameworks.langchain import SkillRouterMiddleware, ToolRouterMiddleware
from skill_router.frameworks.openai_agents import SkillFilter, ToolRoutingAgent
from skill_router.frameworks.pydantic_ai import RoutedSkills, RoutedTools

agents.set_tracing_disabled(True)

LOADERS = ["search_skills", "load_skill", "load_skill_file"]
LOST = "I ran git reset --hard and lost my commits"
WIPE = "Drop every table."
RAIN = "What is the forecast for Oslo?"


class Received(NamedTuple):
    text: str  # of every message, in order
    tools: list[str]


def ran(**arguments):
    return f"ran with {arguments}"


class Driver:
    """An agent with the tools, and skills if there is a router. Its model makes `calls`, then answers."""

    user, answer = None, "Done."

    def __init__(self, tools, is_async, router=None, routing=None, **options):
        self.is_async, self.received, self.calls, self.histories = is_async, [], [], {}
        self.build(tools, router, routing or {}, options)

    def say(self, text, *calls, thread="one"):
        start, self.calls = len(self.received), list(calls)
        self.histories[thread] = self.run(text, thread)
        return self.received[start:]

    def next_call(self, texts, tools):
        self.received.append(Received("\n".join(map(str, texts)), tools))
        return (*self.calls.pop(0), f"call{len(self.received)}") if self.calls else None


class LangChain(Driver):
    def build(self, tools, router, routing, options):
        driver, next_call = self, self.next_call

        class Model(BaseChatModel):
            _llm_type = "scripted"

            def bind_tools(self, tools, **_):
                named = (
                    tool.get("function", tool) if isinstance(tool, dict) else vars(tool) for tool in tools
                )
                return self.bind(names=[tool.get("name") or tool["type"] for tool in named])

            def _generate(self, messages, *_, names=(), **__):
                call = next_call([message.text for message in messages], names)
                calls = [dict(zip(("name", "args", "id"), call, strict=True))] if call else []
                return ChatResult(
                    generations=[ChatGeneration(message=AIMessage(driver.answer, tool_calls=calls))]
                )

        own = [
            StructuredTool(
                name=t["name"], description=t["description"], args_schema=t["inputSchema"], func=ran
            )
            for t in tools
        ]
        middleware = [ToolRouterMiddleware(**routing)]
        middleware += [SkillRouterMiddleware(router, **options)] if router else []
        self.parts = {"model": Model(), "tools": own}
        self.agent = create_agent(**self.parts, middleware=middleware, checkpointer=InMemorySaver())

    def run(self, text, thread):
        content = text if isinstance(text, str) else [{"type": "text", "text": each} for each in text]
        given = {"messages": [{"role": "user", "content": content}]}, {"configurable": {"thread_id": thread}}
        if self.is_async:
            return asyncio.run(self.agent.ainvoke(*given, context=self.user))["messages"]
        return self.agent.invoke(*given, context=self.user)["messages"]


class PydanticAI(Driver):
    def build(self, tools, router, routing, options):
        def model(messages, info):
            texts = [getattr(part, "content", "") for message in messages for part in message.parts]
            call = self.next_call(texts, [tool.name for tool in info.function_tools])
            return pydantic_ai.ModelResponse(
                [pydantic_ai.ToolCallPart(*call) if call else pydantic_ai.TextPart(self.answer)]
            )

        async def stream(messages, info):
            [part] = model(messages, info).parts
            if isinstance(part, pydantic_ai.TextPart):
                yield part.content
            else:
                yield {
                    0: DeltaToolCall(part.tool_name, part.args_as_json_str(), tool_call_id=part.tool_call_id)
                }

        own = [
            pydantic_ai.Tool.from_schema(ran, t["name"], t["description"], t["inputSchema"]) for t in tools
        ]
        capabilities = [RoutedTools(**routing), *([RoutedSkills(router, **options)] if router else [])]
        self.parts = {"model": FunctionModel(model, stream_function=stream), "tools": own}
        self.agent = pydantic_ai.Agent(**self.parts, capabilities=capabilities)

    def run(self, text, thread):
        history = self.histories.get(thread)
        if self.is_async:
            return asyncio.run(self.streamed(text, history))
        return self.agent.run_sync(text, message_history=history, deps=self.user).all_messages()

    async def streamed(self, text, history):
        async with self.agent.run_stream(text, message_history=history, deps=self.user) as result:
            await result.get_output()
        return result.all_messages()


class OpenAIAgents(Driver):
    def build(self, tools, router, routing, options):
        def respond(request):
            texts = [item.get("content") or item.get("output") for item in request.input]
            if call := self.next_call(texts, [tool.name for tool in request.tools]):
                return [function_call(call[0], call[1], call_id=call[2])]
            return [assistant_message(self.answer, item_id=f"message{len(self.received)}")]

        async def invoke(_, arguments):
            return ran(**json.loads(arguments))

        own = [agents.FunctionTool(t["name"], t["description"], t["inputSchema"], invoke) for t in tools]
        skills = SkillFilter(router, **options) if router else None
        model = ScriptedModel([{"responder": respond}] * 20)
        self.parts = {"model": model, "tools": own}
        if "on_decision" in routing:
            routing["router_options"] = {"on_decision": routing.pop("on_decision")}
        self.agent = ToolRoutingAgent(
            "a", model=model, tools=own + (skills.tools if skills else []), **routing
        )
        self.config = agents.RunConfig(call_model_input_filter=skills)

    def run(self, text, thread):
        content = text if isinstance(text, str) else [{"type": "input_text", "text": each} for each in text]
        given = self.agent.clone(), [*self.histories.get(thread, []), {"role": "user", "content": content}]
        if self.is_async:
            return asyncio.run(self.streamed(*given))
        return agents.Runner.run_sync(*given, context=self.user, run_config=self.config).to_input_list()

    async def streamed(self, *given):
        result = agents.Runner.run_streamed(*given, context=self.user, run_config=self.config)
        async for _ in result.stream_events():
            pass
        return result.to_input_list()


FRAMEWORKS = [LangChain, PydanticAI, OpenAIAgents]
