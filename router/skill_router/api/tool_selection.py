"""The steps of `Conversation.select_tools`. The framework integrations share some of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from skill_router.library.tool_lists import Definition, field
from skill_router.prompts.calls import calls_in
from skill_router.prompts.catalog import is_offered
from skill_router.prompts.definitions import request_name
from skill_router.prompts.messages import newest_turn
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.routing.snapshot import Snapshot
from skill_router.text.shapes import role_of
from skill_router.text.user_text import Message, user_text
from skill_router.values.decision import Decision, Level, Ranked
from skill_router.values.reasons import Reason, WhyNot


@dataclass(frozen=True, slots=True)
class ToolState:
    """The state that `select_tools` and `search_tools` share."""

    recent: Sequence[str] = ()  # the tools shown, the most recently needed first
    found: Sequence[str] = ()  # what `search_tools` has found since the last request
    only: Sequence[str] | None = None  # the last request's `only`, which also limits `search_tools`
    capacity: int = SEARCH_LENGTH
    served: Sequence[str] = ()  # the skills whose declared tools have been added


def search_for_model(snapshot: Snapshot, query: str, capacity: int) -> tuple[Ranked, ...]:
    """What `search_tools` finds. The query is the model's, so an `@mention` in it unlocks nothing."""
    found = snapshot.search(query, (), min(SEARCH_LENGTH, capacity)) if query else ()
    return tuple(each for each in found if is_offered(snapshot.library.skills[each.id]))


def active_tools(snapshot: Snapshot) -> dict[str, Definition]:
    library = snapshot.library
    listed = ((skill, library.definition(skill)) for skill in library.skills.values())
    return {skill.id: definition for skill, definition in listed if definition and skill.active}


def forced_names(tool_choice: Any) -> Iterator[str]:
    """The tools that a `tool_choice` names, in the shape of any API."""
    if isinstance(tool_choice, str):
        yield tool_choice
    elif isinstance(tool_choice, list | tuple):
        for each in tool_choice:
            yield from forced_names(each)
    elif tool_choice is not None:
        keys = ("name", "function", "custom", "tool", "tools", "allowed_tools", "function_tools")
        gemini = ("function_calling_config", "functionCallingConfig")
        yield from forced_names(
            field(tool_choice, *keys, *gemini, "allowed_function_names", "allowedFunctionNames")
        )


def ids_for_names(names: Iterable[str], tools: Mapping[str, Definition]) -> list[str]:
    """The ids of the tools that have these names in a request. Unknown names are skipped."""
    ids = {request_name(id): id for id in tools} | {id: id for id in tools}
    for id, tool in tools.items():
        if tool.namespace:
            ids[f"{field(tool.namespace, 'name')}.{tool.name}"] = id
    return [ids[name] for name in names if name in ids]


def tools_in_use(history: Sequence[Message]) -> list[str]:
    """The names that the model has called since the user last typed, the newest first."""
    turn, text = newest_turn(history)
    steps = history[turn:] if text else history
    return [call.qualified_name for message in reversed(steps) for call in calls_in(message)]


def history_before_message(message: str, history: Sequence[Message]) -> Sequence[Message]:
    """The history without the message and the steps after it, which it already holds in a tool loop."""
    turn, text = newest_turn(history)
    if text and text == user_text(message) and (role_of(history[-1]) != "assistant" or calls_in(history[-1])):
        return history[:turn]
    return history


def wanted_in_full(decision: Decision, sent: Mapping[str, Level]) -> list[str]:
    """The skills selected in full, and those wanted again, whose tools may have been evicted since."""
    again = [each.id for each in decision.dropped if each.reason == str(Reason(WhyNot.IN_CONTEXT))]
    return [id for id in (*(each.id for each in decision.selected), *again) if sent.get(id) == "full"]


def declared_tools(snapshot: Snapshot, skills: Iterable[str]) -> list[str]:
    """The names of the tools that these skills declare. A listed tool, which declares itself, is left out."""
    library = snapshot.library
    known = (skill for skill in map(library.skills.get, skills) if skill and skill.active)
    return [tool.name for skill in known if not library.definition(skill) for tool in skill.tools]
