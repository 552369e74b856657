"""Us and the peers, in the form that `evaluate` takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from fitting.folds import WORK, fold_of
from fitting.states import CachedGranite
from fitting.vectors import CachedEncoder

from measures import peers
from skill_router import Encoder, Router
from skill_router.evaluation import Suite, evaluate, read_suite
from skill_router.evaluation.metrics import Metrics
from skill_router.evaluation.runner import Routes
from skill_router.index.default_encoder import WEIGHTS, DefaultEncoder
from skill_router.text.user_text import Message, user_turns
from skill_router.values.decision import Decision, Selected

PICKS = 3
JOINED_TURNS = 2  # of a history, which no peer reads. It gave the plain baseline its best top-1
COSINE_THRESHOLD = 0.35
# Where scores are not cosines, the lowest threshold that is as quiet off topic as the plain baseline.
# Fused ranks do not tell whether anything fits, so ratel-ai has none.
THRESHOLDS = {"BM25": 9.75, "semantic-router": 0.51, "ratel-ai": 0}

MakeRouter = Callable[[Suite, Sequence[Path]], Routes]


@dataclass(frozen=True)
class Bench:
    """The benchmark's folder, and who is scored on it."""

    folder: Path
    with_peers: bool = False

    @property
    def contenders(self) -> dict[str, MakeRouter]:
        return {peers.US: held_out} | {name: partial(peer, name) for name in peers.PEERS if self.with_peers}

    @property
    def no_skill(self) -> list[Path]:
        return sorted(self.folder.glob("no-skill/*.jsonl"))

    def suite(self, name: str) -> Suite:
        return read_suite(self.folder / "suites" / name)

    def suites(self, kind: str) -> list[Suite]:
        """Each prompt of a session is routed alone."""
        found = (read_suite(skills.parent) for skills in sorted(self.folder.glob(f"{kind}/*/skills")))
        return [replace(s, cases=[replace(case, recorded=True) for case in s.cases]) for s in found]

    def scores(self, suites: Suite | Sequence[Suite], **options: Any) -> dict[str, Metrics]:
        contenders = self.contenders.items()
        return {name: evaluate(suites, make_router=make, **options).metrics for name, make in contenders}


@dataclass(frozen=True)
class Peer:
    """Sends the best few skills that score above a threshold, in full."""

    search: peers.Search
    threshold: float

    def route(self, message: str, *, history: Sequence[Message]) -> Decision:
        earlier = list(user_turns(history))[:JOINED_TURNS]
        ranking = tuple(self.search("\n".join([*reversed(earlier), message])))
        picks = (hit for hit in ranking[:PICKS] if hit.confidence > self.threshold)
        selected = tuple(Selected(hit.id, "full", hit.confidence, (), 0) for hit in picks)
        return Decision(selected, (), ranking, "", 0, ())


def held_out(suite: Suite, paths: Sequence[Path]) -> Router:
    """With a fit that never saw the suite's people."""
    return Router.from_paths(paths, model=held_out_encoder(suite.name))


def held_out_encoder(suite: str) -> Encoder:
    if not (weights := WORK / fold_of(suite)).is_dir():
        raise SystemExit(f"{weights} is missing: run python models/fit.py first")
    return default_encoder(weights)


@cache
def default_encoder(weights: Path = WEIGHTS) -> Encoder:
    return DefaultEncoder(_granite(), weights)


@cache
def other_encoder(model: str) -> Encoder:
    return CachedEncoder(model, WORK / "vectors")


def peer(name: str, suite: Suite, paths: Sequence[Path]) -> Peer:
    encoder = other_encoder(peers.MODEL)
    encoder.encode([case.query for case in suite.cases], query=True)  # in batches, which is far quicker
    return Peer(peers.PEERS[name](peers.skills_at(paths), encoder), THRESHOLDS.get(name, COSINE_THRESHOLD))


@cache
def _granite() -> CachedGranite:
    return CachedGranite(WORK / "states")
