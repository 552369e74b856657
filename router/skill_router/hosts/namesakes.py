"""Skills that share a name. Most hosts load only one of them by that name, and Codex lists them all."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from skill_router.hosts.switches import listed_id
from skill_router.library.names import are_copies, bare_id
from skill_router.library.roots import Root
from skill_router.library.scan import Entry
from skill_router.values.errors import Diagnostic
from skill_router.values.unicode import fold


class NameConflict(Diagnostic):
    """The note for a skill whose name would make the host load a different one."""

    __slots__ = ()


def name_conflicts(
    entries: Iterable[Entry], roots: Sequence[Root], name_of: Callable[[Entry], str]
) -> Iterator[NameConflict]:
    """The router prefers the first of `entries`, and the host the last of `roots`."""
    groups = defaultdict(list)
    for entry in entries:
        groups[fold(name_of(entry))].append(entry)
    for group in (group for group in groups.values() if len(group) > 1):
        listed = [entry for entry in group if entry.root in roots and _is_at_top(entry)]
        if not (winner := max(listed, key=lambda entry: roots.index(entry.root), default=None)):
            continue
        for place, entry in enumerate(group):
            is_shadowed = place >= group.index(winner) and listed_id(entry) == listed_id(winner)
            if entry is not winner and not (is_shadowed and entry.root != winner.root):
                cause = f"by the name {name_of(entry)!r} the host loads {winner.source.path}"
                yield NameConflict("shadowed", entry.source.path, cause, "rename one of them")


def conflicting_files(diagnostics: Iterable[Diagnostic]) -> set[str]:
    return {note.file for note in diagnostics if isinstance(note, NameConflict)}


def with_unique_ids(entries: Iterable[Entry], notes: list[Diagnostic]) -> Iterator[Entry]:
    """A skill whose id an earlier root has taken becomes `scope:id`, unless it is a copy."""
    owners: dict[str, Entry] = {}
    for entry in entries:
        first = owners.setdefault(fold(listed_id(entry)), entry)
        if first.root != entry.root and not entry.root.namespace and not are_copies(first, entry):
            name, values = bare_id(entry), entry.record.values
            ids = (f"{entry.root.scope}:{name}{f'-{n}' if n > 1 else ''}" for n in count(1))
            id = next(id for id in ids if fold(id) not in owners)
            cause = f"{first.source.path} has the id {name!r}, so this skill is {id!r}"
            notes.append(Diagnostic("repaired", entry.source.path, cause, "rename one of them"))
            record = entry.record._replace(values={"name": name, **values, "id": id})
            entry = owners[fold(id)] = replace(entry, record=record)
        yield entry


def _is_at_top(entry: Entry) -> bool:
    """The hosts do not look inside category folders."""
    return entry.source.kind == "command" or entry.root.path in Path(entry.source.path).parents[:2]
