import asyncio
import doctest
import json
from pathlib import Path

import pytest

from skill_router import Router, RouterError, Skill, Tool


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
