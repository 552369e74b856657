"""Reading a file that anyone may have written."""

import os
import stat
from io import BytesIO, TextIOWrapper
from pathlib import Path

from skill_router.values.errors import Diagnostic, RouterError

MAX_FILE_BYTES = 1 << 20
MAX_NESTING = 32  # of YAML and TOML


class Unusable(RouterError):
    """A file that cannot be taken as it is. The caller knows which file, and whether to go on."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause}: {fix}")
        self.cause, self.fix = cause, fix

    def diagnostic(self, file: str | Path) -> Diagnostic:
        return Diagnostic("skipped", str(file), self.cause, self.fix)


class Unfinished(Unusable):
    """A file that may have been caught in the middle of a save."""


def unreadable(error: OSError) -> Unusable:
    return Unusable(f"it cannot be read ({error.strerror})", "check that it exists and its permissions")


def is_inside(real_path: str, real_folder: str) -> bool:
    return os.path.join(real_path, "").startswith(os.path.join(real_folder, ""))


def confine(path: str | Path, boundary: str | Path | None) -> None:
    if boundary and not is_inside(os.path.realpath(path), os.path.realpath(boundary)):
        raise Unusable(f"it leads outside {boundary}", "keep it inside that folder")


def read_bytes(path: str | Path, boundary: str | Path | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
    confine(path, boundary)
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):  # opening a FIFO would wait for ever
            raise Unusable("it is not a regular file", "put a text file in its place")
        if status.st_size > limit:
            raise Unusable(f"it is larger than {limit >> 20} MiB", "split it into smaller files")
        with open(path, "rb") as stream:
            return stream.read(limit)
    except OSError as error:
        raise unreadable(error) from error


def read_text(path: str | Path, boundary: str | Path | None = None, limit: int = MAX_FILE_BYTES) -> str:
    try:
        text = TextIOWrapper(BytesIO(read_bytes(path, boundary, limit)), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise Unusable("it is not UTF-8 text", "save it as UTF-8") from error
    if "\0" in text[:256]:  # further on, it is a stray character in a text file
        raise Unusable("it holds binary data", "save it as UTF-8 text")
    return text
