"""Us and the peers, in the form that `evaluate` takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import peers
from fitting import HELD_OUT, Keeping, fold_of
from remembered import Remembered, Search, remembered_search

from skill_router import Encoder, Router, Skill
from skill_router.evaluation import Suite
from skill_router.evaluation.runner import Routes
from skill_router.index.loading import FITTED
from skill_router.index.work import FITS
from skill_router.system.storage import digest
from skill_router.text.user_text import Message, user_turns
from skill_router.values.decision import Decision, Selected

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


def held_out(suite: Suite, paths: Sequence[Path], model: str = "default") -> Router:
    """With a fit that never saw the suite's people or its skills."""
    return Router.from_paths(paths, model=held_out_encoder(suite.name, model))


def held_out_encoder(suite: str, model: str = "default") -> Encoder:
    return _fitted(model, HELD_OUT / model / fold_of(suite))


def shipped(suite: Suite, paths: Sequence[Path], model: str = "default") -> Router:
    return Router.from_paths(
        paths, model=_fitted(model, FITS / model) if model in FITTED else Remembered(model)
    )


@cache
def _fitted(model: str, folder: Path) -> Encoder:
    return Keeping(FITTED[model](folder))


def peer(suite: Suite, paths: Sequence[Path], name: str, turns: int = 0) -> Peer:
    skills, content = _skills(tuple(paths))

    def build() -> Search:
        encoder = Remembered(peers.MODEL)
        encoder.encode([case.query for case in suite.cases], query=True)  # in batches, which is far quicker
        return peers.PEERS[name](skills, encoder)

    key = digest(name, content, Path(peers.__file__).read_text(encoding="utf-8"), *map(version, PACKAGES))
    return Peer(remembered_search(key, build), CUTS.get(name, COSINE_CUT), turns)


@cache
def _skills(paths: tuple[Path, ...]) -> tuple[list[Skill], str]:
    skills = peers.skills_at(paths)
    texts = ((s.id, s.name, s.description, s.body or "", *s.examples, *s.tags) for s in skills)
    return skills, digest(*(digest(*parts) for parts in texts))


CONTENDERS: dict[str, MakeRouter] = {peers.US: held_out} | {
    name: partial(peer, name=name) for name in peers.PEERS
}
