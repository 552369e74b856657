"""Every file under some roots, parsed once: what has not changed comes from the cache."""

import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from skill_router.library.files import Unfinished, Unusable, read_text
from skill_router.library.frontmatter import split_frontmatter
from skill_router.library.roots import SCOPES_BY_PRECEDENCE, Root
from skill_router.library.sources import Source, Walk
from skill_router.system.storage import atomic_write, cache_folder, digest, mark_used, prune
from skill_router.values.errors import Diagnostic

CACHE_VERSION = 6  # raise it whenever a file would be parsed differently
CACHES_KEPT = 32


class Record(NamedTuple):
    """What the cache holds for one file."""

    stamp: str  # empty if the file must be read again next time
    values: dict[str, Any]  # empty if nothing was loaded
    body_digest: str
    notes: Sequence[Sequence[Any]]


@dataclass(slots=True)
class Entry:
    """A file that was found and parsed: a skill, an agent, a toolset or a listed tool."""

    root: Root
    source: Source
    record: Record
    body: str | None = None  # once read; kept across reloads until the file changes

    def read_body(self) -> str:
        if self.body is not None:
            return self.body
        if self.source.kind != "definition":
            return split_frontmatter(read_text(self.source.path, self.source.boundary))[1]
        from skill_router.library.formats import parse

        return parse(self.source)[1]


@dataclass(frozen=True, slots=True)
class Scan:
    """The result of one pass over the roots."""

    roots: tuple[Root, ...]
    entries: tuple[Entry, ...]  # those of the root with the highest precedence first
    diagnostics: tuple[Diagnostic, ...]


def scan(roots: Sequence[Root], previous: Scan | None = None) -> Scan:
    # The user's files are cached apart, or the first prompt in each project would parse them all again.
    caches = {root.project: _cache_file(roots, root.project) for root in roots}
    before = {entry.source.path: entry for entry in previous.entries} if previous else {}
    known = {
        project: _cacheable_records(before.values(), project) if previous else _read_cache(file)
        for project, file in caches.items()
    }

    entries: dict[str, Entry] = {}  # by real path, so that a file reached twice loads once
    diagnostics: list[Diagnostic] = []
    latest_first = reversed(roots)
    for root in sorted(latest_first, key=lambda root: SCOPES_BY_PRECEDENCE.index(root.scope)):
        walk, cached = Walk(root), known[root.project]
        diagnostics += walk.diagnostics
        sources = walk.sources
        if isinstance(walk.problem, Unfinished):  # a half-saved manifest
            sources = [entry.source for entry in before.values() if entry.root == root]
        for source in sources:
            if source.real_path in entries:
                continue
            record, old = cached.get(source.path), before.get(source.path)
            if record and record.stamp == source.stamp:
                entry = Entry(root, source, record, old.body if old else None)
            else:
                entry = _parse(root, source, old, keep_body=previous is not None)
            entries[source.real_path] = entry
            for kind, cause, fix in entry.record.notes:
                diagnostics.append(Diagnostic(kind, source.path, cause, fix))

    for project, file in caches.items():
        if (records := _cacheable_records(entries.values(), project)) != known[project]:
            _write_cache(file, records)
    return Scan(tuple(roots), tuple(entries.values()), tuple(dict.fromkeys(diagnostics)))


def _cache_file(roots: Sequence[Root], project: Path | None) -> Path:
    places = (f"{root.path.absolute()}\0{project}" for root in roots if root.project == project)
    return cache_folder("library") / f"{digest(str(CACHE_VERSION), *places)}.json"


def _cacheable_records(entries: Iterable[Entry], project: Path | None) -> dict[str, Record]:
    own = (entry for entry in entries if entry.root.project == project)
    return {entry.source.path: entry.record for entry in own if entry.record.stamp}


def _parse(root: Root, source: Source, old: Entry | None, keep_body: bool) -> Entry:
    if tool := source.tool:
        return Entry(root, source, Record("", tool.values, digest(tool.body), ()), tool.body)
    from skill_router.library.formats import parse

    had_values = old is not None and bool(old.record.values)
    try:
        values, body, notes = parse(source)
        if not values and (had_values or Path(source.path) == root.path):
            raise Unfinished("it does not describe a skill", "give it an id and a description")
    except Unusable as problem:
        if old and had_values and isinstance(problem, Unfinished):
            note = ("ignored", f"{problem.cause}, so its last good version stays", problem.fix)
            return Entry(root, source, old.record._replace(stamp="", notes=[note]), old.body)
        is_temporary = isinstance(problem.__cause__, OSError)
        notes = [("skipped", problem.cause, problem.fix)]
        return Entry(root, source, Record("" if is_temporary else source.stamp, {}, "", notes))
    record = Record(source.stamp, values, digest(body or values.get("description", "")), notes)
    return Entry(root, source, record, body if keep_body else None)


def _read_cache(path: Path) -> dict[str, Record]:
    """The file is `[checksum,records]`, so that damage which is still JSON is noticed too."""
    with suppress(OSError, ValueError):
        checksum, _, records = path.read_bytes()[1:-1].partition(b",")
        if int(checksum) == zlib.crc32(records):
            mark_used(path)
            return {file: Record(*record) for file, record in json.loads(records).items()}
    return {}


def _write_cache(path: Path, records: dict[str, Record]) -> None:
    content = json.dumps(records, separators=(",", ":")).encode()
    with suppress(OSError), atomic_write(path) as stream:  # without a cache, the next scan is only slower
        stream.write(b"[%d,%b]" % (zlib.crc32(content), content))
    prune(path.parent, "*.json", keep=CACHES_KEPT)
