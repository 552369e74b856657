import asyncio
from dataclasses import replace

import agents
import pytest

from .drivers import RAIN, OpenAIAgents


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


@pytest.mark.parametrize("is_nested", [False, True])
def test_after_a_handoff_the_tools_fit_the_users_request(tools, is_nested):
    chat = OpenAIAgents(tools, False, routing={"k": 1})
    triage = agents.Agent("triage", model=chat.agent.model, handoffs=[chat.agent])
    chat.calls = [("transfer_to_a", {})]
    config = agents.RunConfig(nest_handoff_history=is_nested)
    agents.Runner.run_sync(triage, "Order me a taxi to the airport", run_config=config)
    assert "order_taxi" in chat.received[1].tools and len(chat.received[1].tools) <= 6
