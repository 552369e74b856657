"""A labelled message, and how a row of a file becomes one."""

import re
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from skill_router.library.files import Unusable
from skill_router.library.yaml_text import read_yaml
from skill_router.text.user_text import MAX_MESSAGE_CHARACTERS, Message, user_turns
from skill_router.values.errors import RouterError
from skill_router.values.unicode import without_surrogates

KEYS = ("query", "relevant", "forbidden", "history", "group", "should_trigger")
RECORDED_KEYS = ("offer", "steps", "host", "had", "loaded", "unlisted")  # what a transcript recorded
SESSION_KEYS = ("session", "acceptable", *RECORDED_KEYS)  # not checked for misspellings

_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True, slots=True)
class Case:
    query: str
    relevant: Sequence[str] | None = None  # empty: nothing should be selected; None: unknown
    forbidden: Sequence[str] = ()
    history: Sequence[Message] = ()
    group: str = ""
    source: str = ""  # file:line
    off_topic: bool = False  # another suite's case, used as a negative
    session: str = ""  # prompts that share one are replayed in order
    acceptable: Sequence[str] = ()  # in a session: skills that are not needed, but are not errors either

    # What a transcript recorded around the prompt.
    recorded: bool = False  # its session is routed one prompt at a time, without history
    offer: str = ""  # the end of the agent's previous message
    steps: Sequence[Mapping[str, str]] = ()  # what the agent did afterwards, such as {"edit": "app.py"}
    host: str = ""  # set where `had` and `loaded` are known
    had: Sequence[str] = ()  # skills loaded earlier in the session
    loaded: Sequence[str] = ()  # skills that the agent loaded in this turn
    unlisted: Sequence[str] = ()  # relevant skills that the host did not show to its model

    def excerpt(self, length: int) -> str:
        return self.query if len(self.query) <= length else f"{self.query[:length]}..."


def labelled_case(row: Any, source: str, id_of: Callable[[str], str], owner: Callable[[], str]) -> Case:
    """`id_of` resolves a skill's name, and `owner` gives the skill that `should_trigger` refers to."""
    values = _values(row)
    relevant, forbidden = (_names(values, key) for key in ("relevant", "forbidden"))
    if "should_trigger" in values:
        if (triggers := _BOOLEANS.get(str(values["should_trigger"]).strip().lower())) is None:
            raise _type_error(values, "should_trigger", "true or false")
        if triggers:
            relevant = [owner(), *(relevant or ())]
        else:
            forbidden = [owner(), *(forbidden or ())]
    if relevant is None and not forbidden:
        raise Unusable(
            "the case has no label", "under relevant, write a skill's id, or none if no skill fits"
        )
    relevant_ids, forbidden_ids = (
        tuple(dict.fromkeys(map(id_of, names or ()))) for names in (relevant, forbidden)
    )
    if both := set(relevant_ids) & set(forbidden_ids):
        raise Unusable(f"{min(both)!r} is both relevant and forbidden", "keep one")
    case = _case(values, source, None if relevant is None else relevant_ids, forbidden_ids)
    if not (session := _text(values, "session")):
        return case
    acceptable = tuple(dict.fromkeys(map(id_of, _names(values, "acceptable") or ())))
    if both := set(acceptable) & set(forbidden_ids):
        raise Unusable(f"{min(both)!r} is both acceptable and forbidden", "keep one")
    return _with_transcript_fields(replace(case, session=session, acceptable=acceptable), values, id_of)


def _with_transcript_fields(case: Case, values: dict[str, Any], id_of: Callable[[str], str]) -> Case:
    def id_or_name(name: str) -> str:
        try:
            return id_of(name)
        except RouterError:  # an agent may have loaded a skill that has since been removed
            return name

    had, loaded, unlisted = (
        tuple(map(id_or_name, _names(values, key) or ())) for key in ("had", "loaded", "unlisted")
    )
    steps = _parsed_cell(values.get("steps", []))
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise _type_error(values, "steps", 'a list such as [{"edit": "app.py"}, {"shell": "make"}]')
    return replace(
        case,
        recorded=not values.keys().isdisjoint(RECORDED_KEYS),
        offer=_text(values, "offer"),
        steps=tuple({kind: _text(step, kind) for kind in step} for step in steps),
        host=_text(values, "host"),
        had=had,
        loaded=loaded,
        unlisted=unlisted,
    )


def no_skill_case(row: Any, source: str) -> Case:
    values = _values(row)
    if _names(values, "relevant") or _BOOLEANS.get(str(values.get("should_trigger")).strip().lower()):
        raise Unusable("a no-skill case wants a skill", "move it to a suite")
    return _case(values, source, (), ())


def _case(
    values: dict[str, Any], source: str, relevant: Sequence[str] | None, forbidden_ids: Sequence[str]
) -> Case:
    if "query" not in values:
        raise Unusable("the case has no query", "add the user's message")
    if len(query := _text(values, "query")) > MAX_MESSAGE_CHARACTERS:
        raise Unusable(f"the query is over {MAX_MESSAGE_CHARACTERS:,} characters", "shorten it")
    return Case(query, relevant, forbidden_ids, _history(values), _text(values, "group"), source)


def _values(row: Any) -> dict[str, Any]:
    """The known keys that have a value. Others are the user's notes, unless they look like misspellings."""
    if not isinstance(row, dict):
        raise Unusable(f"{reprlib.repr(row)} is not a case", "give it the keys query and relevant")
    values = {}
    for written, value in row.items():
        key = re.sub("[ -]", "_", written.strip().lower())
        if key in values:
            raise Unusable(f"the key {key!r} is repeated", "keep one")
        if key not in KEYS and (meant := get_close_matches(key[:100], KEYS, cutoff=0.8)):
            raise Unusable(f"the key {written!r} is unknown", f"use {meant[0]}")
        filled = value is not None and (not isinstance(value, str) or value.strip())
        if filled and key in (*KEYS, *SESSION_KEYS):
            values[key] = value
    return values


def _text(values: dict[str, Any], key: str) -> str:
    if isinstance(value := values.get(key, ""), bool | list | dict):
        raise _type_error(values, key, "text")
    return without_surrogates(str(value)).strip()


def _parsed_cell(value: Any) -> Any:
    """A cell may hold a list, as JSON or pandas writes it."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        return read_yaml(without_surrogates(value))
    return value


def _names(values: dict[str, Any], key: str) -> list[str] | None:
    if (names := _parsed_cell(values.get(key))) is None:
        return None
    if isinstance(names, str):
        if names.strip().lower() == "none":
            return []
        names = [name for name in re.split("[,;|\n]", names) if name.strip()] or None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise _type_error(values, key, "a list of skill ids, or none")
    return [name.strip() for name in names]


def _history(values: dict[str, Any]) -> Sequence[Message]:
    history = _parsed_cell(values.get("history", []))
    try:
        if isinstance(history, list) and all(turn.get("role") for turn in history):
            list(user_turns(history))  # fail here, where the line number is known
            return tuple(history)
    except (TypeError, AttributeError, RouterError):
        pass
    raise _type_error(values, "history", 'a list such as [{"role": "user", "content": "hello"}]')


def _type_error(values: dict[str, Any], key: str, expected: str) -> Unusable:
    return Unusable(f"{key} is {reprlib.repr(values[key])}", f"write {expected}")
