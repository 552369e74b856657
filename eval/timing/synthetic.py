"""Large libraries, made of copies of a real one."""

from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from skill_router import Router
from skill_router.evaluation.suite import catalogue
from skill_router.index.index import Index
from skill_router.index.loading import load_encoder
from skill_router.index.store import IndexStore, content_digest
from timing.sandbox import Sandbox


def ten_times(sandbox: Sandbox) -> Path:
    """A folder whose `skills` are ten copies of the library, already indexed."""
    if not (folder := sandbox.home / "ten-times").exists():
        _multiply(sandbox.library, 10 * len(sandbox.router.skills), folder / "skills")
        _copy_index(sandbox.router, folder / "skills")
    return folder


def _multiply(library: Path, size: int, folder: Path) -> None:
    """A skill's id is its folder's name, so links to one file make different skills."""
    for number, file in enumerate(islice(cycle(sorted(library.rglob("SKILL.md"))), size)):
        copy = folder / f"{file.parent.name}-{number}"
        copy.mkdir(parents=True)
        (copy / file.name).hardlink_to(file)


def _copy_index(original: Router, copies: Path) -> None:
    """Save an index for the copies that repeats their originals' rows, so that nothing is embedded."""
    meaning, library = original.snapshot.meaning, catalogue([copies], None)
    assert meaning
    rows = {skill.id: row for row, skill in enumerate(meaning.skills)}
    rounds: list[dict[int, bytes]] = []  # in each, an original has one copy at most
    for skill in library.skills.values():
        if (row := rows.get(skill.id.rpartition("-")[0])) is not None:
            if all(row in taken for taken in rounds):
                rounds.append({})
            next(taken for taken in rounds if row not in taken)[row] = content_digest(skill, library)
    donors = [
        replace(meaning.index, digests=np.array([taken.get(row, b"") for row in rows.values()]))
        for taken in rounds
    ]
    store = IndexStore(load_encoder(), [str(copies)], None)
    store._latest = Index.gathered([key for taken in rounds for key in taken.values()], donors)
    store.index_of([skill for skill in library.skills.values() if skill.active], library)
