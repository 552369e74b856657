"""A router on the skills that a host sees, and on those that the config adds."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from skill_router.api.router import Router
from skill_router.configuration.config import Config, discover_config
from skill_router.configuration.locations import Locations
from skill_router.hook.state import NotReady
from skill_router.hosts.host import Host
from skill_router.hosts.namesakes import name_conflicts, with_unique_ids
from skill_router.hosts.switches import Switch, enabled_entries
from skill_router.index.loading import load_encoder
from skill_router.index.store import Progress, is_unsaved
from skill_router.library.library import Library
from skill_router.library.scan import Entry, Scan
from skill_router.values.errors import RouterError

MAX_INDEXED_AT_ONCE = 8  # skills; a prompt can wait for a few that were just edited

_LOADING_MODEL = threading.Lock()  # so that two projects that start at once share one copy


@dataclass(frozen=True, slots=True)
class _HostScan(Scan):
    whole: Scan  # before the host's rules, for the next scan to build on


@dataclass(frozen=True, slots=True)
class HostLocations(Locations):
    switches: tuple[Switch, ...] = ()
    loads_by: Callable[[Entry], str] | None = None

    def read(self, previous: Scan | None = None) -> tuple[Config, Scan]:
        config, found = Locations.read(self, previous.whole if isinstance(previous, _HostScan) else previous)
        notes = list(found.diagnostics)
        # Before ids are given out, so that a namesake which is still on takes the place.
        entries = enabled_entries(
            [entry for entry in found.entries if entry.record.values], self.switches, notes
        )
        if self.loads_by:
            notes += name_conflicts(entries, self.roots, self.loads_by)
        else:
            entries = list(with_unique_ids(entries, notes))
        return config, _HostScan(found.roots, tuple(entries), tuple(notes), found)


def locations_for(host: Host, cwd: Path) -> Locations:
    survey, own = host.survey(cwd), discover_config(cwd)
    # Files that do not exist are left out, so that projects without any share a router and a cache entry.
    lessons = tuple(file for file in own.lessons if not file.project or os.path.lexists(file.path))
    config = replace(own, lessons=lessons, diagnostics=(*own.diagnostics, *survey.diagnostics))
    roots = [root for root in survey.roots if os.path.lexists(root.path)]
    return HostLocations(roots, lambda: config, switches=tuple(survey.switches), loads_by=survey.loads_by)


def library_for(host: Host, cwd: Path) -> Library:
    """The host's skills, without a model or an index."""
    config, scan = locations_for(host, cwd).read()
    return Library(scan, overrides=config.overrides)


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
        with _LOADING_MODEL:
            encoder = load_encoder(locations.read_config().model, download=False)
    except RouterError as error:
        raise NotReady(str(error)) from error
    router = Router(locations, model=encoder, progress=refuse_many)
    is_loading = False
    return router
