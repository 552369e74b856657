"""Which tools a model is shown, from one request to the next.

Providers cache an exact prefix of the request, and the tools come first in it. So tools keep their order, new
ones go last, and the least recently needed are evicted in one batch when the ceiling is reached.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass

from skill_router.values.decision import Ranked
from skill_router.values.errors import RouterError

MAX_TOOLS = 40
PROVIDER_LIMIT = 128  # OpenAI refuses a request with more tools
MIN_CONFIDENCE = 0.05  # to add a tool. Not tuned: above what small talk gets, and far below a pointer


@dataclass(frozen=True, slots=True)
class Exposure:
    shown: tuple[str, ...] = ()  # in the order of the request
    recent: tuple[str, ...] = ()  # the same tools, the most recently needed first

    def plus(self, needed: Iterable[str], capacity: int) -> "Exposure":
        """With the tools that are needed now, the most important first. Eviction frees half the capacity."""
        needed = _unique(needed)[:capacity]
        shown = _unique([*self.shown, *needed])
        after = Exposure(shown, _unique([*needed, *self.recent, *reversed(shown)]))
        if len(shown) <= capacity:
            return after
        return after.among(after.recent[: max(capacity // 2, len(needed))])

    def among(self, ids: Container[str]) -> "Exposure":
        return Exposure(
            tuple(id for id in self.shown if id in ids), tuple(id for id in self.recent if id in ids)
        )


def capacity(max_tools: int, pinned: int, k: int) -> int:
    """How many tools fit beside the pinned ones. If those fill the ceiling, a turn still gets its `k`."""
    if max_tools < 1:
        raise RouterError(f"max_tools is {max_tools}: it must be 1 or more")
    left = min(max_tools, PROVIDER_LIMIT) - pinned
    return left if left > 0 else max(min(k, PROVIDER_LIMIT - pinned), 0)


def worth_showing(found: Sequence[Ranked], shown: Collection[str]) -> list[str]:
    """Any new tool invalidates the provider's cache, so a message such as "thanks" adds none."""
    if not shown or any(each.confidence >= MIN_CONFIDENCE and each.id not in shown for each in found):
        return [each.id for each in found]
    return [each.id for each in found if each.confidence >= MIN_CONFIDENCE]


def _unique(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))
