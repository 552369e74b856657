import asyncio
import json
import threading

import pytest

from skill_router import Router, RouterError, Skill, Tool

SKILLS = (
    Skill("tides", "Look up high and low water.", "Name the harbour. " * 50, tools=[Tool("tide_times")]),
    Skill("knots", "Tie knots and splice rope.", tools=[Tool("draw_knot")]),
)


def router_with(**options):
    router = Router.from_paths([], **options)
    router.register(*SKILLS)
    return router


def levels(decision):
    return {skill.id: skill.level for skill in decision.selected}


def tools(chat):
    return [tool.name for tool in chat.tools]


def test_a_skill_is_sent_once_and_its_tools_stay():
    chat = router_with().conversation()
    assert levels(chat.route("@tides")) == {"tides": "full"}
    again = chat.route("@tides @knots")
    assert levels(again) == {"knots": "full"} and "harbour" not in again.context
    assert [(skill.id, skill.reason) for skill in again.dropped] == [("tides", "already in context")]
    assert tools(chat) == ["tide_times", "draw_knot"]


def test_what_the_caller_says_is_in_context_counts_as_sent():
    chat = router_with().conversation()
    assert levels(chat.route("@tides", in_context={"tides": "full"})) == {}
    assert levels(asyncio.run(chat.route_async("@tides @knots", in_context={"knots": "full"}))) == {}
    assert chat.sent == {"tides": "full", "knots": "full"}


def test_a_pointer_exposes_no_tools_and_can_be_followed_by_the_body():
    chat = router_with().conversation()
    assert levels(chat.route("@tides", budget=80)) == {"tides": "pointer"}
    assert (levels(chat.route("@tides", budget=80)), tools(chat)) == ({}, [])
    assert (levels(chat.route("@tides")), tools(chat)) == ({"tides": "full"}, ["tide_times"])


def test_conversations_share_nothing():
    router = router_with()
    first = router.conversation()
    first.route("@tides")
    saved = first.save()
    copy = router.conversation(saved)
    copy.route("@knots")
    first.sent.clear()
    assert first.sent == {"tides": "full"} and first.save() == saved
    assert (
        levels(router.conversation().route("@tides")) == levels(router.route("@tides")) == {"tides": "full"}
    )


def test_it_is_restored_from_json_in_another_router_and_can_be_reset():
    chat = router_with().conversation()
    chat.route("@tides @knots")
    restored = router_with().conversation(json.loads(json.dumps(chat.save(), sort_keys=True)))
    assert restored.tool_definitions() == chat.tool_definitions()
    assert levels(restored.route("@tides")) == {}
    restored.reset()
    assert tools(restored) == [] and levels(restored.route("@tides")) == {"tides": "full"}


def test_a_skill_that_is_inactive_or_gone_loses_its_tools():
    router = router_with()
    chat = router.conversation({"version": 1, "sent": [["gone", "full"], ["tides", "full"]]})
    assert tools(chat) == ["tide_times"]
    router.deactivate("tides")
    assert tools(chat) == []


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ({"version": 2, "other": 1}, "version is 2"),
        ({}, "not a saved conversation"),
        ('{"version": 1, "sent": []}', "not a saved conversation"),
        ({"version": 1, "sent": {"tides": "full"}}, "not a saved conversation"),
        ({"version": 1, "sent": [["tides", "half"]]}, "not a saved conversation"),
        ({"version": 1, "sent": [[[], "full"]]}, "not a saved conversation"),
    ],
)
def test_other_data_is_refused(saved, cause):
    with pytest.raises(RouterError, match=cause):
        Router.from_paths([]).conversation(saved)


class Gate:
    """A token counter that holds routing up until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def __call__(self, text):
        self.reached.set()
        assert self.opened.wait(30)
        return len(text)


@pytest.mark.parametrize("in_conversation", [False, True])
def test_the_event_loop_runs_while_a_message_is_routed(in_conversation):
    router = router_with(count_tokens=(gate := Gate()))
    routing = router.conversation() if in_conversation else router

    async def main():
        task = asyncio.create_task(routing.route_async("@tides"))
        await asyncio.to_thread(gate.reached.wait, 30)
        gate.opened.set()
        return await task

    assert asyncio.run(main()) == router.route("@tides")
    assert levels(routing.route("@tides")) == ({} if in_conversation else {"tides": "full"})


def test_a_cancelled_call_has_sent_nothing():
    chat = router_with(count_tokens=(gate := Gate())).conversation()

    async def main():
        task = asyncio.create_task(chat.route_async("@tides"))
        await asyncio.to_thread(gate.reached.wait, 30)
        task.cancel()
        gate.opened.set()

    asyncio.run(main())
    assert chat.sent == {}
