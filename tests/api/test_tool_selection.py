import asyncio
import doctest
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from google.genai import types as gemini
from mcp import types as mcp

from skill_router import Router, RouterError, Skill, Tool
from skill_router.library.tool_lists import read_tools
from skill_router.routing.meaning import Meaning


@pytest.fixture(scope="module")
def tools():
    return json.loads((Path(__file__).parents[1] / "tools.json").read_text())


@pytest.fixture(scope="module")
def router(tools):
    return Router.from_tools(tools)


def ids(ranked):
    return [each.id for each in ranked]


def names(definitions):
    return [definition["name"] for definition in definitions]


def test_the_best_come_first(router):
    found = router.search("how many yen is 30 euros?")
    assert (len(found), found[0].id) == (5, "fx.convert")
    assert [each.confidence for each in found] == sorted((each.confidence for each in found), reverse=True)
    assert asyncio.run(router.search_async("how many yen is 30 euros?", k=2)) == found[:2]


def test_a_request_for_several_tools_gets_them_all(router):
    found = router.search("Book me a flight to Rome, check the forecast there and email the plan to Ana")
    assert {"book_flight", "get_weather", "send_email"} <= set(ids(found))


@pytest.mark.parametrize("message", ["thanks!", "", "???"])
@pytest.mark.parametrize("k", [0, 5, 16, 100])
def test_it_is_never_silent(router, tools, message, k):
    assert len(set(ids(router.search(message, k)))) == min(k, len(tools))


def test_a_negative_count_is_refused(router):
    with pytest.raises(RouterError, match="k is -1"):
        router.search("hello", -1)


def test_a_mention_leads_unless_it_is_not_allowed(router):
    assert ids(router.search("will it rain? @run_sql"))[:2] == ["run_sql", "get_weather"]
    assert ids(router.search("will it rain? @run_sql", only=["play_song"])) == ["play_song"]
    assert router.search("will it rain?", only=[]) == ()


def test_a_follow_up_keeps_its_tool(router):
    history = [{"role": "user", "content": "What is the forecast for Oslo?"}]
    assert router.search("and in Bergen?", history=history)[0].id == "get_weather"


def test_what_is_switched_off_is_not_found(tools):
    router = Router.from_tools(tools)
    router.deactivate("get_weather")
    router.register(Skill("rain", "Get the forecast", manual_only=True))
    assert not {"get_weather", "rain"} & set(ids(router.search("the forecast @get_weather", 100)))


def test_a_conversation_only_adds_tools(router, tools):
    chat = router.conversation()
    first = chat.select_tools("What is the forecast for Oslo?", k=2)
    assert len(first) == 2 and first[0] is tools[0]
    assert chat.select_tools("thanks!", k=2) == first
    chat = router.conversation(json.loads(json.dumps(chat.save())))
    second = chat.select_tools("play something by Nina Simone", k=2)
    assert second[:2] == first and "play_song" in names(second[2:])
    assert [tool.name for tool in chat.tools] == names(second)
    assert names(chat.select_tools("the forecast again", only=["play_song"])) == ["play_song"]


def test_skills_are_not_selected_as_tools(tools):
    router = Router.from_tools(tools[:2])
    router.register(Skill("rain", "Get the forecast"))
    assert router.conversation().select_tools("the forecast") == tools[:2]


def test_a_skill_that_was_first_a_pointer_adds_its_tools_last():
    router = Router.from_paths([])
    router.register(Skill("a", "One", tools=[Tool("first")]), Skill("b", "Two", tools=[Tool("second")]))
    chat = router.conversation()
    chat.route("@b", in_context={"a": "pointer"})
    chat.route("@a")
    assert [tool.name for tool in chat.tools] == ["second", "first"]


def test_a_restricted_conversation_gives_the_model_nothing_else(router):
    chat = router.conversation(only=["play_song", "run_sql"])
    assert names(chat.select_tools("the forecast", only=["get_weather", "run_sql"])) == ["run_sql"]
    assert "get_weather" not in chat.call("search_skills", {"query": "the forecast"})
    assert "get_weather" not in chat.call("load_skill", {"id": "get_weathe"})
    assert chat.call("load_skill", {"id": "get_weather"}).startswith("Error: no skill is named")
    assert asyncio.run(chat.route_async("@get_weather")).tools == ()


def test_the_examples_give_what_the_manual_says():
    result = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "tools.md"), False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.fixture(scope="module")
def records():
    about = {}
    for thing in ("order", "invoice"):
        about[f"get_{thing}"] = "Return one record by its id."
        about[f"get_{thing}_history"] = f"Get the history of the {thing}. Call get_{thing} first for its id."
        about[f"list_{thing}s"] = f"List {thing}s. Use get_{thing} to get a single {thing}."
    about["run"] = "Start a batch job."
    return Router.from_tools([{"name": name, "description": text} for name, text in about.items()])


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("get_order", "get_order"),
        ("use the `get_order` tool", "get_order"),
        ("for the history of my invoices, start with get_order.", "get_order"),
        ("用get_order查一下", "get_order"),
        ("call get_order_history(7)", "get_order_history"),
        ("list my invoices with the run tool", "run"),
        ("list my invoices with `run`", "run"),
        ("list all my invoices, I have to run", "list_invoices"),
    ],
)
def test_a_tool_that_is_named_exactly_comes_first(records, message, first):
    assert ids(records.search(message, k=1)) == [first]


def test_of_several_named_tools_the_most_relevant_comes_first(router):
    message = "You have run_sql, play_song and get_weather. What is the forecast for Oslo?"
    assert ids(router.search(message, k=1)) == ["get_weather"]


def test_a_refused_tool_is_not_found_but_a_refusal_of_all_skills_leaves_the_tools(router):
    assert "get_weather" not in ids(router.search("the forecast for Oslo, but don't call get_weather"))
    history = [{"role": "user", "content": "stop using get_weather"}]
    assert "get_weather" not in ids(router.search("the forecast for Oslo", history=history))
    assert ids(router.search("the forecast for Oslo, and don't use any skills", k=1)) == ["get_weather"]


def test_a_message_that_the_model_cannot_read_gets_its_tool_or_a_warning(router, caplog):
    chosen = names(router.conversation().select_tools("我的包裹到哪里了？"))
    assert "track_parcel" in chosen or "multilingual" in caplog.text


def test_what_the_model_finds_is_in_the_next_request_and_stays_within_only(router):
    chat, only = router.conversation(), {skill.id for skill in router.skills} - {"book_flight"}
    first = names(chat.select_tools("@get_weather", 1, only, search=True, max_tools=4))
    assert first == ["search_tools", "get_weather"]
    chat = router.conversation(json.loads(json.dumps(chat.save())))
    answer = chat.call("search_tools", '{"query": "order_taxi, or else book_flight"}')
    found = re.findall(r"^- (\S+):", answer, re.M)
    assert found[0] == "order_taxi" and "book_flight" not in answer
    second = names(chat.select_tools("@get_weather", 1, only, search=True, max_tools=4))
    assert second == ["search_tools", *found]


@pytest.mark.parametrize("arguments", [None, "{", {"query": 5}, {"query": " "}])
def test_a_bad_search_is_answered_in_words(router, arguments):
    assert router.conversation().call("search_tools", arguments).startswith("Error: search_tools takes")


SCHEMA = {"type": "object", "properties": {}}
PING = {"name": "ping", "description": "Reach a host."}


@pytest.mark.parametrize(
    "given",
    [
        PING | {"inputSchema": SCHEMA},
        PING | {"input_schema": SCHEMA},
        {"type": "function", "function": PING | {"parameters": SCHEMA}},
        {"type": "function", **PING, "parameters": SCHEMA, "strict": True},
        {"toolSpec": PING | {"inputSchema": {"json": SCHEMA}}},
        mcp.Tool(**PING, input_schema=SCHEMA),
        gemini.FunctionDeclaration(**PING, parameters=SCHEMA),
    ],
)
def test_the_search_tool_has_the_shape_of_the_others(given):
    search, own = Router.from_tools([given]).conversation().select_tools("ping", search=True)
    assert own is given and type(search) is type(given) and dict(search).keys() == dict(given).keys()
    [listed] = read_tools([search]).tools
    assert listed.values["tools"][0]["parameters"]["required"] == ["query"]


def test_among_functions_the_search_tool_is_a_function():
    def ping(host: str):
        """Reach a host."""

    search, _ = Router.from_tools([ping]).conversation().select_tools("ping", search=True)
    assert search.__name__ == "search_tools" and "- ping: Reach a host." in search(query="ping")


def test_a_namespace_comes_back_with_the_members_that_were_chosen(tools):
    loans = [{"name": "lookup_isbn"}, {"name": "renew_loan", "description": "Extend a book's due date."}]
    groups = [
        {"type": "namespace", "name": "books", "description": "A library.", "tools": [*loans, PING]},
        {"type": "namespace", "name": "network", "tools": [dict(PING)]},
    ]
    chat = Router.from_tools([*tools, *groups]).conversation()
    assert chat.select_tools("extend the due date of my book", k=1) == [groups[0] | {"tools": loans[1:]}]
    assert chat.select_tools("network.ping", k=1)[1:] == groups[1:]
    assert len(groups[0]["tools"]) == 3


def test_built_in_and_deferred_tools_are_always_passed_on(tools):
    passed = [
        {"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"},
        {"type": "web_search"},
        {"type": "mcp", "server_label": "one"},
        {"type": "mcp", "server_label": "two"},
        *(tool | {"defer_loading": True} for tool in tools[3:]),
    ]
    router = Router.from_tools([*tools[:3], *passed])
    *first, last = router.conversation().select_tools("will it rain in Oslo?", k=1, max_tools=5)
    assert last is tools[0] and len(first) == len(passed) and all(tool in first for tool in passed)
    assert router.diagnostics == ()


@pytest.mark.parametrize(
    "choice",
    [
        {"type": "function", "function": {"name": "run_sql"}},
        {"type": "tool", "name": "run_sql"},
        {"tool": {"name": "run_sql"}},
        {"type": "allowed_tools", "tools": [{"type": "function", "name": "run_sql"}]},
        {"functionCallingConfig": {"mode": "ANY", "allowedFunctionNames": ["run_sql"]}},
    ],
)
def test_a_forced_tool_is_passed_on(router, choice):
    chosen = router.conversation().select_tools("@play_song", k=1, tool_choice=choice, always=["set_timer"])
    assert names(chosen) == ["set_timer", "run_sql", "play_song"]


@pytest.mark.parametrize(
    "call",
    [
        {"role": "assistant", "tool_calls": [{"function": {"name": "run_sql", "arguments": "{}"}}]},
        {"type": "function_call", "name": "run_sql", "arguments": "{}"},
        {"role": "assistant", "content": [{"type": "tool_use", "name": "run_sql", "input": {}}]},
        {"role": "assistant", "content": [{"toolUse": {"name": "run_sql", "input": {}}}]},
        {"role": "model", "parts": [{"functionCall": {"name": "run_sql", "args": {}}}]},
    ],
)
def test_a_tool_in_use_is_passed_on(router, call):
    history = [{"role": "user", "content": "@play_song"}, call]
    assert names(router.conversation().select_tools("@play_song", 1, history=history)) == [
        "run_sql",
        "play_song",
    ]


def test_a_skill_that_was_sent_brings_its_tools(tools):
    router = Router.from_tools(tools)
    router.register(Skill("audit", "Keep the books.", tools=[Tool("run_sql")]))
    chat = router.conversation()
    chat.route("@audit")
    assert names(chat.select_tools("@play_song", k=1)) == ["play_song", "run_sql"]


def test_the_newest_skill_and_one_that_is_wanted_again_bring_their_tools_at_the_ceiling(tools):
    router = Router.from_tools(tools)
    declared = {f"skill{n}": names(tools[1 + 4 * n : 5 + 4 * n]) for n in range(3)}
    router.register(
        *(Skill(id, id, tools=[*map(Tool, some)], manual_only=True) for id, some in declared.items())
    )
    chat = router.conversation()
    for id in [*declared, "skill0"]:
        chat.route(f"@{id}")
        assert set(declared[id]) <= set(names(chat.select_tools("@get_weather", k=1, max_tools=7)))
        chat = router.conversation(json.loads(json.dumps(chat.save())))
    chat.call("load_skill", {"id": "skill1"})
    assert set(declared["skill1"]) <= set(names(chat.select_tools("@get_weather", k=1, max_tools=7)))


@pytest.fixture(scope="module")
def many():
    return Router.from_tools([{"name": f"job_{number}"} for number in range(140)])


def test_tools_are_evicted_seldom_and_the_least_recently_needed_go(many):
    chat, requests = many.conversation(), []
    for number in range(1, 70):
        requests.append(names(chat.select_tools(f"job_{number} and job_0", k=2)))
        assert {f"job_{number}", f"job_{max(number - 1, 1)}", "job_0"} <= set(requests[-1])
        chat = many.conversation(json.loads(json.dumps(chat.save())))
    assert max(map(len, requests)) == 40
    assert sum(later[: len(earlier)] != earlier for earlier, later in pairwise(requests)) == 2


def test_the_ceiling_is_never_over_the_providers_limit(many):
    assert len(many.conversation().select_tools("a job", k=140, max_tools=500, search=True)) == 128
    with pytest.raises(RouterError, match="max_tools is 0"):
        many.conversation().select_tools("a job", max_tools=0)


def test_the_agents_last_message_reaches_the_search_and_names_nothing(router, monkeypatch):
    sessions, matches = [], Meaning.matches
    monkeypatch.setattr(Meaning, "matches", lambda *given: sessions.append(given[-1]) or matches(*given))
    offer = {"role": "assistant", "content": "Shall I use @run_sql?"}
    step = {
        "role": "assistant",
        "content": "One moment.",
        "tool_calls": [{"function": {"name": "set_timer"}}],
    }
    assert router.search("@play_song yes", history=[offer])[1].confidence < 1
    router.conversation().select_tools("yes", history=[offer])
    router.conversation().select_tools("yes", history=[offer, {"role": "user", "content": "yes"}, step])
    router.conversation().route("yes", history=[offer])
    router.build_messages([], [offer, {"role": "user", "content": "yes"}])
    assert [session.agent_message for session in sessions] == [offer["content"]] * 5
