"""The routers that stay loaded: one for each set of folders and settings, in step with its files."""

import gc
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from pathlib import Path

from skill_router.api.router import Router
from skill_router.configuration.config import Config
from skill_router.configuration.locations import Locations
from skill_router.hook import background
from skill_router.hook.skills import MAX_INDEXED_AT_ONCE, locations_for, ready_router
from skill_router.hook.state import NotReady
from skill_router.hosts.host import Host

# Looking at a skill's files takes about 30 µs, so a small library adds at most 10 ms to a prompt, and
# watching a large one takes under 3% of a core.
SMALL_LIBRARY = 300
LEAST_LAG_SECONDS, LAG_SECONDS_PER_SKILL = 5.0, 0.0025
WATCHED_FOR_SECONDS = 600  # after its last prompt
RELOAD_WAIT_SECONDS = 2.0

# A skill takes about 12 KiB, so these hold five projects that share a library of 2,000.
MAX_ROUTERS, MAX_SKILLS, MIN_ROUTERS = 16, 11_000, 2


@dataclass(eq=False)
class _Loaded:
    key: tuple[Locations, Config]
    router: Router
    looked: float  # when the last look at its files began
    used: float = field(default_factory=time.monotonic)
    has_failed: bool = False

    @property
    def size(self) -> int:
        return len(self.router._snapshot.library.skills)

    @property
    def allowed_lag(self) -> float:
        """How long an edit may go unseen."""
        return 0 if self.size <= SMALL_LIBRARY else max(LEAST_LAG_SECONDS, self.size * LAG_SECONDS_PER_SKILL)

    def is_due(self, now: float) -> bool:
        """A lesson holds from the next prompt, however large the library."""
        return now - self.looked >= self.allowed_lag or self.router._registry.have_lessons_changed()

    def look(self) -> None:
        began, before = time.monotonic(), id(self.router._snapshot)
        try:
            self.router._registry.reload_if_changed()
            self.looked = began
        except Exception:  # the next prompt loads it afresh, and reports the cause
            self.has_failed = True
        if id(self.router._snapshot) != before:
            gc.collect()  # the old index is held by a cycle, and large


class Routers:
    """For one thread. Files are looked at on another, so that a long reload holds up no prompt."""

    def __init__(self, most_indexed: int = MAX_INDEXED_AT_ONCE) -> None:
        self._most_indexed = most_indexed
        self._loaded: list[_Loaded] = []
        self._looker = ThreadPoolExecutor(1)
        self._last_look: Future[None] | None = None
        self._is_overdue = False  # whether a prompt has already waited for that look in vain

    def get(self, host: Host, cwd: Path) -> Router:
        # The host's settings and the config are read for every prompt. They decide which router serves.
        locations, now = locations_for(host, cwd), time.monotonic()
        key = replace(locations, read_config=Config), locations.read_config()
        loaded = next((each for each in self._loaded if each.key == key), None)
        if loaded and loaded.is_due(now) and not (self._is_overdue and self._is_busy):
            self._is_overdue = bool(wait([self._look_at(loaded)], RELOAD_WAIT_SECONDS).not_done)
        if not loaded or loaded.has_failed:
            try:
                loaded = _Loaded(key, ready_router(locations, self._most_indexed), now)
            except NotReady:
                background.start(host.name, cwd)
                raise
            self._keep(loaded)
        loaded.used = time.monotonic()
        return loaded.router

    def watch(self) -> None:
        """Look at a large library ahead of need, so that no prompt has to wait for it."""
        now = time.monotonic()
        for loaded in sorted(self._loaded, key=lambda each: each.looked):
            is_in_use = now - loaded.used < WATCHED_FOR_SECONDS and not loaded.has_failed
            if is_in_use and 0 < loaded.allowed_lag / 2 < now - loaded.looked and not self._is_busy:
                self._look_at(loaded)

    @property
    def _is_busy(self) -> bool:
        return bool(self._last_look and not self._last_look.done())

    def _look_at(self, loaded: _Loaded) -> Future[None]:
        self._last_look, self._is_overdue = self._looker.submit(loaded.look), False
        return self._last_look

    def _keep(self, new: _Loaded) -> None:
        kept = [each for each in self._loaded if not each.has_failed]
        kept = [new, *sorted(kept, key=lambda each: -each.used)][:MAX_ROUTERS]
        while len(kept) > MIN_ROUTERS and sum(each.size for each in kept) > MAX_SKILLS:
            kept.pop()
        has_dropped, self._loaded = len(kept) <= len(self._loaded), kept
        if has_dropped:
            self._looker.submit(gc.collect)
