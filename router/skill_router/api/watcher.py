"""Reloading when files change."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Self

from skill_router.values.errors import RouterError

IDLE_RATIO = 9  # wait this many times the last poll's CPU time, so that polling takes a tenth of a core
MAX_IDLE_SECONDS = 3.0  # so that a poll which indexed many skills does not delay the next one for long


class Watcher:
    """Calls `refresh` in the background, at most every `interval` seconds, until closed.

    It polls because a scan already tells what changed from file stamps alone, and because file events miss
    roots that appear later, the targets of symlinks, and network and container mounts.
    """

    def __init__(self, refresh: Callable[[], object], interval: float) -> None:
        if not interval > 0:
            raise RouterError(f"interval is {interval}: it must be more than 0 seconds")
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(refresh, interval), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, refresh: Callable[[], object], interval: float) -> None:
        reported, spent = None, 0.0
        while not self._closed.wait(max(interval, min(IDLE_RATIO * spent, MAX_IDLE_SECONDS))):
            start = time.thread_time()
            try:
                refresh()
                reported = None
            except Exception as error:  # such as a half-edited config file, or a remote encoder that is down
                if str(error) != reported:
                    logging.getLogger("skill_router").warning("not reloaded: %s", error)
                reported = str(error)
            spent = time.thread_time() - start
