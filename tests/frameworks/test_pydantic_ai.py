import pydantic_ai
import pytest
from pydantic_ai.capabilities import AbstractCapability, ProcessHistory, Toolset

from skill_router.frameworks.pydantic_ai import RoutedSkills, RoutedTools

from .drivers import RAIN, WIPE, PydanticAI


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


@pytest.mark.parametrize("order", [1, -1])
def test_tools_outlast_a_summary_of_the_earlier_runs(tools, order, is_async):
    def summarise(messages):
        summary = pydantic_ai.ModelRequest([pydantic_ai.UserPromptPart("Two steps are done.")])
        return [summary, messages[-1]] if len(messages) > 4 else messages

    chat = pydantic_agent(tools, [ProcessHistory(summarise), RoutedTools(k=1)][::order])
    chat.is_async = is_async
    *_, before = chat.say(RAIN, ("track_parcel", {}))
    for _ in range(2):
        adapter = pydantic_ai.ModelMessagesTypeAdapter
        chat.histories["one"] = adapter.validate_json(adapter.dump_json(chat.histories["one"]))
        [request] = chat.say("@set_timer")
        assert RAIN not in request.text and request.tools == [*before.tools, "set_timer"]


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
