"""Us and the peers, in the form that `evaluate` takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import peers
from remembered import Remembered, Search, remembered_search

from skill_router import Router
from skill_router.configuration.locations import Locations
from skill_router.evaluation import Suite
from skill_router.evaluation.runner import Routes
from skill_router.routing.ranker import Ranker
from skill_router.system.storage import digest
from skill_router.text.user_text import Message, user_turns
from skill_router.values.decision import Decision, Selected

HELD_OUT = Path(__file__).resolve().parents[1] / "models" / "held-out"
PACKAGES = ("semantic-router", "ratel-ai", "bm25s", "sentence-transformers")
PICKS = 3
COSINE_CUT = 0.35
# For scores that are no cosines: the lowest cut that is as quiet off topic as the plain baseline.
CUTS = {"BM25 alone": 9.75, "semantic-router, hybrid": 0.51, "ratel-ai, BM25": 19.6}
CUTS["ratel-ai, hybrid"] = 0  # fused ranks do not tell whether anything fits, so no cut is that quiet

MakeRouter = Callable[[Suite, Sequence[Path]], Routes]


@dataclass(frozen=True)
class Peer:
    """Sends the best few skills that score above a cut, in full."""

    search: Search
    cut: float
    turns: int  # earlier user turns to join to the message, as no peer reads a history

    def route(self, message: str, *, history: Sequence[Message]) -> Decision:
        earlier = list(user_turns(history))[: self.turns]
        ranking = tuple(self.search("\n".join([*reversed(earlier), message])))
        picks = (hit for hit in ranking[:PICKS] if hit.confidence > self.cut)
        selected = tuple(Selected(hit.id, "full", hit.confidence, (), 0) for hit in picks)
        return Decision(selected, (), ranking, "", 0, ())


def held_out(suite: Suite, paths: Sequence[Path], model: str | None = None) -> Router:
    """With weights that never saw the suite."""
    ranker = Ranker.load(HELD_OUT / f"{suite.name}.json")
    return Router(Locations.named(paths), ranker, model=model and Remembered(model))


def shipped(suite: Suite, paths: Sequence[Path], model: str | None = None) -> Router:
    return Router.from_paths(paths, model=model and Remembered(model))


def peer(suite: Suite, paths: Sequence[Path], name: str, turns: int = 0) -> Peer:
    skills, content = _skills(tuple(paths))

    def build() -> Search:
        encoder = Remembered(peers.MODEL)
        encoder.encode([case.query for case in suite.cases], query=True)  # in batches, which is far quicker
        return peers.PEERS[name](skills, encoder)

    key = digest(name, content, Path(peers.__file__).read_text(encoding="utf-8"), *map(version, PACKAGES))
    return Peer(remembered_search(key, build), CUTS.get(name, COSINE_CUT), turns)


@cache
def _skills(paths: tuple[Path, ...]) -> tuple[list, str]:
    skills = peers.skills_at(paths)
    texts = ((s.id, s.name, s.description, s.body, *s.examples, *s.tags) for s in skills)
    return skills, digest(*(digest(*parts) for parts in texts))


CONTENDERS: dict[str, MakeRouter] = {peers.US: held_out} | {
    name: partial(peer, name=name) for name in peers.PEERS
}
