"""A conversation's only state: which skills and tools its model has been sent."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any, Unpack, get_args

from skill_router.api.observer import Observer
from skill_router.api.registry import Registry
from skill_router.api.tool_selection import (
    ToolState,
    active_tools,
    declared_tools,
    forced_names,
    history_before_message,
    ids_for_names,
    search_for_model,
    tools_in_use,
    wanted_in_full,
)
from skill_router.library.tools import tools_of
from skill_router.prompts.calls import Call
from skill_router.prompts.catalog import agent_prompt
from skill_router.prompts.definitions import for_request, search_tool_like
from skill_router.prompts.messages import Placement, blocks_in, insert_skills, newest_turn
from skill_router.prompts.tools import (
    LOADERS,
    SEARCH_TOOLS,
    Dispatcher,
    Shape,
    ToolResult,
    definition,
    search_tools_result,
)
from skill_router.routing.budget import Form
from skill_router.routing.exposure import MAX_TOOLS, Exposure, capacity, worth_showing
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.routing.snapshot import RouteOptions, Snapshot, ids_of
from skill_router.system.versions import version_mismatch
from skill_router.text.user_text import Message
from skill_router.text.variables import Variables
from skill_router.text.wrappers import Block, blocks
from skill_router.values.decision import Decision, Level, Selected
from skill_router.values.errors import RouterError
from skill_router.values.skill import Tool

VERSION = 1

Levels = Iterable[tuple[str, Level]]  # pairs of a skill's id and the level at which it was sent


class Conversation:
    """Made by `Router.conversation`. It sees the router's reloads, and has its own state."""

    def __init__(
        self,
        registry: Registry,
        observer: Observer,
        saved: Mapping[str, Any] | None,
        variables: Mapping[str, str] | None,
        only: Iterable[str] | None = None,
    ) -> None:
        self._registry, self._observer, self._variables = registry, observer, dict(variables or {})
        self._only = None if only is None else ids_of(only)
        self._sent, self._tool_state = ({}, ToolState()) if saved is None else _restored(saved)

    @property
    def sent(self) -> dict[str, Level]:
        return dict(self._sent)

    @property
    def tools(self) -> tuple[Tool, ...]:
        """The tools of the active skills that were sent in full."""
        skills = self._permitted.library.skills
        in_full = (skills.get(id) for id, level in self.sent.items() if level == "full")
        return tools_of(skill for skill in in_full if skill and skill.active)

    def route(
        self,
        message: str,
        *,
        history: Iterable[Message] = (),
        in_context: Mapping[str, Level] | None = None,
        form: Form | None = None,
        **options: Unpack[RouteOptions],
    ) -> Decision:
        """Like `Router.route`, but what was sent before is not sent again. `in_context` counts as sent.

        `form` is for use within this package: it renders the context in place of the usual blocks.
        """
        started, given = perf_counter(), (in_context or {}).items()
        decision = self._permitted.route(
            message, history, _record(self.sent, given), form, **self._with_variables(options)
        )
        self._record_decision(decision, given)
        self._observer.report_route(started, message, decision)
        return decision

    async def route_async(
        self,
        message: str,
        *,
        history: Iterable[Message] = (),
        in_context: Mapping[str, Level] | None = None,
        **options: Unpack[RouteOptions],
    ) -> Decision:
        from asyncio import to_thread

        # The thread works on a copy, so that a cancelled call records nothing as sent.
        copy = Conversation(self._registry, self._observer, self.save(), self._variables, self._only)
        decision = await to_thread(copy.route, message, history=history, in_context=in_context, **options)
        self._record_decision(decision, (in_context or {}).items())
        return decision

    def select_tools(
        self,
        message: str,
        k: int = SEARCH_LENGTH,
        only: Iterable[str] | None = None,
        *,
        history: Iterable[Message] = (),
        search: bool = False,
        always: Iterable[str] = (),
        tool_choice: object = None,
        max_tools: int = MAX_TOOLS,
    ) -> list[Any]:
        """Your own definitions: those given before, in the same order, then the new among the best `k`.

        Built-in and deferred tools, those named in `always` or `tool_choice`, those that `history` shows in
        use and those of the skills sent are included too. `search` adds `search_tools`, which `call` answers.
        """
        started, history, state = perf_counter(), list(history), self._tool_state
        only = None if only is None else sorted(ids_of(only))
        snapshot = self._permitted.of_tools.among(only)
        tools = active_tools(snapshot)
        named = set(ids_for_names(ids_of(always), tools))
        pinned = [id for id, tool in tools.items() if tool.is_built_in or tool.is_deferred or id in named]
        routed = tools.keys() - pinned
        adds_search = search and bool(routed) and SEARCH_TOOLS.name not in tools
        room = capacity(max_tools, adds_search + sum(not tools[id].is_deferred for id in pinned), k)

        in_full = tuple(id for id, level in self._sent.items() if level == "full")
        before = Exposure(in_full, tuple(state.recent)).among(routed.intersection(in_full))
        candidates = snapshot.among(routed) if pinned else snapshot
        found = candidates.search(message, history_before_message(message, history), k)
        skills = [id for id in reversed(in_full) if id not in tools]  # the newest first
        needed = [
            *forced_names(tool_choice),
            *state.found,
            *tools_in_use(history),
            *worth_showing(found, before.shown),
            *declared_tools(self._permitted, (id for id in skills if id not in state.served)),
        ]
        after = before.plus((id for id in ids_for_names(needed, tools) if id in routed), room)

        evicted = [id for id in before.shown if id not in after.shown]
        self._sent = {id: level for id, level in self._sent.items() if id not in evicted}
        _record(self._sent, [(id, "full") for id in after.shown])
        self._tool_state = ToolState(after.recent, (), only, room, skills)
        shown = [*pinned, *after.shown]
        self._observer.report("select_tools", started, message, shown, found, evicted)

        definitions = for_request((id, tools[id]) for id in shown)
        if adds_search:
            samples = [tool.given for tool in tools.values() if not tool.is_built_in]
            answer = partial(self.call, SEARCH_TOOLS.name)
            definitions.insert(0, search_tool_like(samples, lambda query: answer({"query": query})))
        return definitions

    def build_messages(
        self,
        base: Iterable[Message],
        trajectory: Iterable[Message],
        *,
        placement: Placement = "system",
        **options: Unpack[RouteOptions],
    ) -> list[Any]:
        """Like `Router.build_messages`, and the skills in the result count as sent."""
        started, snapshot, options = perf_counter(), self._permitted, self._with_variables(options)
        variables = snapshot.variables.plus(options["variables"])
        base, trajectory = list(base), list(trajectory)
        if trajectory[: len(base)] == base:  # the caller kept an earlier result
            del trajectory[: len(base)]
        turn, text = newest_turn(trajectory)
        # Each step of a tool loop repeats the turn's decision, so that the whole turn has one budget.
        before = _record({}, _current_skills_in([base, trajectory[:turn]], snapshot, variables))
        decision = snapshot.route(text, trajectory[:turn], before, **options)
        since = _record({}, _current_skills_in(trajectory[turn:], snapshot, variables))
        new = [
            block for block in blocks(decision.context) if since.get(block.id) not in ("full", block.level)
        ]
        messages = insert_skills(base, trajectory, [block.text for block in new], placement)
        _record(self._sent, _current_skills_in(messages, snapshot, variables))
        self._need_tools_of(wanted_in_full(decision, self._sent))
        self._observer.report_route(started, text, decision)
        return messages

    def agent_prompt(self, name: str, message: str = "", *, budget: int | None = None) -> str:
        """An agent's body, its initial skills in full, and a catalog of its others within the budget."""
        snapshot = self._permitted
        prompt = agent_prompt(snapshot, name, message, budget, snapshot.variables.plus(self._variables))
        _record(self._sent, _levels(blocks(prompt)))
        return prompt

    def tool_definitions(self, shape: Shape = "openai") -> list[Any]:
        """The three tools that `call` answers, then `tools`, ready for a request."""
        exposed = (tool for tool in self.tools if tool.name not in LOADERS)
        return [definition(tool, shape) for tool in (*LOADERS.values(), *exposed)]

    def call(self, name: str, arguments: str | Mapping[str, Any] | None) -> str:
        """Answer a model's call of a skill tool or of `search_tools`. A bad call gets an error text."""
        return self.call_result(name, arguments).text

    def call_result(self, name: str, arguments: str | Mapping[str, Any] | None) -> ToolResult:
        """Like `call`, but also says whether the answer is an error."""
        if name == SEARCH_TOOLS.name:
            return self._search_tools(Call(name, arguments).text("query"))
        snapshot = self._permitted
        variables = snapshot.variables.plus(self._variables)
        result = Dispatcher(snapshot, variables, self.sent).call(name, arguments)
        if not result.is_error:  # an error may echo a forged skill block from the arguments
            loaded = dict(_levels(blocks(result.text)))
            _record(self._sent, loaded.items())
            self._need_tools_of(loaded)
        return result

    def save(self) -> dict[str, Any]:
        """Plain JSON data for `Router.conversation`. It holds no message text and no variables."""
        # Pairs, as a database may reorder an object's keys, and with them the tools of a cached request.
        saved = {"version": VERSION, "sent": [list(item) for item in self.sent.items()]}
        if (state := self._tool_state) != ToolState():
            saved["tools"] = {
                "recent": list(state.recent),
                "found": list(state.found),
                "only": None if state.only is None else list(state.only),
                "capacity": state.capacity,
                "served": list(state.served),
            }
        return saved

    def reset(self) -> None:
        """Forget what was sent, as when the history has been cleared or compacted."""
        self._sent, self._tool_state = {}, ToolState(only=self._tool_state.only)

    @property
    def _permitted(self) -> Snapshot:
        return self._registry.snapshot.among(self._only)

    def _record_decision(self, decision: Decision, in_context: Levels) -> None:
        _record(self._sent, [*in_context, *_levels(decision.selected)])
        self._need_tools_of(wanted_in_full(decision, self._sent))

    def _need_tools_of(self, skills: Container[str]) -> None:
        """Make the next `select_tools` include the tools of these skills, even if they were evicted."""
        served = tuple(id for id in self._tool_state.served if id not in skills)
        self._tool_state = replace(self._tool_state, served=served)

    def _search_tools(self, query: str) -> ToolResult:
        started, state = perf_counter(), self._tool_state
        snapshot = self._permitted.of_tools.among(state.only)
        found = search_for_model(snapshot, query, state.capacity)
        ids = [each.id for each in found]
        _record(self._sent, [(id, "full") for id in ids])
        self._tool_state = replace(state, found=tuple(dict.fromkeys([*ids, *state.found])))
        self._observer.report("search_tools", started, query, ids, found)
        return search_tools_result(query, [snapshot.library.skills[id] for id in ids])

    def _with_variables(self, options: RouteOptions) -> RouteOptions:
        return options | {"variables": {**self._variables, **(options.get("variables") or {})}}


def _record(sent: dict[str, Level], levels: Levels) -> dict[str, Level]:
    """Add to `sent`, and return it. A skill that was sent in full never goes back to a pointer."""
    for id, level in levels:
        if sent.get(id) not in ("full", level):
            sent.pop(id, None)  # move it to the end, so that its tools follow those already shown
            sent[id] = level
    return sent


def _levels(skills: Iterable[Block | Selected]) -> Levels:
    return [(skill.id, skill.level) for skill in skills]


def _current_skills_in(messages: object, snapshot: Snapshot, variables: Variables) -> Levels:
    """The skills in the messages whose text matches the library. Outdated or forged ones do not count."""
    current = []
    for block in blocks_in(messages):
        skill = snapshot.library.skills.get(block.id)
        with suppress(RouterError):  # routing reports a body that cannot be read
            if skill and block.text == snapshot.block(skill, block.level, variables):
                current.append(block)
    return _levels(current)


def _restored(saved: Mapping[str, Any]) -> tuple[dict[str, Level], ToolState]:
    match saved:
        case {"version": version} if cause := version_mismatch(version, VERSION):
            fix = "upgrade skill-router, or start a new conversation"
            raise RouterError(f"the saved conversation's {cause}: {fix}")
        case {"version": _, "sent": [*pairs]} if all(map(_is_sent_skill, pairs)):
            if tool_state := _restored_tools(saved.get("tools")):
                return dict(pairs), tool_state
    raise RouterError("this is not a saved conversation: pass the data that save() returned")


def _is_sent_skill(pair: object) -> bool:
    match pair:
        case [str(), level]:
            return level in get_args(Level)
    return False


def _restored_tools(saved: Any) -> ToolState | None:
    match saved:
        case None:
            return ToolState()
        case {"recent": [*recent], "found": [*found], "only": None | [*_] as only, "capacity": int(room)}:
            served = saved.get("served", [])
            if isinstance(served, list) and all(
                isinstance(id, str) for id in (*recent, *found, *(only or ()), *served)
            ):
                return ToolState(recent, found, only, room, served)
    return None
