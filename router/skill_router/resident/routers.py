"""The routers that stay loaded: one for each set of folders and settings, kept up to date with its files."""

import gc
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace

from skill_router.api.router import Router
from skill_router.configuration.config import Config
from skill_router.configuration.locations import Locations
from skill_router.hook import background
from skill_router.hook.skills import MAX_INDEXED_AT_ONCE, ready_router
from skill_router.hook.state import NotReady

# Checking a skill's files takes about 30 µs, so a small library adds at most 10 ms to a prompt, and
# watching a large one takes under 3% of a core.
SMALL_LIBRARY = 300
LEAST_LAG_SECONDS, LAG_SECONDS_PER_SKILL = 5.0, 0.0025
WATCHED_FOR_SECONDS = 600  # after its last prompt
RELOAD_WAIT_SECONDS = 2.0

# A skill takes about 12 KiB, so these hold five projects that share a library of 2,000.
MAX_ROUTERS, MAX_SKILLS, MIN_ROUTERS = 16, 11_000, 2


def _key_of(locations: Locations) -> tuple[Locations, Config]:
    """All that a router is built from, apart from the contents of files, which it checks for itself."""
    return replace(locations, read_config=Config), locations.read_config()


class _Slot:
    """One router. It is loaded and reloaded on its own thread, so that it delays no other's prompts."""

    def __init__(self, locations: Locations, most_indexed: int) -> None:
        self.key = _key_of(locations)
        self.used = self._checked = time.monotonic()  # the latter is when the last check of its files began
        self.size = self.project_size = 0  # in skills
        self.has_failed = False
        self._thread = ThreadPoolExecutor(1)
        self._check: Future[None] | None = None
        self._is_overdue = False  # whether a prompt has already timed out on that check
        self.router = self._thread.submit(self._load, locations, most_indexed)

    def refresh(self) -> None:
        """Before a prompt. A lesson applies from the next prompt, however large the library."""
        router = self.router.result()
        is_due = time.monotonic() - self._checked >= self._allowed_lag or router.have_lessons_changed()
        if is_due and not (self._is_overdue and self._is_busy):
            self._is_overdue = bool(wait([self._start_check()], RELOAD_WAIT_SECONDS).not_done)

    def watch(self) -> None:
        """Check a large library between prompts, so that no prompt has to wait for it."""
        now = time.monotonic()
        is_in_use = now - self.used < WATCHED_FOR_SECONDS and not self.has_failed
        if is_in_use and 0 < self._allowed_lag / 2 < now - self._checked and not self._is_busy:
            self._start_check()

    @property
    def _allowed_lag(self) -> float:
        """How long an edit may go unseen."""
        return 0 if self.size <= SMALL_LIBRARY else max(LEAST_LAG_SECONDS, self.size * LAG_SECONDS_PER_SKILL)

    @property
    def _is_busy(self) -> bool:
        return bool(self._check and not self._check.done())

    def _start_check(self) -> Future[None]:
        self._check = check = self._thread.submit(self._reload)
        self._is_overdue = False
        return check

    def _load(self, locations: Locations, most_indexed: int) -> Router:
        try:
            if background.is_running(locations):  # loading the model only to find no index takes seconds
                raise NotReady("its skills are being indexed")
            router = ready_router(locations, most_indexed)
        except Exception:
            self.has_failed = True
            raise
        background.attempt_for(locations).clear()
        self._measure(router)
        return router

    def _reload(self) -> None:
        began, router = time.monotonic(), self.router.result()
        before = id(router.snapshot)
        try:
            router.reload_if_changed()
            self._checked = began
        except Exception:  # the next prompt loads it afresh, and reports the cause
            self.has_failed = True
        if id(router.snapshot) != before:
            self._measure(router)
            gc.collect()  # the old index is large, and held by a reference cycle

    def _measure(self, router: Router) -> None:
        skills = router.snapshot.library.skills.values()
        self.size, self.project_size = len(skills), sum(skill.scope == "project" for skill in skills)


class Routers:
    """Threads can share it."""

    def __init__(self, most_indexed: int = MAX_INDEXED_AT_ONCE) -> None:
        self._most_indexed = most_indexed
        self._slots: list[_Slot] = []
        self._lock = threading.Lock()

    def get(self, locations: Locations, seconds: float | None = None) -> Router:
        """Raises NotReady, or TimeoutError after `seconds`, while loading goes on for the next prompt."""
        slot = self._slot_for(locations)
        if slot.router.done() and not slot.has_failed:
            slot.refresh()
            slot = self._slot_for(locations) if slot.has_failed else slot
        router = slot.router.result(seconds)
        self._drop_surplus()
        return router

    def watch(self) -> None:
        for slot in self._slots:
            slot.watch()

    def _slot_for(self, locations: Locations) -> _Slot:
        key = _key_of(locations)
        with self._lock:
            slots = [slot for slot in self._slots if not slot.has_failed]
            if not (slot := next((each for each in slots if each.key == key), None)):
                slots.append(slot := _Slot(locations, self._most_indexed))
            slot.used, self._slots = time.monotonic(), slots
            return slot

    def _drop_surplus(self) -> None:
        with self._lock:
            kept = sorted(self._slots, key=lambda slot: -slot.used)[:MAX_ROUTERS]
            # The largest project's own skills are not counted, so that it cannot push the others out.
            while len(kept) > MIN_ROUTERS and (
                sum(slot.size for slot in kept) - max(slot.project_size for slot in kept) > MAX_SKILLS
            ):
                kept.pop()
            has_dropped, self._slots = len(kept) < len(self._slots), kept
        if has_dropped:
            threading.Thread(target=gc.collect, daemon=True).start()
