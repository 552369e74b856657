"""Fetching the model and indexing, in a process that outlives the hook. Each project has its own."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from skill_router.configuration.locations import Locations
from skill_router.hook.skills import locations_for, prepare
from skill_router.hook.state import Note, NoteContent, cause_of
from skill_router.hosts.known import HOSTS
from skill_router.system import processes
from skill_router.system.storage import cache_folder, digest, writing_alone

RETRY_AFTER_SECONDS = 600
PROBE_SECONDS = 2  # `is_running` holds a run's lock for a moment
QUEUE_SECONDS = 86_400


def attempt_for(locations: Locations) -> Note:
    """It exists until a run succeeds, so a run that was killed delays the next too. Its text is the error."""
    config = locations.read_config()
    paths = [root.path for root in (*locations.roots, *config.roots)] + [file.path for file in config.lessons]
    return Note(f"indexing-{digest(config.model or '', *map(str, paths))}")


def attempts() -> list[NoteContent]:
    """The runs that have failed or not finished."""
    return list(filter(None, (note.read() for note in _all_notes())))


def clear_attempts() -> None:
    for note in _all_notes():
        note.clear()


def is_running(locations: Locations) -> bool:
    if (note := attempt_for(locations)).read():
        try:
            with writing_alone(note.path, 0, trusted=True):
                return False
        except OSError as error:
            return isinstance(error, TimeoutError)
    return False


def start(host: str, cwd: Path, locations: Locations, on_success: Callable[[], object]) -> None:
    note = attempt_for(locations)
    if (last := note.read()) and abs(time.time() - last.time) < RETRY_AFTER_SECONDS:
        return
    if note.write():  # where nothing can be written, the index could not be either
        indexer = processes.start(__name__, host, str(cwd), note.path.stem)

        def wait() -> None:  # also so that it does not linger as a zombie
            if indexer.wait() == 0 and not note.read():
                with suppress(Exception):  # the next prompt meets the error again, and reports it
                    on_success()

        threading.Thread(target=wait, daemon=True).start()


def _all_notes() -> list[Note]:
    return [Note(path.stem) for path in sorted(cache_folder("hook").glob("indexing*.txt"))]


def _work(host: str, cwd: Path, note: Note) -> None:
    if sys.platform != "win32":
        os.nice(10)
    with suppress(TimeoutError), writing_alone(note.path, PROBE_SECONDS, trusted=True):
        try:
            # The model and the user's own skills are prepared by one run, while those of other projects wait.
            with writing_alone(Note("shared-index").path, QUEUE_SECONDS, trusted=True):
                prepare(locations_for(HOSTS[host], Path.home()))
            prepare(locations_for(HOSTS[host], cwd))
            note.clear()
        except Exception as error:
            note.write(cause_of(error))


if __name__ == "__main__":
    _work(sys.argv[1], Path(sys.argv[2]), Note(sys.argv[3]))
