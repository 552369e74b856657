"""Leaving out backup copies. A real skill may have such a name too, so the original must also exist."""

import os
import re
from collections.abc import Sequence

from skill_router.library.folders import ARCHIVE_WORDS
from skill_router.library.names import bare_id
from skill_router.library.scan import Entry
from skill_router.values.errors import Diagnostic
from skill_router.values.unicode import fold

_COPY = "(?:copy|kopie|copie|c[oó]pia|копия|副本|コピー)"
_BACKUP = f"(?:{ARCHIVE_WORDS}|{_COPY}|bkp|drafts?|legacy|prev|previous|save|versions)"
_BACKUP_FOLDER = re.compile(rf"^\.|(?:^|[ ._-]){_BACKUP}(?:[ ._-]skills)?[\d._ -]*$", re.IGNORECASE)
# What file managers and sync clients call a duplicate.
_DUPLICATE = re.compile(
    rf"^copy of |(?:(?: [-—])? {_COPY}(?: \d+)?| ?\((?:\d+|[^()]*copy[^()]*)\)|\.sync-conflict-[\w-]+)+$",
    re.IGNORECASE,
)
# What people call one. `db-backup` is a copy of `db` only if its frontmatter still has the name `db`.
_VERSION = re.compile(rf"^{_BACKUP}[ ._-]|(?:[ ._-]{_BACKUP})+[\d._-]*$| \d$", re.IGNORECASE)


def without_copies(entries: Sequence[Entry], diagnostics: list[Diagnostic]) -> list[Entry]:
    possible_copies = {entry.source.path: name for entry in entries if (name := _original_name(entry))}
    if not possible_copies:
        return list(entries)
    originals: dict[tuple[str, str], Entry] = {}
    for entry in entries:  # in order of precedence
        if entry.source.path not in possible_copies:
            originals.setdefault((entry.root.namespace, fold(bare_id(entry))), entry)
    kept = []
    for entry in entries:
        name = possible_copies.get(entry.source.path)
        original = originals.get((entry.root.namespace, fold(name))) if name else None
        if original and original.root.scope == entry.root.scope:
            cause = f"it is taken for a spare copy of {original.source.path}"
            diagnostics.append(Diagnostic("shadowed", entry.source.path, cause, "rename or delete it"))
        else:
            kept.append(entry)
    return kept


def _original_name(entry: Entry) -> str | None:
    """The name of the skill that it would be a copy of, if its name or its folder suggests a copy."""
    name, values = entry.source.name, entry.record.values
    declared = str(values.get("id") or values.get("name") or "")
    if (original := _DUPLICATE.sub("", name)) != name and fold(declared) != fold(name):
        return str(values.get("id") or original)
    if (original := _VERSION.sub("", name)) != name and fold(declared) == fold(original):
        return original
    below_root = entry.source.path.removeprefix(os.fspath(entry.root.path))
    if below_root == entry.source.path:  # a link led elsewhere
        return None
    parents = below_root.split(os.sep)[1 : -2 if entry.source.has_folder else -1]
    return bare_id(entry) if any(map(_BACKUP_FOLDER.search, parents)) else None
