"""Large libraries, made of copies of a real one. As a script, it indexes one with remembered vectors."""

import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from fitting import Keeping

from skill_router import Router
from skill_router.evaluation.suite import catalogue
from skill_router.index.index import Index
from skill_router.index.minilm import MiniLmEncoder
from skill_router.index.store import IndexStore, content_digest


def multiply(library: Path, size: int, folder: Path) -> Path:
    """A skill's id is its folder's name, so links to one file make different skills."""
    for number, file in enumerate(islice(cycle(sorted(library.rglob("SKILL.md"))), size)):
        copy = folder / f"{file.parent.name}-{number}"
        copy.mkdir(parents=True)
        (copy / file.name).hardlink_to(file)
    return folder


def lend_index(original: Router, copies: Path) -> None:
    """Save an index for the copies that repeats their originals' rows, so that nothing is embedded."""
    meaning, library = original._snapshot.meaning, catalogue([copies], None)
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
    store = IndexStore(original._registry._encoder, [str(copies)], None)
    store._latest = Index.gathered([key for taken in rounds for key in taken.values()], donors)
    store.index_of([skill for skill in library.skills.values() if skill.active], library)


if __name__ == "__main__":
    vectors, library = map(Path, sys.argv[1:])
    Router.from_paths(library, model=Keeping(MiniLmEncoder(), vectors))
