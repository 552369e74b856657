"""The settings with which a host turns skills off."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from skill_router.library.names import bare_id
from skill_router.library.roots import Root
from skill_router.library.scan import Entry
from skill_router.library.trust import may_change
from skill_router.values.errors import Diagnostic

MAX_PROJECT_SWITCHES = 1000  # each pattern is tried on every skill

Keys = Callable[[Entry], Iterable[str]]  # what a setting may call a skill


@dataclass(frozen=True, slots=True)
class TurnedOff(Diagnostic):
    """The note for a skill that a host's setting leaves out."""

    name: str


@dataclass(frozen=True, slots=True)
class Switch:
    """Turns a skill on or off if one of its `keys` equals `value`, or `matches` it as a pattern."""

    keys: Keys
    value: str
    file: str
    trusted: bool
    is_on: bool = False
    matches: Callable[[str, str], bool] | None = None
    exempt: tuple[Root, ...] = ()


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


def by_enclosing_folder(entry: Entry) -> Iterable[str]:
    source = entry.source
    return {str(folder) for path in (source.path, source.real_path) for folder in Path(path).parents}


def enabled_entries(
    entries: Sequence[Entry], switches: Sequence[Switch], notes: list[Diagnostic]
) -> list[Entry]:
    """The last switch wins, but a project's cannot turn on what the user's has turned off."""
    switches = _within_limit(switches, notes)
    tables = {keys: _table(entries, keys) for keys in {switch.keys for switch in switches}}
    by_user: dict[str, Switch] = {}  # the last trusted switch for each file
    by_anyone: dict[str, Switch] = {}
    refused: dict[tuple[str, str], None] = {}
    for switch in switches:
        for entry in _affected(switch, tables[switch.keys]):
            if may_change(entry.root, by_trusted=switch.trusted):
                by_anyone[entry.source.path] = switch
                if switch.trusted:
                    by_user[entry.source.path] = switch
            elif not switch.is_on:
                refused[switch.file, listed_id(entry)] = None
    for file, name in refused:
        cause = f"a project cannot turn off {name!r}, which is not its own skill"
        notes.append(Diagnostic("ignored", file, cause, "turn it off in your own settings"))
    off = {path: switch for last in (by_anyone, by_user) for path, switch in last.items() if not switch.is_on}
    for entry in entries:
        if by := off.get(entry.source.path):
            cause = f"{by.file} turns it off"
            notes.append(TurnedOff("ignored", entry.source.path, cause, "change it there", listed_id(entry)))
    return [entry for entry in entries if entry.source.path not in off]


def _within_limit(switches: Sequence[Switch], notes: list[Diagnostic]) -> Sequence[Switch]:
    """Past the limit, all the project's own skills are left out, since any of them may be forbidden."""
    of_project = [switch for switch in switches if not switch.trusted]
    if len(of_project) <= MAX_PROJECT_SWITCHES:
        return switches
    file, cause = of_project[-1].file, f"the project has over {MAX_PROJECT_SWITCHES:,} rules for skills"
    notes.append(Diagnostic("ignored", file, f"{cause}, so its own are left out", "use patterns instead"))
    return [*(switch for switch in switches if switch.trusted), Switch(_by_scope, "project", file, False)]


def _by_scope(entry: Entry) -> Iterable[str]:
    return [entry.root.scope]


def _affected(switch: Switch, table: dict[str, list[Entry]]) -> list[Entry]:
    keys = [key for key in table if switch.matches(key, switch.value)] if switch.matches else [switch.value]
    return [entry for key in keys for entry in table.get(key, ()) if entry.root not in switch.exempt]


def _in_plugin(entry: Entry, name: str) -> str:
    return f"{entry.root.namespace}:{name}" if entry.root.namespace else name


def _table(entries: Iterable[Entry], keys: Keys) -> dict[str, list[Entry]]:
    table = defaultdict(list)
    for entry in entries:
        for key in keys(entry):
            table[key].append(entry)
    return table
