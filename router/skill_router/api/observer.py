"""Each decision is reported to the caller's callback, to the log at DEBUG, and to OpenTelemetry."""

import json
import logging
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from skill_router.values.decision import Decision, Ranked

Kind = Literal["route", "search", "select_tools", "search_tools"]

_log = logging.getLogger("skill_router")


@dataclass(frozen=True, slots=True)
class DecisionEvent:
    """One decision. It has no reasons, because they quote the message."""

    kind: Kind
    selected: tuple[str, ...]  # the skills to send, the results of a search, or the tools shown
    dropped: tuple[str, ...]  # the skills that were turned down, or the tools evicted
    ranking: tuple[Ranked, ...]
    tokens: int  # the size of the skills' text; 0 unless the kind is "route"
    milliseconds: float
    message: str | None = None  # only with `observe_text=True`


@dataclass(frozen=True, slots=True)
class Observer:
    callback: Callable[[DecisionEvent], object] | None = None
    includes_text: bool = False

    def report_route(self, started: float, message: str, decision: Decision) -> None:
        selected, dropped = ([each.id for each in some] for some in (decision.selected, decision.dropped))
        self.report("route", started, message, selected, decision.ranking, dropped, decision.tokens)

    def report(
        self,
        kind: Kind,
        started: float,
        message: str,
        selected: Iterable[str],
        ranking: Sequence[Ranked],
        dropped: Iterable[str] = (),
        tokens: int = 0,
    ) -> None:
        """`started` is a reading of `time.perf_counter`."""
        milliseconds = (time.perf_counter() - started) * 1000
        text = message if self.includes_text else None
        event = DecisionEvent(
            kind, tuple(selected), tuple(dropped), tuple(ranking), tokens, milliseconds, text
        )
        if _log.isEnabledFor(logging.DEBUG):
            _log.debug("decision %s", json.dumps(asdict(event)), extra={"decision": event})
        _add_span(event)
        try:
            if self.callback:
                self.callback(event)
        except Exception:
            _log.exception("on_decision failed, and routing went on")


def _add_span(event: DecisionEvent) -> None:
    # A program that has set up tracing has imported this module. Others should not pay for the import.
    if not (trace := sys.modules.get("opentelemetry.trace")):
        return
    values = {
        "selected": event.selected,
        "dropped": event.dropped,
        "ranking.ids": tuple(each.id for each in event.ranking),
        "ranking.confidences": tuple(float(each.confidence) for each in event.ranking),
        "tokens": event.tokens,
        "message": event.message,
    }
    trace.get_tracer("skill_router").start_span(
        f"skill_router.{event.kind}",
        attributes={f"skill_router.{key}": value for key, value in values.items() if value is not None},
        start_time=time.time_ns() - round(event.milliseconds * 1e6),
    ).end()
