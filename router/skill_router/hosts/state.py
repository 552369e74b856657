"""What the hook keeps between prompts: skill ids and how it fared, never what the user typed."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skill_router.system.storage import atomic_write, cache_folder, digest, mark_used, prune
from skill_router.values.errors import RouterError

SESSIONS_KEPT = 200


class Session:
    """The skills that one conversation has had, each with the number of prompts since."""

    def __init__(self, host: str, session_id: str) -> None:
        self._path = cache_folder("sessions") / f"{digest(host, session_id)}.json"
        self.sent: dict[str, int] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError):  # at worst a skill is sent again
            self.sent = {id: int(age) for id, age in json.loads(self._path.read_bytes()).items()}
            mark_used(self._path)

    def save(self, sent: dict[str, int]) -> None:
        if sent != self.sent:
            with suppress(OSError), atomic_write(self._path) as stream:  # doctor checks the folder
                stream.write(json.dumps(sent).encode())
            prune(self._path.parent, "*.json", keep=SESSIONS_KEPT)


class Entry(NamedTuple):
    time: float
    text: str


class Note:
    """The latest word on one subject, for `doctor`."""

    def __init__(self, subject: str) -> None:
        self.path: Path = cache_folder("hook") / f"{subject}.txt"

    def write(self, text: str = "") -> bool:
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_text(text, encoding="utf-8", errors="replace")
            return True
        return False

    def read(self) -> Entry | None:
        with suppress(OSError):
            return Entry(self.path.stat().st_mtime, self.path.read_text(encoding="utf-8", errors="replace"))
        return None

    def clear(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def answered(host: str) -> Note:
    return Note(f"{host}-answered")


def failed(host: str | None) -> Note:
    return Note(f"{host}-failed" if host else "misused")


def cause_of(error: BaseException) -> str:
    """The message of an unforeseen error could quote the prompt, so it is left out."""
    if isinstance(error, RouterError | OSError | ImportError):
        return str(error)
    import traceback

    places = [
        f" in {Path(f.filename).name}, line {f.lineno}" for f in traceback.extract_tb(error.__traceback__)
    ]
    return f"unexpected {type(error).__name__}{''.join(places[-1:])}"
