"""Vectors that are kept in the cache, as a fit or a benchmark meets each text many times."""

import atexit
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.work import Embedding, FittedEncoder
from skill_router.system.storage import atomic_write, cache_folder, digest

FOLDER = cache_folder("remembered")  # where it was at the start, if a run then moves the cache
CHUNK = 256
VECTOR_SIZE = 384  # of both fitted models


class Shelf:
    def __init__(self, name: str, folder: Path = FOLDER) -> None:
        self._file = folder / f"{digest(name)}.npz"
        self._known = self._read()
        self._saved = len(self._known)
        atexit.register(self.save)

    def get(
        self, texts: Sequence[str], query: bool, make: Callable[[list[str]], Iterable[Vectors]]
    ) -> Vectors:
        keys = [digest(str(query), text) for text in texts]
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}
        missing = list(new)
        for start in range(0, len(missing), CHUNK):
            chunk = missing[start : start + CHUNK]
            self._known |= zip(chunk, make([new[key] for key in chunk]), strict=True)
        return np.array([self._known[key] for key in keys])

    def save(self) -> None:
        if len(self._known) > self._saved:
            self._known = self._read() | self._known  # another run may have added some
            with atomic_write(self._file) as stream:
                np.savez(stream, keys=list(self._known), vectors=list(self._known.values()))
            self._saved = len(self._known)

    def _read(self) -> dict[str, Vectors]:
        if not self._file.exists():
            return {}
        with np.load(self._file) as saved:
            return dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))


shelf = cache(Shelf)


class Keeping(FittedEncoder):
    """A fitted encoder that reads each text once."""

    def __init__(self, encoder: FittedEncoder, folder: Path = FOLDER) -> None:
        super().__init__(encoder.name, encoder.fit)
        self._encoder, self.tunes_layers = encoder, encoder.tunes_layers
        self._shelf = partial(shelf, folder=folder)

    def read(self, texts: Sequence[str]) -> list[tuple[Vectors, Vectors]]:
        if self.tunes_layers:  # a state for each token is too much to keep
            return self._encoder.read(texts)
        kept = self._shelf(f"{self.name} states").get(
            texts, False, lambda new: _joined(self._encoder.read(new))
        )
        return [(row[:VECTOR_SIZE], row[None, VECTOR_SIZE:]) for row in kept]

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        return self._shelf(self.name).get(texts, False, partial(super().encode, query=query))

    def embed_with_work(self, messages: Sequence[str]) -> list[Embedding]:
        fresh = super().embed_with_work
        kept = self._shelf(self.work_name).get(messages, True, lambda new: _joined(fresh(new)))
        return [Embedding(row[:VECTOR_SIZE], row[VECTOR_SIZE:]) for row in kept]


def _joined(pairs: Iterable[tuple[Vectors, Vectors]]) -> list[Vectors]:
    return [np.append(*pair) for pair in pairs]
