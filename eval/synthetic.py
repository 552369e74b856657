"""Large libraries, made of copies of a real one. As a script, it indexes one with remembered vectors."""

import sys
from itertools import cycle, islice
from pathlib import Path

from remembered import Remembered

from skill_router import Router


def multiply(library: Path, size: int, folder: Path) -> Path:
    """A skill's id is its folder's name, so links to one file make different skills."""
    for number, file in enumerate(islice(cycle(sorted(library.rglob("SKILL.md"))), size)):
        copy = folder / f"{file.parent.name}-{number}"
        copy.mkdir(parents=True)
        (copy / file.name).hardlink_to(file)
    return folder


if __name__ == "__main__":
    vectors, library = map(Path, sys.argv[1:])
    Router.from_paths(library, model=Remembered(None, vectors))
