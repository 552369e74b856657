"""The index cache: a file for each model and set of roots, from which unchanged skills are reused."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from skill_router.index.encoders import Encoder
from skill_router.index.index import Index
from skill_router.index.probes import embed_probes
from skill_router.library.library import Library
from skill_router.system.storage import atomic_write, cache_folder, digest, mark_used, newest_first, prune
from skill_router.values.errors import Diagnostic, RouterError
from skill_router.values.skill import Skill

Progress = Callable[[int, int], None]

LAYOUT = 5  # raise it whenever a skill would be indexed differently
FILES_KEPT = 16
BATCH = 32
REGISTERED_KEPT = 5000


def content_digest(skill: Skill, library: Library) -> bytes:
    texts = (skill.id, skill.name, skill.description, skill.when_to_use, *skill.examples, "", *skill.tags)
    return digest(*texts, library.body_digest(skill)).encode()


class _Bodies:
    """A first index takes a while, and a file may be edited or deleted between the scan and its turn."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.changed: set[str] = set()  # their rows must not be reused as those of the scanned text

    def read(self, skill: Skill) -> str:
        try:
            body = self._library.read_body(skill)
        except RouterError:
            body = skill.description
        if digest(body) != self._library.body_digest(skill):
            self.changed.add(skill.id)
        return body


class IndexStore:
    def __init__(self, encoder: Encoder, roots: Sequence[str], progress: Progress | None) -> None:
        self._encoder, self._progress = encoder, progress or (lambda done, total: None)
        self._family = digest(str(LAYOUT), encoder.name)
        self._path = cache_folder("index") / f"{self._family}-{digest(*roots)}.npz"
        self._latest: Index | None = None

    def index_of(self, skills: Sequence[Skill], library: Library) -> tuple[Index, list[Diagnostic]]:
        """An index with a row for each of these skills, of which there must be at least one."""
        wanted = {content_digest(skill, library): skill for skill in skills}
        self._latest = self._latest or _read(self._path)
        if self._latest and self._latest.digests.tolist() == list(wanted):
            return self._latest, []
        self._latest = index = self._assemble(wanted, library)
        self._keep_registered(index, [row for row, skill in enumerate(skills) if skill.path is None])
        return index, _write(index, self._path)

    def _keep_registered(self, index: Index, rows: Sequence[int]) -> None:
        """Skills made in code get a file of their own, as the next start first indexes without them."""
        if not (digests := index.digests[list(rows)].tolist()):
            return
        path = self._path.with_stem(f"{self._family}-registered")
        saved = _read(path)
        known = saved.digests.tolist() if saved else []
        if not set(known).issuperset(digests):
            kept = list(dict.fromkeys([*digests, *known[:REGISTERED_KEPT]]))
            _write(Index.gathered(kept, [index, *filter(None, [saved])]), path)

    def _assemble(self, wanted: dict[bytes, Skill], library: Library) -> Index:
        missing = set(wanted)
        donors: list[Index] = []
        for donor in self._donors(missing):
            donors.append(donor)
            missing -= set(donor.digests.tolist())

        new = [key for key in wanted if key in missing]
        bodies = _Bodies(library)
        for start in range(0, len(new), BATCH):
            self._progress(start, len(new))
            batch = new[start : start + BATCH]
            probes = donors[0].probes if donors else embed_probes(self._encoder)
            donors.append(Index.of([wanted[key] for key in batch], batch, bodies.read, self._encoder, probes))
        if new:
            self._progress(len(new), len(new))
        reusable = [b"" if skill.id in bodies.changed else key for key, skill in wanted.items()]
        return replace(Index.gathered(list(wanted), donors), digests=np.array(reusable))

    def _donors(self, missing: set[bytes]) -> Iterator[Index]:
        """Indexes that hold some of the skills still missing: a new project shares the user's skills."""
        if self._latest:
            yield self._latest
        for path in newest_first(self._path.parent, f"{self._family}-*.npz"):
            if missing and (index := _read(path, holding_any=missing)):
                yield index


def _write(index: Index, path: Path) -> list[Diagnostic]:
    try:
        with atomic_write(path, private=True) as stream:
            np.savez(stream, **{field.name: getattr(index, field.name) for field in fields(index)})
    except OSError as error:
        cause = f"the index cannot be saved ({error.strerror}), so it is rebuilt at each start"
        return [Diagnostic("ignored", str(path.parent), cause, "set SKILL_ROUTER_CACHE to a writable folder")]
    finally:  # on a full disk too, where it may make room
        prune(path.parent, "*.npz", keep=FILES_KEPT)
    return []


def is_unsaved(note: Diagnostic) -> bool:
    return note.file == str(cache_folder("index"))


def _read(path: Path, holding_any: set[bytes] | None = None) -> Index | None:
    """None if the file is missing or damaged: the archive has checksums, and the index can be rebuilt."""
    # Damage surfaces from zipfile and numpy as half a dozen unrelated exception types.
    with suppress(Exception), path.open("rb") as stream, np.load(stream) as arrays:
        if holding_any is None or not holding_any.isdisjoint(arrays["digests"].tolist()):
            mark_used(path)
            return Index(**arrays)
    return None
