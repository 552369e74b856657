"""The per-user cache folder, and writes that a crash or a full disk cannot leave half done."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from skill_router.system.cache_root import cache_root
from skill_router.system.locks import try_file_lock

ABANDONED_AFTER_SECONDS = 3600
LOCK_SECONDS = 30
REPLACE_TRIES, PAUSE_SECONDS = 40, 0.05


def cache_folder(section: str) -> Path:
    return Path(cache_root(), section)


def digest(*parts: str) -> str:
    """A short name for some content."""
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]


def make_folder(path: Path) -> None:
    if not path.is_dir() and path != path.parent:
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        _give_to_owner_of(path.parent, path)


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Replace a file all at once, through a symlink and keeping its permissions and owner.

    A new file that is `private` can be read by its owner alone.
    """
    path = path.resolve()
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.draft")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
            _give_to_owner_of(path if path.exists() else path.parent, draft)
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing_alone(path: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Writers of one file take turns. The system frees the lock of one that is killed."""
    path = path.resolve()
    make_folder(path.parent)
    lock = path.with_name(f".{path.name}.lock")
    until = time.monotonic() + seconds
    while (held := try_file_lock(lock)) is None:
        if time.monotonic() > until:
            raise TimeoutError(f"another program is writing {path}")
        time.sleep(PAUSE_SECONDS)
    try:
        _give_to_owner_of(path.parent, lock)
        yield
    finally:
        os.close(held)


def _give_to_owner_of(model: Path, path: Path) -> None:
    """Under sudo, what we write in a user's folders must stay theirs."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):  # some mounts have no owners
            status = model.stat()
            os.chown(path, status.st_uid, status.st_gid, follow_symlinks=False)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses for as long as another program has the file open, as hosts and virus scanners do."""
    for _ in range(REPLACE_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(PAUSE_SECONDS)
    return os.replace(draft, path)


def mark_used(path: Path) -> None:
    with suppress(OSError):  # a read-only cache is never pruned either
        os.utime(path)


def newest_first(folder: Path, pattern: str) -> list[Path]:
    used = {}
    for path in folder.glob(pattern):
        with suppress(OSError):  # another process may be pruning
            used[path] = path.stat().st_mtime
    return sorted(used, key=used.__getitem__, reverse=True)


def prune(folder: Path, pattern: str, *, keep: int) -> None:
    """Delete all but the most recently used files, and the drafts of writers that were killed."""
    with suppress(OSError):
        for path in newest_first(folder, pattern)[keep:]:
            path.unlink(missing_ok=True)
        for draft in folder.glob(".*.draft"):
            if draft.stat().st_mtime < time.time() - ABANDONED_AFTER_SECONDS:
                draft.unlink(missing_ok=True)
