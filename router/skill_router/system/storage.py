"""The per-user cache folder, and writes that a crash or a full disk cannot leave half done."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

ABANDONED_AFTER_SECONDS = 3600


def cache_folder(section: str) -> Path:
    if moved := os.environ.get("SKILL_ROUTER_CACHE"):
        return Path(moved).expanduser() / section
    from platformdirs import user_cache_path

    return user_cache_path("skill-router", appauthor=False) / section


def digest(*parts: str) -> str:
    """A short name for some content."""
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Replace a file all at once, through a symlink and keeping its permissions."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.draft")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
