"""What one message says about skills by name: "@pdf", "don't use the pdf skill", "no skills from now on"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from skill_router.library.library import Library
from skill_router.library.names import name_ends
from skill_router.routing import phrases
from skill_router.routing.keywords import SEARCHED_CHARACTERS
from skill_router.routing.mentions import mentions
from skill_router.text.prose import without_blocks_of_code
from skill_router.text.user_text import ends

MAX_CUES = 50
MAX_NAMES = 20  # in one list
CHARACTERS_BEFORE_CUE = 80

_IDENTIFIER = re.compile(r"\w_\w|[a-z][A-Z]")  # get_order, getOrder


class Duration(Enum):
    """How long a refusal holds."""

    MESSAGE = auto()  # "don't use @pdf yet"
    TASK = auto()  # "merge these without @pdf": also for follow-ups, but not for a new request
    CONVERSATION = auto()  # "stop using @pdf": until the user asks for it


@dataclass(frozen=True, slots=True)
class ParsedMessage:
    text: str  # without its refusals, since a name in one is no evidence for any skill
    mentions: tuple[str, ...]  # the names after "@", except those that it also refuses
    requested: frozenset[str]  # the ids that it mentions, or says to use
    refused: tuple[str, ...]  # ids
    refuses_all: bool
    allows_all: bool  # "you can use skills again"
    duration: Duration
    continues_task: bool  # by its wording: "now the same for the next one"


class _Refusal(NamedTuple):
    start: int
    end: int
    ids: list[str]  # empty when it refuses every skill


class _NameList(NamedTuple):
    ids: list[str]
    end: int
    is_marked: bool  # as skills, by "@" or the word "skill". A bare "docker" may mean the product.


def parse_message(message: str, library: Library) -> ParsedMessage:
    prose = without_blocks_of_code(ends(message, SEARCHED_CHARACTERS))
    refusals = list(_refusals(prose, library))
    rest = prose  # with each refusal blanked out, so that positions stay the same
    for start, end, _ in refusals:
        message = message.replace(prose[start:end], "", 1)
        rest = rest[:start] + " " * (end - start) + rest[end:]

    requested = _requested(rest, library)
    refused_at = {id: refusal.end for refusal in refusals for id in refusal.ids}
    refused = tuple(
        id for id, end in refused_at.items() if id not in requested or _refusal_wins(id, rest[end:], library)
    )
    refuses_all = any(not refusal.ids for refusal in refusals)
    mentioned = {name: library.find(name) for name in mentions(message, library)}
    return ParsedMessage(
        text=message.strip(),
        mentions=tuple(name for name, skill in mentioned.items() if not (skill and skill.id in refused)),
        requested=frozenset(requested.difference(refused)),
        refused=refused,
        refuses_all=refuses_all,
        allows_all=not refuses_all and bool(phrases.ALLOWS_ALL.search(rest)),
        duration=_duration(prose, rest, refusals),
        continues_task=bool(phrases.CONTINUES_TASK.search(rest)),
    )


def _refusals(text: str, library: Library) -> Iterator[_Refusal]:
    for cue in islice(phrases.CUE.finditer(text), MAX_CUES):
        before = text[max(cue.start() - CHARACTERS_BEFORE_CUE, 0) : cue.start()]
        if _is_reversed(cue, before):
            continue
        starts_clause = phrases.CLAUSE_START.search(before)
        names = _name_list(text, cue.end(), library)
        if cue["phrasal"] and not (names.ids and phrases.PARTICLE.match(text, names.end)):
            continue
        is_order = cue["order"] or cue["using"]
        is_whole_order = is_order and starts_clause and phrases.ORDER_END.match(text, names.end)
        if names.ids and (names.is_marked or is_whole_order):
            yield _Refusal(cue.start(), names.end, names.ids)
        elif (is_order or cue["without"] or starts_clause) and (
            every := phrases.ANY_SKILL.match(text, cue.end())
        ):
            yield _Refusal(cue.start(), every.end(), [])
    for match in islice(phrases.REFUSAL_AFTER_NAME.finditer(text), MAX_CUES):
        if ids := _ids(match["name"], library):
            yield _Refusal(*match.span(), ids)


def _is_reversed(cue: re.Match[str], before: str) -> bool:
    """Whether the words before a cue make it no refusal: "don't skip @pdf", "it fails without @pdf"."""
    before = phrases.POLITE_OPENING.sub(", ", before)
    if phrases.QUESTION_OR_CONDITION.search(before):
        return True
    if cue["dont"]:
        return bool(phrases.DENIES_SAYING.search(before))
    if cue["exception"] and phrases.EXCLUDING_CLAUSE.search(before):
        return True
    if (cue["exception"] or cue["without"] or cue["instead"]) and phrases.NEGATED_CLAUSE.search(before):
        return True
    return bool(phrases.NEGATED_VERB.search(before) or phrases.COMPLAINT.search(before))


def _requested(text: str, library: Library) -> set[str]:
    ids = {skill.id for skill in map(library.find, mentions(text, library)) if skill}
    for cue in islice(phrases.REQUEST.finditer(text), MAX_CUES):
        if (names := _name_list(text, cue.end(), library)).is_marked:
            ids.update(names.ids)
    return ids


def _refusal_wins(id: str, after: str, library: Library) -> bool:
    """Whether a refusal overrides a request in the same message: it is later, and covers all of the work."""
    return not phrases.FOR_ONE_PART.match(after) and id not in _requested(after, library)


def _duration(prose: str, rest: str, refusals: list[_Refusal]) -> Duration:
    if not refusals or any(phrases.NOT_YET.match(prose, refusal.end) for refusal in refusals):
        return Duration.MESSAGE
    if phrases.FOR_THIS_TASK.search(rest):
        return Duration.TASK
    has_lasting_cue = any(phrases.LASTING_CUE.match(prose, refusal.start) for refusal in refusals)
    is_lasting = has_lasting_cue or phrases.FROM_NOW_ON.search(rest) or phrases.NO_REQUEST.fullmatch(rest)
    return Duration.CONVERSATION if is_lasting else Duration.TASK


def _name_list(text: str, start: int, library: Library) -> _NameList:
    """The skills that are named from `start` on: "the pdf or slide decks skills"."""
    found = _NameList([], start, False)
    ids: list[str] = []
    is_marked, may_end = False, True
    for _ in range(MAX_NAMES):
        before = phrases.BEFORE_NAME.match(text, start)
        assert before  # all of it is optional
        names = ((_ids(text[before.end() : end], library), end) for end in name_ends(text, before.end()))
        named, end = next((name for name in names if name[0]), ([], 0))
        if not named or not (after := phrases.AFTER_NAME.match(text, end)):
            break
        ids += named
        is_tool = library.definition(library.skills[named[0]]) is not None
        is_identifier = is_tool and _IDENTIFIER.search(text, before.end(), end)
        is_marked |= bool(before["noun"] or before["sign"] or after["noun"] or is_identifier)
        if may_end:  # a comma alone may also start a request: "not @pdf, @docx"
            found = _NameList(list(ids), after.end(), is_marked)
        if not (separator := phrases.LIST_SEPARATOR.match(text, after.end())):
            break
        start, may_end = separator.end(), bool(separator["word"])
    return found


def _ids(name: str, library: Library) -> list[str]:
    for spelling in (name, name.replace(" ", "-")):
        if skill := library.find(spelling):
            return [skill.id]
        if candidates := library.candidates(spelling):
            return list(candidates)
    return []
