"""Notes on the hook's last answer, warning and failure, for `doctor`. They never hold what the user typed."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skill_router.system.storage import cache_folder, make_folder
from skill_router.values.errors import RouterError


class NotReady(RouterError):
    """The router needs work that a prompt cannot wait for."""


class NoteContent(NamedTuple):
    time: float
    text: str


class Note:
    """A file with the latest message on one subject."""

    def __init__(self, subject: str) -> None:
        self.path: Path = cache_folder("hook") / f"{subject}.txt"

    def write(self, text: str = "") -> bool:
        with suppress(OSError):
            make_folder(self.path.parent)
            self.path.write_text(text, encoding="utf-8", errors="replace")
            return True
        return False

    def read(self) -> NoteContent | None:
        with suppress(OSError):
            return NoteContent(self.path.stat().st_mtime, self.path.read_text("utf-8", errors="replace"))
        return None

    def clear(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def answered(host: str) -> Note:
    return Note(f"{host}-answered")


def warned(host: str) -> Note:
    return Note(f"{host}-warned")


def failed(host: str | None) -> Note:
    return Note(f"{host}-failed" if host else "misused")


def resident_failure() -> Note:
    return Note("resident")


def cause_of(error: BaseException) -> str:
    """The message of an unforeseen error could quote the prompt, so it is left out."""
    if isinstance(error, RouterError | OSError | ImportError):
        return str(error)
    import traceback

    places = [
        f" in {Path(f.filename).name}, line {f.lineno}" for f in traceback.extract_tb(error.__traceback__)
    ]
    return f"unexpected {type(error).__name__}{''.join(places[-1:])}"
