"""The routers that an evaluation runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from skill_router.api.router import Router
from skill_router.configuration.locations import Locations
from skill_router.evaluation.suite import Suite, locations
from skill_router.index.store import Progress
from skill_router.routing.snapshot import Snapshot
from skill_router.values.decision import Sensitivity


@dataclass(frozen=True, slots=True)
class RouterFactory:
    """The default `make_router` of `evaluate`."""

    model: str | None = None
    sensitivity: Sensitivity | None = None
    progress: Progress | None = None  # of indexing
    on_load: Callable[[Suite, Router], None] = lambda suite, router: None

    def __call__(self, suite: Suite, paths: Sequence[Path]) -> Router:
        places = locations(paths, suite.config)
        router = Router(places, model=self.model, sensitivity=self.sensitivity, progress=self.progress)
        self.on_load(suite, router)
        return router

    def descriptions_only(self, snapshot: Snapshot) -> Router:
        """A router with the same settings that knows only what a host lists: names and descriptions."""
        config = replace(snapshot.config, roots=(), overrides=(), lessons=())
        router = Router(Locations([], lambda: config), model=self.model, progress=self.progress)
        router.register(
            *(
                replace(skill, body="", examples=(), tags=(), keywords=(), regexes=(), toolsets=(), files={})
                for skill in snapshot.library.skills.values()
            )
        )
        return router


@dataclass(frozen=True, slots=True)
class Setup:
    """How a suite was routed, so that a report can route it again with one thing changed."""

    suite: Suite
    snapshot: Snapshot
    factory: RouterFactory | None  # None if the caller made the router
    descriptions_only: bool
