import asyncio
import logging

from opentelemetry import trace

from skill_router import Router

TOOLS = [{"name": "get_weather", "description": "Get the forecast for Oslo."}, {"name": "send_email"}]
MESSAGE = "@get_weather the forecast for Oslo"


def decide_in_every_way(router):
    chat = router.conversation()
    router.route(MESSAGE)
    asyncio.run(router.conversation().route_async(MESSAGE))
    router.build_messages([], [{"role": "user", "content": MESSAGE}])
    router.search(MESSAGE)
    chat.select_tools(MESSAGE)
    chat.call("search_tools", {"query": MESSAGE})


def test_each_decision_reaches_the_callback_the_log_and_a_span_without_its_text(caplog, monkeypatch):
    class Tracer(trace.NoOpTracer):
        def start_span(self, name, **options):
            spans.append((name, options["attributes"]))
            return super().start_span(name, **options)

    events, spans = [], []
    monkeypatch.setattr(trace, "get_tracer", lambda _: Tracer())
    caplog.set_level(logging.DEBUG, "skill_router")
    decide_in_every_way(Router.from_tools(TOOLS, on_decision=events.append))
    kinds = ["route", "route", "route", "search", "select_tools", "search_tools"]
    assert [(event.kind, event.selected[0]) for event in events] == [(kind, "get_weather") for kind in kinds]
    assert [record.decision for record in caplog.records if hasattr(record, "decision")] == events
    assert [name for name, _ in spans] == [f"skill_router.{kind}" for kind in kinds]
    assert spans[0][1]["skill_router.selected"] == events[0].selected
    assert "oslo" not in f"{events}{spans}{caplog.text}".lower()


def test_the_text_is_included_when_asked_for():
    events = []
    decide_in_every_way(Router.from_tools(TOOLS, on_decision=events.append, observe_text=True))
    assert {event.message for event in events} == {MESSAGE}


def test_a_failing_callback_is_logged_and_stops_nothing(caplog):
    assert Router.from_tools(TOOLS, on_decision=lambda _: 1 / 0).route(MESSAGE).selected
    assert "ZeroDivisionError" in caplog.text
