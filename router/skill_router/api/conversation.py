"""The only state of a conversation: which skills its model has been sent. Its tools follow from those."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Unpack, get_args

from skill_router.api.registry import Registry
from skill_router.library.tools import tools_of
from skill_router.prompts.catalog import agent_prompt
from skill_router.prompts.messages import Placement, blocks_in, newest_turn, placed
from skill_router.prompts.tools import LOADERS, Dispatcher, Shape, ToolResult, definition
from skill_router.routing.budget import Form
from skill_router.routing.search import SEARCH_LENGTH, worth_adding
from skill_router.routing.snapshot import RouteOptions, Snapshot, ids_of
from skill_router.text.user_text import Message
from skill_router.text.variables import Variables
from skill_router.text.wrappers import Block, blocks
from skill_router.values.decision import Decision, Level, Selected
from skill_router.values.errors import RouterError
from skill_router.values.skill import Tool

VERSION = 1

Levels = Iterable[tuple[str, Level]]  # by id


class Conversation:
    """Made by `Router.conversation`. It follows the router's reloads, and shares nothing with others."""

    def __init__(
        self,
        registry: Registry,
        saved: Mapping[str, Any] | None,
        variables: Mapping[str, str] | None,
        only: Iterable[str] | None = None,
    ) -> None:
        self._registry, self._values = registry, dict(variables or {})
        self._only = None if only is None else ids_of(only)
        self._sent = {} if saved is None else _restored(saved)

    @property
    def sent(self) -> dict[str, Level]:
        return dict(self._sent)

    @property
    def tools(self) -> tuple[Tool, ...]:
        """Those of the skills sent in full, while these stay active."""
        skills = self._snapshot.library.skills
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

        `form` is for the package's own surfaces: it writes the context in place of the usual blocks.
        """
        return self._route(message, history, in_context, form, options)

    async def route_async(
        self,
        message: str,
        *,
        history: Iterable[Message] = (),
        in_context: Mapping[str, Level] | None = None,
        **options: Unpack[RouteOptions],
    ) -> Decision:
        from asyncio import to_thread

        # The thread works on a copy, as a cancelled call has sent nothing.
        copy = Conversation(self._registry, self.save(), self._values, self._only)
        decision = await to_thread(copy._route, message, history, in_context, None, options)
        _note(self._sent, (in_context or {}).items())
        _note(self._sent, _levels(decision.selected))
        return decision

    def select_tools(
        self,
        message: str,
        k: int = SEARCH_LENGTH,
        only: Iterable[str] | None = None,
        *,
        history: Iterable[Message] = (),
    ) -> list[Any]:
        """Your own definitions: those given before, in the same order, then the new among the best `k`."""
        snapshot = self._snapshot.of_tools.among(only)
        skills = snapshot.library.skills
        exposed = [id for id, level in self.sent.items() if level == "full" and id in skills]
        new = worth_adding(snapshot.search(message, history, k), exposed)
        _note(self._sent, [(id, "full") for id in new])
        return [snapshot.library.definition(skills[id]) for id in (*exposed, *new) if skills[id].active]

    def build_messages(
        self,
        base: Iterable[Message],
        trajectory: Iterable[Message],
        *,
        placement: Placement = "system",
        **options: Unpack[RouteOptions],
    ) -> list[Any]:
        """Like `Router.build_messages`, and the skills in the result count as sent."""
        snapshot, options = self._snapshot, self._own(options)
        variables = snapshot.variables.plus(options["variables"])
        base, trajectory = list(base), list(trajectory)
        if trajectory[: len(base)] == base:  # the caller kept an earlier result
            del trajectory[: len(base)]
        turn, text = newest_turn(trajectory)
        # Each step of a tool loop makes the turn's decision again, so that all of them share one budget.
        before = _note({}, _current([base, trajectory[:turn]], snapshot, variables))
        decision = snapshot.route(text, trajectory[:turn], before, **options)
        since = _note({}, _current(trajectory[turn:], snapshot, variables))
        new = [
            block for block in blocks(decision.context) if since.get(block.id) not in ("full", block.level)
        ]
        messages = placed(base, trajectory, [block.text for block in new], placement)
        _note(self._sent, _current(messages, snapshot, variables))
        return messages

    def agent_prompt(self, name: str, message: str = "", *, budget: int | None = None) -> str:
        """An agent's body, its initial skills in full, and a catalog of its others within the budget."""
        snapshot = self._snapshot
        prompt = agent_prompt(snapshot, name, message, budget, snapshot.variables.plus(self._values))
        _note(self._sent, _levels(blocks(prompt)))
        return prompt

    def tool_definitions(self, shape: Shape = "openai") -> list[Any]:
        """The three tools that `call` answers, then `tools`, ready for a request."""
        exposed = (tool for tool in self.tools if tool.name not in LOADERS)
        return [definition(tool, shape) for tool in (*LOADERS.values(), *exposed)]

    def call(self, name: str, arguments: str | Mapping[str, Any] | None) -> str:
        """Answer a model's call of `search_skills`, `load_skill` or `load_skill_file`, even a bad one."""
        return self.call_result(name, arguments).text

    def call_result(self, name: str, arguments: str | Mapping[str, Any] | None) -> ToolResult:
        """Like `call`, and says whether the answer is an error."""
        return self._call(name, arguments)

    def save(self) -> dict[str, Any]:
        """Plain JSON data for `Router.conversation`. It holds no message text and no variables."""
        # Pairs, as a database may reorder an object's keys, and with them the tools of a cached request.
        return {"version": VERSION, "sent": [list(item) for item in self.sent.items()]}

    def reset(self) -> None:
        """Forget what was sent, as when the history has been cleared or compacted."""
        self._sent = {}

    @property
    def _snapshot(self) -> Snapshot:
        return self._registry.snapshot.among(self._only)

    def _route(
        self,
        message: str,
        history: Iterable[Message],
        in_context: Mapping[str, Level] | None,
        form: Form | None,
        options: RouteOptions,
    ) -> Decision:
        given = (in_context or {}).items()
        known = _note(self.sent, given)
        decision = self._snapshot.route(message, history, known, form, **self._own(options))
        _note(self._sent, [*given, *_levels(decision.selected)])
        return decision

    def _call(self, name: str, arguments: str | Mapping[str, Any] | None) -> ToolResult:
        snapshot = self._snapshot
        variables = snapshot.variables.plus(self._values)
        result = Dispatcher(snapshot, variables, self.sent).call(name, arguments)
        if not result.is_error:  # which may quote the model
            _note(self._sent, _levels(blocks(result.text)))
        return result

    def _own(self, options: RouteOptions) -> RouteOptions:
        return options | {"variables": {**self._values, **(options.get("variables") or {})}}


def _note(sent: dict[str, Level], levels: Levels) -> dict[str, Level]:
    for id, level in levels:
        if sent.get(id) not in ("full", level):
            sent.pop(id, None)  # its tools go after those exposed so far
            sent[id] = level
    return sent


def _levels(skills: Iterable[Block | Selected]) -> Levels:
    return [(skill.id, skill.level) for skill in skills]


def _current(messages: object, snapshot: Snapshot, variables: Variables) -> Levels:
    """The blocks that read as they would now: not those of an edited skill, nor a web page's imitation."""
    current = []
    for block in blocks_in(messages):
        skill = snapshot.library.skills.get(block.id)
        with suppress(RouterError):  # routing reports a body that cannot be read
            if skill and block.text == snapshot.block(skill, block.level, variables):
                current.append(block)
    return _levels(current)


def _restored(saved: Mapping[str, Any]) -> dict[str, Level]:
    match saved:
        case {"version": version} if version != VERSION:
            raise RouterError(
                f"the saved conversation has version {version!r}, but this release reads only {VERSION}: "
                "upgrade skill-router, or start a new conversation"
            )
        case {"version": _, "sent": [*pairs]} if all(map(_is_sent_skill, pairs)):
            return dict(pairs)
    raise RouterError("this is not a saved conversation: pass the data that save() returned")


def _is_sent_skill(pair: object) -> bool:
    match pair:
        case [str(), level]:
            return level in get_args(Level)
    return False
