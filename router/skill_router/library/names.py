"""Which skill a name means: clashes under one root, shadowing across roots, and aliases."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from pathlib import PurePath

from skill_router.library.roots import SCOPES_BY_PRECEDENCE
from skill_router.library.scan import Entry
from skill_router.values.errors import Diagnostic
from skill_router.values.letters import LETTER
from skill_router.values.skill import Skill
from skill_router.values.unicode import fold

MAX_NAME_LENGTH = 128  # in a message

# A name cannot end in the middle of a longer name, a path or an address.
_NAME_END = rf"(?<=\S)(?!{LETTER}|(?:[-.:@]|[.]?_++){LETTER}|[/\\][\w.*]|\+\+|#)"


def name_ends(text: str, start: int = 0) -> list[int]:
    """Where a name that starts here may end, the farthest first."""
    ends = re.compile(_NAME_END).finditer(text, start + 1, start + MAX_NAME_LENGTH + 1)
    return [end.start() for end in ends][::-1]


def did_you_mean(name: str, names: Iterable[str], otherwise: str) -> str:
    from difflib import get_close_matches

    by_folded = {fold(known): known for known in names}
    nearest = [by_folded[match] for match in get_close_matches(fold(name[:200]), by_folded)]
    return f"use {' or '.join(nearest)}" if nearest else otherwise


def bare_id(entry: Entry) -> str:
    """Its id without a namespace or a qualifier."""
    values, default = entry.record.values, entry.root.default_name
    return str(values.get("id") or (default and values.get("name", default)) or entry.source.name)


def assign_ids(
    entries: Iterable[Entry], registered: Iterable[str], diagnostics: list[Diagnostic]
) -> dict[str, Entry]:
    """The entries that are not shadowed, by id. They arrive in order of precedence."""
    owners = dict.fromkeys(map(fold, registered), "a skill registered in code")
    assigned: dict[str, Entry] = {}

    def claim(skill_id: str, entry: Entry) -> bool:
        path = entry.source.path
        if not skill_id.isprintable():
            diagnostics.append(Diagnostic("skipped", path, f"{skill_id!r} cannot be an id", "rename it"))
        elif owner := owners.get(fold(skill_id)):
            cause = f"the id {skill_id!r} belongs to {owner}"
            diagnostics.append(Diagnostic("shadowed", path, cause, "rename or delete one of them"))
        else:
            owners[fold(skill_id)], assigned[skill_id] = path, entry
            return True
        return False

    def claim_qualified(skill_id: str, entry: Entry) -> None:
        if claim(skill_id, entry):
            cause = f"the id {bare_id(entry)!r} is ambiguous, so this skill is {skill_id!r}"
            diagnostics.append(Diagnostic("repaired", entry.source.path, cause, "rename one of them"))

    for root, of_root in groupby(entries, key=lambda entry: entry.root):
        prefix = f"{root.namespace}:" if root.namespace else ""
        by_name = defaultdict(list)
        for entry in of_root:
            by_name[fold(prefix + bare_id(entry))].append(entry)
        for key, group in sorted(by_name.items()):
            if len(group) == 1 or key in owners or all(are_copies(group[0], other) for other in group):
                for entry in group:
                    if list_name := _clashing_list(entry, assigned.get(prefix + bare_id(entry))):
                        claim_qualified(f"{prefix}{list_name}__{bare_id(entry)}", entry)
                    else:
                        claim(prefix + bare_id(entry), entry)
                continue
            owners[key] = f"several skills under {root.path}"
            if all(entry.source.tool for entry in group):  # a model calls a tool by its exact name
                assigned |= {prefix + bare_id(entry): entry for entry in group}
                continue
            for entry, qualifier in zip(group, _qualifiers(group), strict=True):
                claim_qualified(f"{prefix}{qualifier}:{bare_id(entry)}", entry)
    return assigned


def are_copies(one: Entry, other: Entry) -> bool:
    return (one.record.body_digest, one.record.values) == (other.record.body_digest, other.record.values)


def _clashing_list(entry: Entry, owner: Entry | None) -> str:
    """The name of a tool's list, if another list has a different tool of the same name. Both are kept."""
    if entry.source.tool and owner and owner.source.tool and not are_copies(entry, owner):
        return PurePath(entry.source.tool.file).stem
    return ""


def _qualifiers(group: Sequence[Entry]) -> list[str]:
    """For each entry, the fewest parent folders that make its id unique, or else its file's name."""
    paths = [PurePath(entry.source.path) for entry in group]
    places = [p.parent if e.source.has_folder else p for p, e in zip(paths, group, strict=True)]
    found: dict[int, str] = {}
    for length in range(max(len(place.parts) for place in places), 0, -1):
        tails = [":".join(place.parent.parts[-length:]) for place in places]
        counts = Counter(map(fold, tails))
        found |= {index: tail for index, tail in enumerate(tails) if counts[fold(tail)] == 1}
    return [found.get(index, place.name) for index, place in enumerate(places)]


def name_table(skills: Collection[Skill]) -> dict[str, list[str]]:
    """The ids behind each folded name: an id beats an alias, and a more trusted scope a less trusted one."""
    claims: dict[str, dict[tuple[int, bool], list[str]]] = defaultdict(lambda: defaultdict(list))
    for skill in skills:
        if skill.aliases or ":" in skill.id:
            # `plugin:parent:id` also answers to `id` and to `plugin:id`, ahead of any declared alias.
            parts = fold(skill.id).split(":")
            short = {parts[-1], f"{parts[0]}:{parts[-1]}"} if len(parts) > 1 else set()
            for name in short | set(map(fold, skill.aliases)):
                claims[name][SCOPES_BY_PRECEDENCE.index(skill.scope), name not in short].append(skill.id)
    by_alias = {name: ranked[min(ranked)] for name, ranked in claims.items()}
    by_id: dict[str, list[str]] = {}
    for skill in skills:
        by_id.setdefault(fold(skill.id), []).append(skill.id)  # tools may differ only in case
    return by_alias | by_id
