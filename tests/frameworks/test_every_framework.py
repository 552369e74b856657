"""What holds in all three frameworks."""

import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import agents
import pytest

from skill_router import Router, Skill
from skill_router.routing.meaning import Meaning
from skill_router.values.errors import MeaningUnavailable

from .drivers import FRAMEWORKS, LOADERS, LOST, RAIN, WIPE, OpenAIAgents

MANUAL = Path(__file__).parents[2] / "docs" / "frameworks.md"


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


def names(tools):
    return [tool["name"] for tool in tools]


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


def test_a_selected_or_loaded_skill_brings_its_tools(agent, office):
    chat = agent(office, routing={"k": 1})
    assert "run_sql" in chat.say(f"@audit {RAIN}")[0].tools
    assert {"run_sql", "order_taxi"} <= {*chat.say("@audit with order_taxi", thread="named")[0].tools}
    first, second = chat.say(RAIN, ("load_skill", {"id": "audit"}), thread="two")
    assert second.tools == [*first.tools, "run_sql"]


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_when_the_user_mentions_all_k_tools_a_skills_tools_come_with_the_next_step(framework, tools, office):
    chat = framework(tools, False, office, routing={"k": 1})
    first, second = chat.say("@audit @get_weather", ("get_weather", {"city": "Oslo"}))
    assert first.tools == ["search_tools", *LOADERS, "get_weather"]
    assert second.tools == [*first.tools, "run_sql"]


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_tools_keep_their_order_when_the_model_calls_one_and_then_loads_a_skill(framework, tools, office):
    chat = framework(tools, False, office, routing={"k": 1})
    requests = chat.say(RAIN, ("order_taxi", {}), ("load_skill", {"id": "audit"})) + chat.say("@get_weather")
    assert requests[-1].tools[-3:] == ["get_weather", "order_taxi", "run_sql"]
    assert all(later.tools[: len(earlier.tools)] == earlier.tools for earlier, later in pairwise(requests))


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_tool_in_use_outlasts_the_results_of_later_searches(framework, tools):
    chat = framework(tools, False, routing={"k": 1, "max_tools": 8})
    searches = [("search_tools", {"query": " ".join(names(tools[n : n + 5]))}) for n in (1, 6, 11)]
    *_, last = chat.say("@get_weather", ("get_weather", {"city": "Oslo"}), *searches)
    assert {"get_weather", *names(tools[11:16])} <= set(last.tools) and len(last.tools) <= 8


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
    def fail(*_):
        raise MeaningUnavailable(ConnectionError("no route"))

    monkeypatch.setattr(Meaning, "read", fail)
    [request] = framework(tools, False).say(RAIN)
    assert "get_weather" in request.tools and "ConnectionError" in caplog.text


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_bug_of_ours_in_ranking_is_raised(framework, tools, monkeypatch):
    monkeypatch.setattr(Meaning, "matches", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        framework(tools, False).say(RAIN)
