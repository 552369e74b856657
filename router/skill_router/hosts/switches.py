"""The settings with which a host turns skills off."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from skill_router.library.names import bare_id
from skill_router.library.scan import Entry
from skill_router.library.trust import may_change
from skill_router.values.errors import Diagnostic

Keys = Callable[[Entry], Iterable[str]]  # what a setting may call a skill


@dataclass(frozen=True, slots=True)
class TurnedOff(Diagnostic):
    name: str


@dataclass(frozen=True, slots=True)
class Switch:
    keys: Keys
    value: str
    file: str
    trusted: bool
    is_on: bool = False
    is_glob: bool = False


def listed_id(entry: Entry) -> str:
    return _in_plugin(entry, bare_id(entry))


def listed_name(entry: Entry) -> str:
    return _in_plugin(entry, entry.record.values.get("name") or bare_id(entry))


def by_name(entry: Entry) -> Iterable[str]:
    return [listed_name(entry)]


def by_name_in_any_case(entry: Entry) -> Iterable[str]:
    return [listed_name(entry).lower()]


def by_real_path(entry: Entry) -> Iterable[str]:
    return entry.source.real_path, os.path.dirname(entry.source.real_path)


def enabled_entries(
    entries: Sequence[Entry], switches: Sequence[Switch], notes: list[Diagnostic]
) -> list[Entry]:
    """The last switch wins, but a project's cannot turn on what the user's has turned off."""
    tables = {keys: _table(entries, keys) for keys in {switch.keys for switch in switches}}
    last: dict[tuple[str, bool], Switch] = {}
    for switch in switches:
        table = tables[switch.keys]
        keys = [key for key in table if fnmatchcase(key, switch.value)] if switch.is_glob else [switch.value]
        for entry in (entry for key in keys for entry in table.get(key, ())):
            if may_change(entry.root, by_trusted=switch.trusted):
                last[entry.source.path, switch.trusted] = last[entry.source.path, False] = switch
            elif not switch.is_on:
                cause = f"a project cannot turn off {listed_id(entry)!r}, which is not its own skill"
                notes.append(Diagnostic("ignored", switch.file, cause, "turn it off in your own settings"))
    off = {path: switch for (path, _), switch in last.items() if not switch.is_on}
    for entry in entries:
        if by := off.get(entry.source.path):
            cause = f"{by.file} turns it off"
            notes.append(TurnedOff("ignored", entry.source.path, cause, "change it there", listed_id(entry)))
    return [entry for entry in entries if entry.source.path not in off]


def _in_plugin(entry: Entry, name: str) -> str:
    return f"{entry.root.namespace}:{name}" if entry.root.namespace else name


def _table(entries: Iterable[Entry], keys: Keys) -> dict[str, list[Entry]]:
    table = defaultdict(list)
    for entry in entries:
        for key in keys(entry):
            table[key].append(entry)
    return table


left_on = enabled_entries
