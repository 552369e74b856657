"""The one way to write a file, and the per-user cache folder.

A write is atomic, private by default, and never goes through a symlink that a cloned project could have made.
"""

import errno
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from skill_router.system.cache_root import cache_root
from skill_router.system.locks import try_file_lock

ABANDONED_AFTER_SECONDS = 3600
LOCK_SECONDS = 30
STALE_MARKER_SECONDS = 10  # far longer than any write takes
REPLACE_TRIES, PAUSE_SECONDS = 40, 0.05

_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EINVAL)
_ONCE_PUBLIC_SECTIONS = ("index", "library", "lessons", "sessions", "hook")  # up to release 0.2


def cache_folder(section: str) -> Path:
    """A folder of the cache, which holds copies of skills and so is closed to other users.

    An existing root keeps its permissions, because SKILL_ROUTER_CACHE may name a shared folder such as /tmp.
    """
    root = Path(cache_root())
    for name in _ONCE_PUBLIC_SECTIONS:
        with suppress(OSError):  # it is absent, read-only, or another user's
            if (mode := (root / name).stat().st_mode) & 0o077:
                (root / name).chmod(mode & 0o700)
    return root / section


def digest(*parts: str) -> str:
    """A short name for some content."""
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]


def make_folder(path: Path, *, private: bool = True) -> None:
    if not path.is_dir() and path != path.parent:
        make_folder(path.parent, private=private)
        path.mkdir(0o700 if private else 0o777, exist_ok=True)
        _give_to_owner_of(path.parent, path)


@contextmanager
def atomic_write(path: Path, *, private: bool = True, trusted: bool = False) -> Iterator[BinaryIO]:
    """Replace a file all at once, keeping its permissions and owner. Failures are OSErrors.

    A new file or folder that is `private` can be read by its owner alone. Set `trusted` for a path that we
    derive from the user's home or environment: its symlinks are followed even inside a dotfiles repository.
    """
    path = write_target(path, trusted=trusted)
    make_folder(path.parent, private=private)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.draft")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
            _give_to_owner_of(path if path.exists() else path.parent, draft)
            if path.exists():
                with suppress(PermissionError):  # some mounts have no permissions
                    shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_target(path: Path, *, trusted: bool = False) -> Path:
    """The real path that a write would change. Raises PermissionError at a project's symlink."""
    path = path.absolute()
    for link in filter(os.path.islink, () if trusted else (*reversed(path.parents), path)):
        if project_of(link.parent):
            cause = f"{link} is a project's symlink, and nothing is written through one"
            raise PermissionError(errno.EACCES, cause)
    return Path(os.path.realpath(path))


def repository_of(folder: Path) -> Path | None:
    """The git repository that holds a folder. The home folder does not count as one."""
    folder, home = (Path(os.path.realpath(each)) for each in (folder, Path.home()))
    candidates = takewhile(lambda each: each != home, (folder, *folder.parents))
    return next((each for each in candidates if os.path.exists(each / ".git")), None)


def project_of(folder: Path) -> Path | None:
    """The repository that holds a folder, or else the working folder if that holds it but not the home."""
    folder, home, working = (Path(os.path.realpath(each)) for each in (folder, Path.home(), os.curdir))
    is_in_working = folder.is_relative_to(working) and not home.is_relative_to(working)
    return repository_of(folder) or (working if is_in_working else None)


def may_store_prompt(typed_in: str | Path, project: Path | None) -> bool:
    """Whether a file in `project` may hold a prompt: one never moves into another project's files."""
    # A folder that is gone may have been a repository of its own.
    return not project or (os.path.isdir(typed_in) and project_of(Path(typed_in)) == project)


@contextmanager
def writing_alone(path: Path, seconds: float = LOCK_SECONDS, *, trusted: bool = False) -> Iterator[None]:
    """Writers of one file take turns. One that is killed does not block the rest."""
    path = write_target(path, trusted=trusted)
    make_folder(path.parent)
    until = time.monotonic() + seconds
    while (release := _try_lock(path.with_name(f".{path.name}.lock"))) is None:
        if time.monotonic() > until:
            raise TimeoutError(f"another program is writing {path}")
        time.sleep(PAUSE_SECONDS)
    try:
        yield
    finally:
        with suppress(OSError):
            release()


def _try_lock(lock: Path) -> Callable[[], None] | None:
    """A function that releases the lock, or None if another writer holds it."""
    try:
        descriptor = try_file_lock(lock)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        return _try_marker(lock.with_suffix(".writing"))
    _give_to_owner_of(lock.parent, lock)
    return None if descriptor is None else partial(os.close, descriptor)


def _try_marker(marker: Path) -> Callable[[], None] | None:
    """The lock on a file system that has none, such as some network mounts: only one mkdir can succeed."""
    try:
        marker.mkdir()
    except FileExistsError:
        with suppress(OSError):
            if abs(time.time() - marker.lstat().st_mtime) > STALE_MARKER_SECONDS:
                marker.rmdir()
        return None
    return marker.rmdir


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
