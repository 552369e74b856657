"""Locks: one between threads that survives a fork, and one between processes."""

import os
import sys
import threading
from weakref import WeakSet

_LOCKS: WeakSet["ForkSafeLock"] = WeakSet()


class ForkSafeLock:
    """A thread lock that is released in a forked child, where the thread that held it no longer exists."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        _LOCKS.add(self)

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        if self._lock.locked():  # not in a child that its holder forked
            self._lock.release()


def try_file_lock(path: str | os.PathLike[str]) -> int | None:
    """A descriptor that holds the lock until it is closed or the process ends; None if another holds it.

    The filelock package takes longer to import than the hook takes to answer.
    """
    no_link = getattr(os, "O_NOFOLLOW", 0)  # a symlink in a cloned project could lead anywhere
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | no_link, 0o600)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, PermissionError if sys.platform == "win32" else BlockingIOError):
            return None
        raise
    return descriptor


def _free_all() -> None:
    for each in _LOCKS:
        each._lock = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_free_all)
