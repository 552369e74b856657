"""A router on the skills that a host sees, and on those that the config adds."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from skill_router.api.router import Router
from skill_router.configuration.config import Config, discover_config
from skill_router.configuration.locations import Locations
from skill_router.hosts.host import Host
from skill_router.hosts.state import NotReady
from skill_router.index.encoders import load_encoder
from skill_router.index.store import Progress, is_unsaved
from skill_router.library.scan import Scan
from skill_router.values.errors import RouterError

MAX_INDEXED_AT_ONCE = 8  # skills; a prompt can wait for a few that were just edited


@dataclass(frozen=True, slots=True)
class HostLocations(Locations):
    off_by_path: frozenset[str] = frozenset()

    def read(self, previous: Scan | None = None) -> tuple[Config, Scan]:
        config, found = Locations.read(self, previous)
        if not self.off_by_path:
            return config, found
        # Before ids are given out, so that a namesake which is still on takes the place.
        kept = (
            entry
            for entry in found.entries
            if self.off_by_path.isdisjoint((entry.source.real_path, os.path.dirname(entry.source.real_path)))
        )
        return config, replace(found, entries=tuple(kept))


def locations_for(host: Host, cwd: Path) -> Locations:
    survey, own = host.survey(cwd), discover_config(cwd)
    config = replace(
        own,
        overrides=(*own.overrides, *survey.off_by_name),
        diagnostics=(*own.diagnostics, *survey.diagnostics),
    )
    # Projects without skills then share one cache entry, and do not push the others out.
    roots = [root for root in survey.roots if os.path.lexists(root.path)]
    return HostLocations(roots, lambda: config, off_by_path=frozenset(survey.off_by_path))


def prepare(locations: Locations, progress: Progress | None = None) -> Router:
    """Fetch the model and save the index, however long it takes."""
    router = Router(locations, progress=progress)
    if note := next(filter(is_unsaved, router.diagnostics), None):
        raise RouterError(f"{note.file}: {note.cause}: {note.fix}")
    return router


def ready_router(locations: Locations, most_indexed: int = MAX_INDEXED_AT_ONCE) -> Router:
    """One that needs no download and little indexing. Its later reloads may index any number of skills."""
    is_loading = True

    def refuse_many(done: int, total: int) -> None:
        if total > most_indexed and is_loading:
            raise NotReady(f"{total:,} skills are not indexed yet")

    try:
        encoder = load_encoder(locations.read_config().model, download=False)
    except RouterError as error:
        raise NotReady(str(error)) from error
    router = Router(locations, model=encoder, progress=refuse_many)
    is_loading = False
    return router
