"""The tools that a framework's model is shown in each request."""

import inspect
import logging
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from time import perf_counter
from types import FrameType
from typing import Any, Literal, NamedTuple

from skill_router.api.router import Options, Router
from skill_router.api.tool_selection import forced_names, search_for_model
from skill_router.frameworks.skill_routing import SkillTools
from skill_router.frameworks.turns import Only, ResultCache, Turn, history_before, permissions
from skill_router.prompts.tools import LOADERS, SEARCH_TOOLS, search_tools_result
from skill_router.routing.exposure import PROVIDER_LIMIT, Exposure, capacity, worth_showing
from skill_router.routing.mentions import mentions
from skill_router.routing.snapshot import ids_of
from skill_router.system.storage import digest
from skill_router.text.wrappers import defuse
from skill_router.values.decision import Ranked
from skill_router.values.errors import MeaningUnavailable, check_not_negative

CACHED_TOOL_LISTS = 16
EXPOSURE_VERSION = 1

Role = Literal[
    "routed",  # the agent's own, shown when it is relevant
    "added",  # added by another middleware or capability
    "pinned",  # built into the provider, such as web search, and always shown
    "helper",  # it only finds or loads tools or skills, so `only` need not name it
    "deferred",  # hidden by the provider or the framework, so it does not count toward the ceiling
]


class AgentTool(NamedTuple):
    """A tool of any framework."""

    name: str
    description: str | None = None
    schema: Callable[[], object] = lambda: None
    role: Role = "routed"
    original: Any = None  # the framework's object

    def is_permitted(self, allowed: frozenset[str] | None) -> bool:
        return allowed is None or self.name in allowed or self.role == "helper"


class _Index(NamedTuple):
    router: Router
    results: ResultCache[tuple[Ranked, ...]]


class ToolRouting:
    """An agent's tool routing settings, and the indexes that all of its users and requests share."""

    def __init__(self, k: int, always: Iterable[str], only: Only, max_tools: int, options: Options) -> None:
        check_not_negative("k", k)
        capacity(max_tools, 0, k)  # reject a bad `max_tools` now, rather than in the first run
        self.k, self.always, self.max_tools = k, ids_of(always) | LOADERS.keys(), max_tools
        self.allowed = permissions(only)
        self._options = options
        self.indexes: ResultCache[_Index] = ResultCache(CACHED_TOOL_LISTS)

    def index_of(self, tools: Sequence[AgentTool]) -> _Index:
        """Cached by the tools' names and descriptions, because a schema can be slow to generate."""
        return self.indexes.get(tuple((t.name, t.description) for t in tools), partial(self._index, tools))

    def _index(self, tools: Sequence[AgentTool]) -> _Index:
        listed = [{"name": t.name, "description": t.description, "parameters": t.schema()} for t in tools]
        return _Index(Router.from_tools(listed, **self._options), ResultCache())


class Toolbox:
    """An agent's tools for one request of one user. `tools` does not include our `search_tools`.

    `reserved` is how many tools the framework adds later, for handoffs or structured output.
    """

    def __init__(
        self,
        routing: ToolRouting,
        tools: Sequence[AgentTool],
        allowed: frozenset[str] | None,
        search_name: str = SEARCH_TOOLS.name,
        reserved: int = 0,
    ) -> None:
        self._routing, self._search_name = routing, search_name
        self._permitted = [tool for tool in tools if tool.is_permitted(allowed)]
        ceiling = min(routing.max_tools, PROVIDER_LIMIT)
        unpinned = _routable(tools, {search_name, *routing.always}, routing.k, ceiling - reserved - 1)
        # One index serves every user, whatever each is allowed.
        indexed = sorted({tool.name: tool for tool in unpinned}.values(), key=lambda tool: tool.name)
        counted = reserved + sum(tool.role != "deferred" for tool in self._permitted)
        self.is_routed = bool(indexed) and (len(indexed) > routing.k or counted > ceiling)
        self._routed: dict[str, AgentTool] = {}
        if self.is_routed:
            self._index = routing.index_of(indexed)
            loaded = self._index.router.snapshot.library.skills  # a tool that cannot be read is passed on
            self._routed = {t.name: t for t in unpinned if t.name in loaded and t.is_permitted(allowed)}
            self._snapshot = self._index.router.snapshot.among(None if allowed is None else self._routed)
        self._allowed = allowed
        self._pinned = [tool for tool in self._permitted if tool.name not in self._routed]
        pinned = {search_name, *(tool.name for tool in self._pinned if tool.role != "deferred")}
        self._capacity = capacity(routing.max_tools, reserved + len(pinned), routing.k)

    def select(
        self,
        turns: Sequence[Turn],
        skill_tools: Sequence[SkillTools] = (),
        tool_choice: object = None,
        previous: Exposure | None = None,
    ) -> tuple[list[Any], Exposure]:
        """The framework's tools to show, the pinned ones first, and the `previous` of the next request.

        Without `previous`, every earlier request is replayed to find what it showed. With it, tools outlast
        a summary of the history.
        """
        if not self.is_routed:
            return [tool.original for tool in self._permitted], previous or Exposure()
        started = perf_counter()
        before = exposure = (previous or Exposure()).among(self._routed)
        for number in range(len(turns) - 1 if previous else 0, len(turns)):
            found = self._search_for_turn(turns, number)
            requests = self._needs(turns[number], worth_showing(found, exposure.shown), skill_tools)
            for needed in requests[-1:] if previous else requests:
                before, exposure = exposure, self._expose(exposure, needed)
        if not found and not previous and (len(turns) == 1 or not exposure.shown) and self._routing.k:
            needed += self._routed  # nothing was ranked, as for a picture with no words
        exposure = self._expose(exposure, [*forced_names(tool_choice), *needed])

        shown = [*self._pinned, *map(self._routed.__getitem__, exposure.shown)]
        evicted = [name for name in before.shown if name not in exposure.shown]
        names = [tool.name for tool in shown]
        self._index.router.observer.report("select_tools", started, turns[-1].text, names, found, evicted)
        return [tool.original for tool in shown], exposure

    def search(self, query: str) -> str:
        """Answer `search_tools`. The next request finds the call in the history, and shows its results."""
        if not self.is_routed:
            return "There are no more tools."
        started, found = perf_counter(), self._search_for_query(query)
        ids = [each.id for each in found]
        self._index.router.observer.report("search_tools", started, query, ids, found)
        return search_tools_result(query, [self._snapshot.library.skills[id] for id in ids]).text

    def _needs(self, turn: Turn, ranked: list[str], skill_tools: Sequence[SkillTools]) -> list[list[str]]:
        """For each request of a turn, the tools that it needs, the most important first."""

        def declared(steps_made: int) -> list[str]:
            return [name for tools in skill_tools for name in tools.get((turn.key, steps_made), ())]

        in_use = [*ranked, *declared(0)]
        # A user who picks all `k` tools by @mention starts with exactly those. The skills' tools come next.
        is_users_choice = 0 < self._routing.k <= len(mentions(turn.text, self._snapshot.library))
        requests = [ranked if is_users_choice else in_use]
        for steps_made, step in enumerate(turn.steps, 1):
            queries = (call.text("query") for call in step if call.name == self._search_name)
            results = [each.id for query in queries for each in self._search_for_query(query)]
            in_use = [*(call.qualified_name for call in step), *declared(steps_made), *in_use]
            requests.append([*results, *in_use])
        return requests

    def _expose(self, exposure: Exposure, names: Iterable[str]) -> Exposure:
        return exposure.plus((name for name in names if name in self._routed), self._capacity)

    def _search_for_turn(self, turns: Sequence[Turn], number: int) -> tuple[Ranked, ...]:
        def compute() -> tuple[Ranked, ...]:
            return self._snapshot.search(turns[number].text, history_before(turns, number), self._routing.k)

        if turns[number].text:
            return self._cached(turns[number].key, compute)
        # A handoff or a summary may have replaced all of the user's messages with assistant text.
        return self._search_for_query(turns[0].agent_message) if len(turns) == 1 else ()

    def _search_for_query(self, query: str) -> tuple[Ranked, ...]:
        compute = partial(search_for_model, self._snapshot, query, self._capacity)
        return self._cached((digest(query), self._capacity), compute)

    def _cached(self, key: object, compute: Callable[[], tuple[Ranked, ...]]) -> tuple[Ranked, ...]:
        try:
            return self._index.results.get((key, self._allowed), compute)
        except MeaningUnavailable as error:  # the caller's encoder is down, which must not end the run
            logging.getLogger("skill_router").warning("no tools were ranked: %s", error)
            return ()


def _routable(tools: Sequence[AgentTool], always: Container[str], k: int, room: int) -> list[AgentTool]:
    """The agent's own tools. Those of other middleware are routed too only if they leave no room for `k`."""
    own = [tool for tool in tools if tool.role == "routed" and tool.name not in always]
    passed_on = sum(tool.role != "deferred" for tool in tools) - len(own)
    if passed_on + min(k, len(own)) <= room:
        return own
    return own + [tool for tool in tools if tool.role == "added" and tool.name not in always]


def saved_exposure(exposure: Exposure) -> dict[str, Any]:
    """Plain JSON data, for a framework to store with its conversation."""
    return {"version": EXPOSURE_VERSION, "shown": list(exposure.shown), "recent": list(exposure.recent)}


def restored_exposure(saved: object) -> Exposure | None:
    """None if no tool was shown or the data has another version. The history is then replayed instead."""
    match saved:
        case {"version": version, "shown": [*shown], "recent": [*recent]} if version == EXPOSURE_VERSION:
            return Exposure(tuple(map(str, shown)), tuple(map(str, recent))) if shown else None
    return None


def built_in_tool(name: str, original: object) -> AgentTool:
    """A tool that the provider runs. OpenAI's and Anthropic's tool searches share a prefix."""
    return AgentTool(name, role="helper" if name.startswith("tool_search") else "pinned", original=original)


def calling_frames(package: str) -> Iterator[FrameType]:
    """The package's frames on this call stack, the innermost first. There may be none.

    Their local variables hold arguments that the framework received but does not pass to its extensions.
    """
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__", "").partition(".")[0] == package:
            yield frame


def no_such_tool(name: str) -> str:
    """The same answer for a tool that is not allowed and for one that does not exist."""
    return defuse(f"Error: there is no tool named {name!r}. Use another, or call search_tools.")
