"""Fetching the model and indexing, in a process that outlives the hook."""

import os
import sys
import time
from pathlib import Path

from skill_router.hosts.known import HOSTS
from skill_router.hosts.skills import locations_for, prepare
from skill_router.hosts.state import Note, cause_of

RETRY_AFTER_SECONDS = 600


def attempt() -> Note:
    """There until a run succeeds, so that one which was killed holds off the next too. Its text says why."""
    return Note("indexing")


def start(host: str, cwd: Path) -> None:
    import subprocess

    if (last := attempt().read()) and abs(time.time() - last.time) < RETRY_AFTER_SECONDS:
        return
    if attempt().write():  # where nothing can be written, the index could not be either
        subprocess.Popen(
            [sys.executable, "-P", "-m", "skill_router.hosts.background", host, cwd],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # a host waits for as long as anyone holds its pipes
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )


def _work(host: str, cwd: Path) -> None:
    from filelock import FileLock, Timeout

    if sys.platform != "win32":
        os.nice(10)
    try:
        with FileLock(attempt().path.with_suffix(".lock"), timeout=0):
            prepare(locations_for(HOSTS[host], cwd))
            attempt().clear()
    except Timeout:
        pass
    except Exception as error:
        attempt().write(cause_of(error))


if __name__ == "__main__":
    _work(sys.argv[1], Path(sys.argv[2]))
