"""Links in all their forms: symlinks, Windows junctions, and symlinks that git checked out as text."""

import os
import re
import stat
import sys
from contextlib import suppress

MAX_LINK_BYTES = 260  # only files this small are opened to see whether they are links
MAX_HOPS = 8

_PATH = re.compile(r"(?:[A-Za-z]:/|[\w./])[^\n:\0]*")
# A path even if nothing is there. Other short texts, such as "./run.sh first", may be a skill's instructions.
_UNMISTAKABLE_PATH = re.compile(
    r"\./\S+|\.\./\S+|(?:\.\./)++[^.]*|[\w./-]+\.md|.*/(?i:skill)\.md"
    r"|(?:[A-Za-z]:|\.{0,2})/(?:[^/]*[^/ .]/|\.\./)*[^/]*\.(?:mdc?|toml|ya?ml)",
    re.ASCII,
)


def is_link(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.is_dir(follow_symlinks=False):  # which holds for a junction
        return entry.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return entry.is_symlink()


def text_link_target(real_path: str) -> str | None:
    """The target of a file that holds only a path, which is what git writes if it cannot make a symlink."""
    target = None
    for _ in range(MAX_HOPS):
        if not _PATH.fullmatch(text := _short_text(real_path)):
            break
        real_path = os.path.realpath(os.path.join(os.path.dirname(real_path), text))
        if not os.path.exists(real_path) and not _UNMISTAKABLE_PATH.fullmatch(text):
            break
        target = real_path
    return target


def _short_text(path: str) -> str:
    with suppress(OSError, ValueError):  # reading it as a skill will say why
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode) and status.st_size <= MAX_LINK_BYTES:
            with open(path, encoding="utf-8-sig") as stream:
                return stream.read().strip().replace("\\", "/")
    return ""
