"""What a request gets, worked out from the user's turns so far.

A framework keeps the history, and one agent serves many conversations. So nothing here is a conversation's
state: the turns are replayed, and earlier ones give what they gave before, which keeps the provider's cache.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar, Unpack

from skill_router.api.conversation import VERSION, Conversation
from skill_router.api.registry import RouterOptions
from skill_router.api.router import Router
from skill_router.prompts.tools import LOADERS
from skill_router.routing.meaning import FOLLOWED_TURNS
from skill_router.routing.snapshot import RouteOptions, ids_of
from skill_router.text.user_text import Message, user_text
from skill_router.values.decision import Level

REMEMBERED_TURNS = 4096
REMEMBERED_TOOL_LISTS = 16

Result = TypeVar("Result")
FrameworkTool = TypeVar("FrameworkTool")
Sent = tuple[tuple[str, Level], ...]


class _Replay(Generic[Result]):
    def __init__(self, router: Router, step: Callable[[Conversation, str, list[Message]], Result]) -> None:
        self._router, self._step, self._snapshot = router, step, router.snapshot
        self._remembered = lru_cache(REMEMBERED_TURNS)(self._take)

    def over(self, turns: Sequence[str]) -> Iterator[tuple[Result, Sent]]:
        if self._snapshot is not self._router.snapshot:
            self._snapshot = self._router.snapshot
            self._remembered = lru_cache(REMEMBERED_TURNS)(self._take)
        reach = max(self._snapshot.config.for_mentions.mention_turns, FOLLOWED_TURNS)
        sent: Sent = ()
        for place, text in enumerate(turns):
            result, sent = self._remembered(sent, text, tuple(turns[max(0, place - reach) : place]))
            yield result, sent

    def _take(self, sent: Sent, text: str, earlier: tuple[str, ...]) -> tuple[Result, Sent]:
        chat = self._router.conversation(_saved(sent))
        result = self._step(chat, text, [{"role": "user", "content": turn} for turn in earlier])
        return result, tuple(chat.sent.items())


def _saved(sent: Sent) -> dict[str, Any]:
    return {"version": VERSION, "sent": sent}


class SkillsByTurn:
    def __init__(self, router: Router, options: RouteOptions) -> None:
        if (only := options.get("only")) is not None:
            options = options | {"only": ids_of(only)}
        self._router, self._options = router, options
        self._replay = _Replay(router, self._context)

    def contexts(self, turns: Mapping[Any, str]) -> dict[Any, str]:
        """The text to add to each turn that gets a skill, under the key that the turn came with."""
        texts = {key: text for key, turn in turns.items() if (text := user_text(turn))}
        replayed = self._replay.over(list(texts.values()))
        return {key: context for key, (context, _) in zip(texts, replayed, strict=True) if context}

    def call(self, turns: Mapping[Any, str], name: str, arguments: str | Mapping[str, Any]) -> str:
        """Answer a call of one of the `LOADERS`."""
        sent = [sent for _, sent in self._replay.over(_user_texts(turns))]
        variables, only = self._options.get("variables"), self._options.get("only")
        chat = self._router.conversation(_saved(sent[-1]) if sent else None, variables=variables, only=only)
        return chat.call(name, arguments)

    def _context(self, chat: Conversation, text: str, history: list[Message]) -> str:
        return chat.route(text, history=history, **self._options).context


@dataclass(frozen=True, slots=True)
class Described:
    """Equal by name and description, as a schema can be slow to make."""

    name: str
    description: str | None
    schema: Callable[[], object] = field(compare=False)


class ToolsByTurn:
    def __init__(self, k: int, always: Iterable[str], **options: Unpack[RouterOptions]) -> None:
        self._k, self._always, self._options = k, ids_of(always) | LOADERS.keys(), options
        self._indexed = lru_cache(REMEMBERED_TOOL_LISTS)(self._index)

    def exposed(
        self,
        turns: Mapping[Any, str],
        tools: Sequence[FrameworkTool],
        describe: Callable[[FrameworkTool], Described | None],
    ) -> list[FrameworkTool]:
        """First those that are not routed, then the others in the order in which they were found."""
        described = [(tool, describe(tool)) for tool in tools]
        routed = tuple(each for _, each in described if each and each.name not in self._always)
        if not (texts := _user_texts(turns)) or len(routed) <= self._k:
            return list(tools)
        replay, loaded = self._indexed(routed)
        *_, (_, sent) = replay.over(texts)
        kept = [tool for tool, each in described if not each or each.name not in loaded]
        return kept + [tool for name, _ in sent for tool, each in described if each and each.name == name]

    def _index(self, tools: tuple[Described, ...]) -> tuple[_Replay[object], set[str]]:
        listed = [{"name": t.name, "description": t.description, "parameters": t.schema()} for t in tools]
        router = Router.from_tools(listed, **self._options)
        return _Replay(router, self._select), {skill.id for skill in router.skills}

    def _select(self, chat: Conversation, text: str, history: list[Message]) -> object:
        return chat.select_tools(text, self._k, history=history)


def _user_texts(turns: Mapping[Any, str]) -> list[str]:
    return list(filter(None, map(user_text, turns.values())))
