"""Files that a command writes at the user's request, with failures as one-line errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skill_router.system.storage import atomic_write, write_target
from skill_router.values.errors import RouterError


def write_output(path: Path, text: str, *, private: bool = True, trusted: bool = False) -> None:
    with _reported(path), atomic_write(path, private=private, trusted=trusted) as stream:
        stream.write(text.encode(errors="replace"))


def check_output(path: Path, *, trusted: bool = False) -> None:
    """Refuse a project's symlink before any slow work is done."""
    with _reported(path):
        write_target(path, trusted=trusted)


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RouterError(f"{path} cannot be written ({error.strerror}): name another file") from error
