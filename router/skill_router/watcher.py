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
            except RouterError as error:  # such as a config file in the middle of an edit
                if str(error) != reported:
                    logging.getLogger("skill_router").warning("not reloaded: %s", error)
                reported = str(error)
