"""Fetching the model and indexing, in a process that outlives the hook."""

import os
import sys
import threading
import time
from pathlib import Path

from skill_router.hook.skills import locations_for, prepare
from skill_router.hook.state import Note, cause_of
from skill_router.hosts.known import HOSTS
from skill_router.system import processes
from skill_router.system.locks import try_file_lock

RETRY_AFTER_SECONDS = 600


def attempt() -> Note:
    """There until a run succeeds, so that one which was killed holds off the next too. Its text says why."""
    return Note("indexing")


def start(host: str, cwd: Path) -> None:
    if (last := attempt().read()) and abs(time.time() - last.time) < RETRY_AFTER_SECONDS:
        return
    if attempt().write():  # where nothing can be written, the index could not be either
        indexer = processes.start(__name__, host, str(cwd))
        threading.Thread(target=indexer.wait, daemon=True).start()  # or it would linger as a zombie


def _work(host: str, cwd: Path) -> None:
    if sys.platform != "win32":
        os.nice(10)
    try:
        if try_file_lock(attempt().path.with_suffix(".lock")) is not None:
            prepare(locations_for(HOSTS[host], cwd))
            attempt().clear()
    except Exception as error:
        attempt().write(cause_of(error))


if __name__ == "__main__":
    _work(sys.argv[1], Path(sys.argv[2]))
