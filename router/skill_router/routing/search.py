"""The best `k` for a message, with no threshold, because a missing tool costs more than an unused one."""

import re
from collections.abc import Callable, Iterator, Sequence

from skill_router.library.library import Library
from skill_router.routing.keywords import SEARCHED_CHARACTERS
from skill_router.routing.meaning import Match, Meaning
from skill_router.routing.mentions import mentions
from skill_router.routing.picks import restriction
from skill_router.text.user_text import ends
from skill_router.values.decision import Ranked
from skill_router.values.errors import check_not_negative
from skill_router.values.skill import Skill

SEARCH_LENGTH = 5

_NAME = re.compile(r"[A-Za-z0-9_]+(?:[-.:][A-Za-z0-9_]+)*")
_ORDINARY_WORD = re.compile(r"[A-Za-z][a-z]*|[A-Z]+")
_CALLED_A_TOOL = re.compile(r"\(|\s+(?:tool|function)\b", re.IGNORECASE)


def search(
    library: Library,
    meaning: Meaning | None,
    text: str,
    matches: Sequence[Match],
    k: int,
    is_refused: Callable[[Skill], bool],
) -> tuple[Ranked, ...]:
    check_not_negative("k", k)
    found: dict[str, Ranked] = {}
    ranked = _best_first(library, meaning, text, matches)
    while len(found) < k and (each := next(ranked, None)):
        if not is_refused(library.skills[each.id]):
            found.setdefault(each.id, each)
    return tuple(found.values())


def _best_first(
    library: Library, meaning: Meaning | None, text: str, matches: Sequence[Match]
) -> Iterator[Ranked]:
    mentioned = map(library.find, mentions(text, library))
    yield from (Ranked(skill.id, 1.0) for skill in mentioned if skill and skill.active)
    named = [tool.id for tool in _named_tools(text, library) if not restriction(tool)]
    places = {match.id: place for place, match in enumerate(matches)}  # a pasted list may name over `k`
    yield from (Ranked(id, 1.0) for id in sorted(named, key=lambda id: places.get(id, len(places))))
    yield from (Ranked(match.id, match.confidence) for match in matches if not match.barred)
    if meaning:
        yield from (Ranked(id, 0.0) for id in meaning.order(text) if not restriction(library.skills[id]))


def _named_tools(text: str, library: Library) -> Iterator[Skill]:
    """The tools whose exact names are in the text.

    A name that is also an ordinary word, such as `search`, must be quoted, be called a tool, or stand alone.
    """
    text = ends(text, SEARCHED_CHARACTERS)
    for match in _NAME.finditer(text):
        name = match[0]
        if _ORDINARY_WORD.fullmatch(name) and name != text and not _is_used_as_name(text, match):
            continue
        for skill in map(library.find, library.candidates(name) or [name]):
            if skill and library.definition(skill) is not None:
                yield skill


def _is_used_as_name(text: str, word: re.Match[str]) -> bool:
    before, after = text[max(word.start() - 1, 0) : word.start()], text[word.end() : word.end() + 20]
    return bool((before and before in "`\"'“‘" and after[:1] in "`\"'”’") or _CALLED_A_TOOL.match(after))
