"""A lock that survives a fork."""

import os
import sys
import threading
from weakref import WeakSet

_LOCKS: WeakSet["ForkSafeLock"] = WeakSet()


class ForkSafeLock:
    """Free in a forked child, where the thread that held it no longer exists."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        _LOCKS.add(self)

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        if self._lock.locked():  # not in a child that its holder forked
            self._lock.release()


def _free_all() -> None:
    for each in _LOCKS:
        each._lock = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_free_all)
