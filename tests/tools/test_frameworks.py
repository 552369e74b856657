"""Each framework's own agent loop, against a scripted model. The tests assert on what that model received."""

import asyncio
import json
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import agents
import pydantic_ai
import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from pydantic_ai.models.function import FunctionModel

from skill_router import Router, Skill
from skill_router.frameworks.langchain import SkillRouterMiddleware, ToolRouterMiddleware
from skill_router.frameworks.openai_agents import SkillFilter, ToolRoutingAgent
from skill_router.frameworks.pydantic_ai import RoutedSkills, RoutedTools

agents.set_tracing_disabled(True)

MANUAL = Path(__file__).parents[2] / "docs" / "frameworks.md"
LOADERS = ["search_skills", "load_skill", "load_skill_file"]
LOST = "I ran git reset --hard and lost my commits"
RAIN = "What is the forecast for Oslo?"


class Received(NamedTuple):
    text: str  # of every message, in order
    tools: list[str]


class Driver:
    """An agent with the tools, and skills if there is a router. Its model makes `calls`, then answers."""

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
        next_call = self.next_call

        class Model(BaseChatModel):
            _llm_type = "scripted"

            def bind_tools(self, tools, **_):
                return self.bind(names=[tool.name for tool in tools])

            def _generate(self, messages, *_, names=(), **__):
                call = next_call([message.text for message in messages], names)
                calls = [dict(zip(("name", "args", "id"), call, strict=True))] if call else []
                return ChatResult(generations=[ChatGeneration(message=AIMessage("Done.", tool_calls=calls))])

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
        state = asyncio.run(self.agent.ainvoke(*given)) if self.is_async else self.agent.invoke(*given)
        return state["messages"]


class PydanticAI(Driver):
    def build(self, tools, router, routing, options):
        def model(messages, info):
            texts = [getattr(part, "content", "") for message in messages for part in message.parts]
            call = self.next_call(texts, [tool.name for tool in info.function_tools])
            return pydantic_ai.ModelResponse(
                [pydantic_ai.ToolCallPart(*call) if call else pydantic_ai.TextPart("Done.")]
            )

        own = [
            pydantic_ai.Tool.from_schema(ran, t["name"], t["description"], t["inputSchema"]) for t in tools
        ]
        capabilities = [RoutedTools(**routing), *([RoutedSkills(router, **options)] if router else [])]
        self.parts = {"model": FunctionModel(model), "tools": own}
        self.agent = pydantic_ai.Agent(**self.parts, capabilities=capabilities)

    def run(self, text, thread):
        history = self.histories.get(thread)
        if self.is_async:
            return asyncio.run(self.agent.run(text, message_history=history)).all_messages()
        return self.agent.run_sync(text, message_history=history).all_messages()


class OpenAIAgents(Driver):
    def build(self, tools, router, routing, options):
        def respond(request):
            texts = [item.get("content") or item.get("output") for item in request.input]
            if call := self.next_call(texts, [tool.name for tool in request.tools]):
                return [function_call(call[0], call[1], call_id=call[2])]
            return [assistant_message("Done.", item_id=f"message{len(self.received)}")]

        async def invoke(_, arguments):
            return ran(**json.loads(arguments))

        own = [agents.FunctionTool(t["name"], t["description"], t["inputSchema"], invoke) for t in tools]
        skills = SkillFilter(router, **options) if router else None
        model = ScriptedModel([{"responder": respond}] * 20)
        self.parts = {"model": model, "tools": own}
        self.agent = ToolRoutingAgent(
            "a", model=model, tools=own + (skills.tools if skills else []), **routing
        )
        self.config = agents.RunConfig(call_model_input_filter=skills)

    def run(self, text, thread):
        content = text if isinstance(text, str) else [{"type": "input_text", "text": each} for each in text]
        given = self.agent.clone(), [*self.histories.get(thread, []), {"role": "user", "content": content}]
        if self.is_async:
            return asyncio.run(self.streamed(*given))
        return agents.Runner.run_sync(*given, run_config=self.config).to_input_list()

    async def streamed(self, *given):
        result = agents.Runner.run_streamed(*given, run_config=self.config)
        async for _ in result.stream_events():
            pass
        return result.to_input_list()


def ran(**arguments):
    return f"ran with {arguments}"


@pytest.fixture(params=[False, True], ids=["sync", "async"])
def is_async(request):
    return request.param


@pytest.fixture(params=[LangChain, PydanticAI, OpenAIAgents])
def agent(request, tools, is_async):
    return lambda *given, **options: request.param(tools, is_async, *given, **options)


@pytest.fixture(scope="module")
def router():
    return Router.from_paths([], builtin=True)


def test_a_skill_is_sent_once_and_each_request_extends_the_last(agent, router):
    chat = agent(router)
    received = chat.say(LOST, ("load_skill", {"id": "dockerfiles"}))
    received += chat.say(["@git-recovery again,", " and @debugging"]) + chat.say("thanks!")
    assert router.content("git-recovery") in received[0].text
    assert router.content("dockerfiles") in received[1].text
    assert router.content("debugging") in received[2].text
    assert received[-1].text.count('<skill id="git-recovery"') == 1
    for earlier, later in pairwise(received):
        assert later.text.startswith(earlier.text)
    assert '<skill id="git-recovery"' not in str(chat.histories["one"])


def test_tools_are_only_added_and_still_run(agent):
    chat = agent(routing={"k": 2, "always": ["read_file"]})
    first, second = chat.say(RAIN, ("get_weather", {"city": "Oslo"}))
    assert (first.tools[:2], len(first.tools)) == (["read_file", "get_weather"], 3)
    assert second.tools == first.tools and "ran with {'city': 'Oslo'}" in second.text
    [third] = chat.say("send an email to Ana about it")
    assert third.tools[:3] == first.tools and "send_email" in third.tools


def test_conversations_of_one_agent_share_nothing(agent, router):
    chat = agent(router, routing={"k": 1})
    chat.say(f"@git-recovery. {RAIN}")
    [other] = chat.say("play a song by Nina Simone", thread="two")
    assert other.tools == [*LOADERS, "play_song"] and "git-recovery" not in other.text


def test_the_model_can_load_only_what_is_allowed(agent, router):
    chat = agent(router, only=iter(["debugging"]))
    first, second = chat.say(f"@git-recovery {LOST}", ("load_skill", {"id": "git-recovery"}))
    assert 'id="git-recovery"' not in first.text
    assert "Error: no skill is named 'git-recovery'" in second.text


def test_a_changed_library_is_followed_and_a_mention_unlocks_a_skill(agent):
    router = Router.from_paths([])
    chat = agent(router, variables={"WHO": "Ana"})
    assert "<skill" not in chat.say("@deploy")[0].text
    router.register(Skill("deploy", "Ship it", "Ask {{ WHO }}.", manual_only=True))
    _, second = chat.say("@deploy", ("load_skill", {"id": "deploy"}), thread="two")
    assert second.text.count("Ask Ana.") == 2


@pytest.mark.parametrize(("place", "framework"), list(enumerate([LangChain, PydanticAI, OpenAIAgents])))
def test_the_manuals_example(place, framework, tools, router):
    chat = framework(tools, False)
    code = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[place]
    exec(code, {"router": router, **chat.parts})
    [request] = chat.received
    assert 'id="git-recovery"' in request.text
    assert (request.tools[:3], len(request.tools)) == (LOADERS, 8)


def test_a_history_kept_by_the_server_gets_a_skill_once(tools, router):
    chat = OpenAIAgents(tools, False, router)
    chat.calls = [("search_skills", {"query": "slow SQL"})]
    agents.Runner.run_sync(chat.agent, LOST, run_config=chat.config, previous_response_id="earlier")
    first, second = chat.received
    assert '<skill id="git-recovery"' in first.text
    assert LOST not in second.text and '<skill id="git-recovery"' not in second.text


@pytest.mark.parametrize(
    ("module", "package"),
    [("langchain", "langchain"), ("pydantic_ai", "pydantic_ai"), ("openai_agents", "agents")],
)
def test_a_missing_framework_is_named_with_its_extra(module, package):
    code = f"import sys; sys.modules[{package!r}] = None; import skill_router.frameworks.{module}"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert f"needs the {module.replace('_', '-')} extra" in error
