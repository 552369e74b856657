"""A sentence-transformers model whose vectors are kept on disk, for fits and benchmarks."""

import uuid
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.loading import load_encoder
from skill_router.system.storage import atomic_write, digest

TEXTS_PER_FILE = 4000


class CachedEncoder:
    def __init__(self, model: str, folder: Path) -> None:
        self.uncached = load_encoder(model)
        self.name = self.uncached.name
        self._folder = folder / digest(self.name)
        self._known: dict[str, Vectors] = {}
        for file in self._folder.glob("*.npz"):
            with np.load(file) as saved:
                self._known |= zip(saved["keys"].tolist(), saved["vectors"], strict=True)

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        keys = [digest(str(query), text) for text in texts]
        new = list(
            {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}.items()
        )
        for start in range(0, len(new), TEXTS_PER_FILE):
            new_keys, new_texts = zip(*new[start : start + TEXTS_PER_FILE], strict=True)
            vectors = self.uncached.encode(new_texts, query=query)
            self._known |= zip(new_keys, vectors, strict=True)
            if len(new) > 1:
                with atomic_write(self._folder / f"{uuid.uuid4().hex}.npz") as stream:
                    np.savez(stream, keys=new_keys, vectors=vectors)
        return np.array([self._known[key] for key in keys])
