"""Reloading when files change."""

import logging
import threading
from collections.abc import Callable
from typing import Self

from skill_router.errors import RouterError


class Watcher:
    """Calls `refresh` in the background, every `interval` seconds, until closed.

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
        reported = None
        while not self._closed.wait(interval):
            try:
                refresh()
                reported = None
            except Exception as error:  # a config file in mid-edit, or a caller's encoder that is down
                if str(error) != reported:
                    logging.getLogger("skill_router").warning("not reloaded: %s", error)
                reported = str(error)
