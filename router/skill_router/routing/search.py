"""The best few for a message, however unlikely: a missing tool costs more than a spare one."""

from collections.abc import Collection, Iterator, Sequence

from skill_router.library.library import Library
from skill_router.routing.meaning import Match, Meaning
from skill_router.routing.mentions import mentions
from skill_router.routing.picks import barrier
from skill_router.routing.triggers import Situation
from skill_router.values.decision import Ranked
from skill_router.values.errors import RouterError

SEARCH_LENGTH = 5
WORTH_THE_CACHE = 0.05  # not tuned: above what small talk gets, and far below a pointer
NOWHERE = Situation([], None, None)


def search(
    library: Library, meaning: Meaning | None, text: str, matches: Sequence[Match], k: int
) -> tuple[Ranked, ...]:
    if k < 0:
        raise RouterError(f"k is {k}: it must be 0 or more")
    found: dict[str, Ranked] = {}
    ranked = _best_first(library, meaning, text, matches)
    while len(found) < k and (each := next(ranked, None)):
        found.setdefault(each.id, each)
    return tuple(found.values())


def worth_adding(found: Sequence[Ranked], exposed: Collection[str]) -> list[str]:
    """Any new tool voids the provider's prompt cache, so a "thanks" adds none."""
    new = [each for each in found if each.id not in exposed]
    is_worth = not exposed or any(each.confidence >= WORTH_THE_CACHE for each in new)
    return [each.id for each in new] if is_worth else []


def _best_first(
    library: Library, meaning: Meaning | None, text: str, matches: Sequence[Match]
) -> Iterator[Ranked]:
    mentioned = map(library.find, mentions(text, library))
    yield from (Ranked(skill.id, 1.0) for skill in mentioned if skill and skill.active)
    yield from (Ranked(match.id, match.confidence) for match in matches if not match.barred)
    if meaning:
        yield from (Ranked(id, 0.0) for id in meaning.order(text) if not barrier(library.skills[id], NOWHERE))
