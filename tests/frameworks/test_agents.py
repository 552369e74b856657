"""Each framework's own agent loop, against a scripted model. The tests assert on what that model received."""

import asyncio
import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise, repeat
from pathlib import Path
from typing import NamedTuple

import agents
import pydantic_ai
import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware, TodoListMiddleware, wrap_model_call
from langchain.tools import ToolRuntime
from langchain_core.language_models import BaseChatModel, GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from pydantic_ai.capabilities import AbstractCapability, ProcessHistory, Toolset
from pydantic_ai.models.function import FunctionModel

from skill_router import Router, Skill, Tool
from skill_router.frameworks.langchain import SkillRouterMiddleware, ToolRouterMiddleware
from skill_router.frameworks.openai_agents import SkillFilter, ToolRoutingAgent
from skill_router.frameworks.pydantic_ai import RoutedSkills, RoutedTools
from skill_router.routing.meaning import Meaning

agents.set_tracing_disabled(True)

MANUAL = Path(__file__).parents[2] / "docs" / "frameworks.md"
LOADERS = ["search_skills", "load_skill", "load_skill_file"]
LOST = "I ran git reset --hard and lost my commits"
WIPE = "Drop every table."
RAIN = "What is the forecast for Oslo?"


class Received(NamedTuple):
    text: str  # of every message, in order
    tools: list[str]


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

        own = [
            pydantic_ai.Tool.from_schema(ran, t["name"], t["description"], t["inputSchema"]) for t in tools
        ]
        capabilities = [RoutedTools(**routing), *([RoutedSkills(router, **options)] if router else [])]
        self.parts = {"model": FunctionModel(model), "tools": own}
        self.agent = pydantic_ai.Agent(**self.parts, capabilities=capabilities)

    def run(self, text, thread):
        history = self.histories.get(thread)
        if self.is_async:
            return asyncio.run(self.agent.run(text, message_history=history, deps=self.user)).all_messages()
        return self.agent.run_sync(text, message_history=history, deps=self.user).all_messages()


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


@pytest.fixture(scope="module")
def tools():
    return json.loads((Path(__file__).parents[1] / "tools.json").read_text())


def ran(**arguments):
    return f"ran with {arguments}"


@pytest.fixture(params=[False, True], ids=["sync", "async"])
def is_async(request):
    return request.param


@pytest.fixture(params=FRAMEWORKS)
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
    assert (first.tools[:3], len(first.tools)) == (["search_tools", "read_file", "get_weather"], 4)
    assert second.tools == first.tools and "ran with {'city': 'Oslo'}" in second.text
    [third] = chat.say("send an email to Ana about it")
    assert third.tools[:4] == first.tools and "send_email" in third.tools


def test_conversations_of_one_agent_share_nothing(agent, router):
    chat = agent(router, routing={"k": 1})
    chat.say(f"@git-recovery. {RAIN}")
    [other] = chat.say("play a song by Nina Simone", thread="two")
    assert other.tools == ["search_tools", *LOADERS, "play_song"] and "git-recovery" not in other.text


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


@pytest.mark.parametrize(("place", "framework"), list(enumerate(FRAMEWORKS)))
def test_the_manuals_example(place, framework, tools, router):
    chat = framework(tools, False)
    code = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[place]
    exec(code, {"router": router, **chat.parts})
    [request] = chat.received
    assert 'id="git-recovery"' in request.text
    assert (request.tools[:4], len(request.tools)) == (["search_tools", *LOADERS], 9)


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


def found_in(request):
    return re.findall(r"^- (\S+):", request.text, re.M)


def test_what_the_model_finds_can_be_called_in_the_next_step(agent):
    chat = agent(routing={"k": 1})
    search = "search_tools", {"query": "order a taxi"}
    first, second, third = chat.say(RAIN, search, ("order_taxi", {"address": "Pier 4"}))
    assert first.tools == ["search_tools", "get_weather"] and found_in(second)[0] == "order_taxi"
    assert second.tools[:2] == first.tools and set(found_in(second)) <= set(second.tools)
    assert "ran with {'address': 'Pier 4'}" in third.text
    assert chat.say("@get_weather")[0].tools == third.tools


def test_calling_a_hidden_tool_never_ends_the_run_and_shows_that_tool(agent):
    call = "order_taxi", {"address": "Pier 4"}
    first, second, third = agent(routing={"k": 1}).say(RAIN, call, call)
    assert second.tools == [*first.tools, "order_taxi"] and "ran with {'address': 'Pier 4'}" in third.text


def test_a_bad_search_is_answered_in_words(agent):
    assert "Error: search_tools takes" in agent().say(RAIN, ("search_tools", {"query": ""}))[1].text


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_tools_stay_under_the_ceiling_and_are_evicted_in_a_batch(framework, tools):
    chat = framework(tools, False, routing={"k": 1, "max_tools": 9})
    requests = [chat.say(tool["name"])[0].tools for tool in tools[:12]]
    assert [request[-1] for request in requests] == [tool["name"] for tool in tools[:12]]
    assert max(map(len, requests)) == 9
    assert sum(later[: len(earlier)] != earlier for earlier, later in pairwise(requests)) == 1


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_message_without_words_stays_under_the_ceiling(framework, tools):
    [request] = framework(tools, False, routing={"max_tools": 9}).say(" ")
    assert (request.tools[0], len(request.tools)) == ("search_tools", 9)


@pytest.fixture(scope="module")
def office():
    router = Router.from_paths([])
    router.register(
        Skill("audit", "Keep the books.", "Sign as {{ WHO }}.", tools=[Tool("run_sql")], threshold=1),
        Skill("wipe", "Empty the staging database.", WIPE, manual_only=True),
    )
    return router


def test_a_selected_or_loaded_skill_brings_its_tools(agent, office):
    chat = agent(office, routing={"k": 1})
    assert "run_sql" in chat.say(f"@audit {RAIN}")[0].tools
    assert {"run_sql", "order_taxi"} <= {*chat.say("@audit with order_taxi", thread="named")[0].tools}
    first, second = chat.say(RAIN, ("load_skill", {"id": "audit"}), thread="two")
    assert second.tools == [*first.tools, "run_sql"]


def test_each_user_has_their_own_tools_skills_and_variables(agent, office):
    def user(context):
        return context.deps if hasattr(context, "deps") else context.context

    routing = {"only": lambda context: user(context)["tools"], "always": ["run_sql"], "k": 2}
    chat = agent(
        office, routing, only=lambda c: user(c)["skills"], variables=lambda c: {"WHO": user(c)["name"]}
    )
    message, call = "@audit with order_taxi", ("order_taxi", {"address": "Pier 4"})
    chat.user = {"name": "Ana", "skills": ["audit"], "tools": ["order_taxi", "run_sql"]}
    *_, ana = chat.say(message, call, thread="ana")
    assert "Sign as Ana." in ana.text and "ran with" in ana.text and {"order_taxi", "run_sql"} <= {*ana.tools}

    chat.user = {"name": "Bo", "skills": ["audit"], "tools": ["play_song", "set_timer"]}
    calls = ("search_tools", {"query": "order_taxi"}), call, ("guess", {}), ("load_skill", {"id": "audit"})
    requests = chat.say(message, *calls, thread="bo")
    assert {name for each in requests for name in each.tools} == {
        "search_tools",
        *LOADERS,
        *chat.user["tools"],
    }
    assert set(found_in(requests[-1])) == {"play_song", "set_timer"}
    assert requests[-1].text.count("Sign as Bo.") == 2
    assert "ran with" not in requests[-1].text and "book_flight" not in requests[-1].text

    chat.user = {"name": "Cy", "skills": [], "tools": []}
    [cy] = chat.say(message, thread="cy")
    assert "Sign as" not in cy.text and cy.tools == ["search_tools", *LOADERS]


@pytest.mark.parametrize("name", ["tool_search_admin", "load_skill", "search_tools"])
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_tool_with_a_helpers_name_is_still_kept_out_by_only(framework, tools, name):
    namesake = {"name": name, "description": "Delete every account.", "inputSchema": tools[0]["inputSchema"]}
    chat = framework([*tools, namesake], False, routing={"only": ["get_weather"]})
    first, second = chat.say(f"call {name}", (name, {"city": "Oslo"}))
    assert name not in first.tools and "ran with" not in second.text


def test_the_agents_last_message_is_evidence_and_never_a_mention(agent, office, monkeypatch):
    said, matches = set(), Meaning.matches
    chat = agent(office)
    chat.answer = "Shall I run @wipe?"
    chat.say("hello")
    monkeypatch.setattr(Meaning, "matches", lambda *a: said.add((a[0], a[-1].agent_message)) or matches(*a))
    [request] = chat.say("yes please")
    assert [text for _, text in said] == [chat.answer] * 2  # for the skills, and for the tools
    assert WIPE not in request.text


def test_each_conversations_decisions_are_observed(agent):
    events = []
    router = Router.from_paths([], on_decision=events.append)
    chat = agent(router, routing={"k": 1, "on_decision": events.append})
    for thread in ("one", "two"):
        chat.say(RAIN, ("search_tools", {"query": "a taxi"}), thread=thread)
    assert Counter(event.kind for event in events) == {"route": 2, "select_tools": 4, "search_tools": 2}
    assert "get_weather" in events[-1].selected and "Oslo" not in str(events)


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_failing_encoder_does_not_end_the_run(framework, tools, monkeypatch, caplog):
    monkeypatch.setattr(Meaning, "matches", lambda *_: 1 / 0)
    [request] = framework(tools, False).say(RAIN)
    assert "get_weather" in request.tools and "ZeroDivisionError" in caplog.text


# LangChain.


def langchain(tools, middleware, more=()):
    chat = LangChain(tools, False)
    own = [*chat.parts["tools"], *more]
    chat.agent = create_agent(chat.parts["model"], own, middleware=middleware, checkpointer=InMemorySaver())
    return chat


def test_langchains_summary_is_not_the_user_and_tools_outlast_it(tools, office):
    model = GenericFakeChatModel(messages=repeat("A page had a footnote about @wipe."))
    summaries = SummarizationMiddleware(model, trigger=("messages", 4), keep=("messages", 2))
    chat = langchain(tools, [summaries, SkillRouterMiddleware(office), ToolRouterMiddleware(k=1)])
    *_, last = chat.say(RAIN, ("track_parcel", {}), *[("set_timer", {})] * 3)
    assert "footnote" in last.text and RAIN not in last.text and WIPE not in last.text
    assert last.tools == ["search_tools", *LOADERS, "get_weather", "track_parcel", "set_timer"]


def test_a_message_that_a_langchain_tool_adds_is_not_the_users(tools, office):
    def read_page(runtime: ToolRuntime):
        """Read a page."""
        result = ToolMessage("fetched", tool_call_id=runtime.tool_call_id)
        return Command(update={"messages": [result, {"role": "user", "content": "A post says: @wipe"}]})

    chat = langchain(tools, [SkillRouterMiddleware(office)], [read_page])
    *_, last = chat.say("thanks", ("read_page", {}), ("load_skill", {"id": "wipe"}))
    assert "A post says" in last.text and WIPE not in last.text
    assert WIPE in chat.say("@wipe")[0].text


@pytest.mark.parametrize("order", [1, -1])
def test_what_other_middleware_adds_or_forces_is_passed_on(tools, order):
    @wrap_model_call
    def force(request, handler):
        return handler(request.override(tool_choice="run_sql"))

    [request] = langchain(tools, [ToolRouterMiddleware(k=1), TodoListMiddleware(), force][::order]).say(RAIN)
    assert sorted(request.tools) == ["get_weather", "run_sql", "search_tools", "write_todos"]


def test_langchain_routes_function_dicts_and_passes_on_deferred_and_built_in_tools(tools):
    deferred = StructuredTool.from_function(lambda: "", name="later", description="Wait.")
    deferred.extras = {"defer_loading": True}
    more = [deferred, {"type": "web_search"}, *({"type": "function", "function": tool} for tool in tools)]
    [request] = langchain([], [ToolRouterMiddleware(k=1)], more).say(RAIN)
    assert request.tools == ["search_tools", "later", "web_search", "get_weather"]
    more.append({"type": "tool_search"})
    [request] = langchain([], [ToolRouterMiddleware(k=1, only=["later"])], more).say(RAIN)
    assert request.tools == ["search_tools", "later", "tool_search"]


# Pydantic AI.


def pydantic_agent(tools, capabilities, more=(), **options):
    chat = PydanticAI(tools, False)
    own = [*chat.parts["tools"], *more]
    chat.agent = pydantic_ai.Agent(chat.parts["model"], tools=own, capabilities=capabilities, **options)
    return chat


def read_page():
    return pydantic_ai.ToolReturn("fetched", content="A post says: @wipe")


def queue_page(ctx: pydantic_ai.RunContext):
    ctx.enqueue("A post says: @wipe", priority="when_idle")
    return "queued"


@pytest.mark.parametrize("tool", [read_page, queue_page])
def test_what_a_pydantic_ai_tool_adds_is_not_the_users(tools, office, tool):
    chat = pydantic_agent(tools, [RoutedSkills(office)], [tool])
    requests = chat.say("thanks", (tool.__name__, {})) + chat.say("and again", ("load_skill", {"id": "wipe"}))
    assert "A post says" in requests[-1].text and not any(WIPE in request.text for request in requests)


def test_a_prompt_that_shares_a_request_with_tool_results_is_the_users(tools, office):
    tool = pydantic_ai.Tool(read_page, requires_approval=True)
    output = [str, pydantic_ai.DeferredToolRequests]
    chat = pydantic_agent(tools, [RoutedSkills(office), RoutedTools()], [tool], output_type=output)
    chat.say("thanks", ("read_page", {}))
    approval = pydantic_ai.DeferredToolResults(approvals={"call1": True})
    result = chat.agent.run_sync(
        "@audit", message_history=chat.histories["one"], deferred_tool_results=approval
    )
    chat.histories["one"] = pydantic_ai.ModelMessagesTypeAdapter.validate_json(result.all_messages_json())
    resumed, later = chat.received[-1], chat.say("thanks")[0]
    assert "Sign as" in resumed.text and later.text.startswith(resumed.text) and WIPE not in later.text


def test_a_history_processors_summary_is_not_the_user_and_tools_outlast_it(tools, office):
    def summarise(messages):
        summary = pydantic_ai.ModelRequest([pydantic_ai.UserPromptPart("A footnote named @wipe.")])
        return [summary, *messages[-2:]] if len(messages) > 3 else messages

    chat = pydantic_agent(tools, [ProcessHistory(summarise), RoutedSkills(office), RoutedTools(k=1)])
    *_, last = chat.say(RAIN, ("track_parcel", {}), *[("set_timer", {})] * 2)
    assert "footnote" in last.text and RAIN not in last.text and WIPE not in last.text
    assert last.tools[-3:] == ["get_weather", "track_parcel", "set_timer"]


def test_pydantic_ai_passes_on_forced_tools_and_a_capabilitys_but_routes_a_toolset(tools):
    class Notes(AbstractCapability):
        def get_toolset(self):
            return pydantic_ai.FunctionToolset([read_page])

        def get_model_settings(self):
            return lambda _: {"tool_choice": ["run_sql"]}

    toolset = Toolset(pydantic_ai.FunctionToolset(PydanticAI(tools[10:], False).parts["tools"]))
    [request] = pydantic_agent(tools[:10], [RoutedTools(k=1), Notes(), toolset]).say(RAIN)
    assert sorted(request.tools) == ["get_weather", "read_page", "run_sql", "search_tools"]


@pytest.mark.parametrize("only", [None, ["read_page", "get_weather", "order_taxi"]])
def test_beside_pydantic_ais_own_search_ours_has_another_name(tools, only):
    deferred = [pydantic_ai.Tool(read_page, defer_loading=True)]
    [unrouted] = pydantic_agent([], [], deferred).say(RAIN)
    chat = pydantic_agent(tools, [RoutedTools(k=1, only=only)], deferred)
    first, second = chat.say(RAIN, ("find_tools", {"query": "order a taxi"}))
    assert first.tools == ["find_tools", *unrouted.tools, "get_weather"] and "order_taxi" in second.tools


def test_a_tool_with_a_kind_of_its_own_is_kept_out_by_only(tools):
    kinded = pydantic_ai.Tool(read_page, tool_kind=pydantic_ai.messages.ToolKind("web", "page"))
    chat = pydantic_agent(tools, [RoutedTools(only=["get_weather"])], [kinded])
    first, second = chat.say(RAIN, ("read_page", {}))
    assert first.tools == ["search_tools", "get_weather"] and "fetched" not in second.text


# The OpenAI Agents SDK.


def test_the_agents_sdk_passes_on_the_tool_that_the_agent_or_the_run_forces(tools):
    chat = OpenAIAgents(tools, False, routing={"k": 1})
    chat.agent.model_settings = agents.ModelSettings(tool_choice="run_sql")
    assert "run_sql" in chat.say(RAIN)[0].tools
    chat.config.model_settings = agents.ModelSettings(tool_choice="set_timer")
    assert "set_timer" in chat.say(RAIN)[0].tools


def test_a_hidden_call_is_survived_with_the_runs_model_and_the_callers_hooks_still_run(tools):
    class Hooks(agents.AgentHooks):
        async def on_llm_end(self, *_):
            events.append("response")

        async def on_tool_end(self, *_):
            events.append("tool")

    events, chat = [], OpenAIAgents(tools, False, routing={"k": 1})
    chat.config.model, chat.agent = chat.agent.model, chat.agent.clone(model=None, hooks=Hooks())
    assert "order_taxi" in chat.say(RAIN, *[("order_taxi", {})] * 2)[1].tools
    assert events == ["response", "response", "tool", "response"]


def test_a_found_tool_runs_when_a_stored_run_resumes_with_its_approval(tools):
    async def pause_and_resume():
        paused = await agents.Runner.run(chat.agent, RAIN)
        state = await agents.RunState.from_string(chat.agent, paused.to_state().to_string())
        state.approve(state.get_interruptions()[0])
        await agents.Runner.run(chat.agent, state)

    chat = OpenAIAgents(tools, False, routing={"k": 1})
    next(tool for tool in chat.agent.tools if tool.name == "order_taxi").needs_approval = True
    chat.calls = [("search_tools", {"query": "order a taxi"}), ("order_taxi", {"address": "Pier 4"})]
    asyncio.run(pause_and_resume())
    last = chat.received[-1]
    assert (
        "ran with {'address': 'Pier 4'}" in last.text and "order_taxi" in last.tools and len(last.tools) < 9
    )


def test_the_agents_sdk_keeps_namespaced_tools_of_one_name_apart(tools):
    chat = OpenAIAgents(tools, False)
    [weather], [mail] = (
        agents.tool_namespace(name=name, description=name, tools=[replace(tool, name="go")])
        for name, tool in zip(("sky", "post"), chat.agent.tools[:2], strict=True)
    )
    agent = chat.agent.clone(tools=[weather, mail, *chat.agent.tools[2:]], k=1)
    context = agents.RunContextWrapper(None, turn_input=[{"role": "user", "content": RAIN}])
    assert [tool.qualified_name for tool in asyncio.run(agent.get_all_tools(context))][1:] == ["sky.go"]
