"""Slow work that is kept in the cache: vectors, and what the peers answered."""

import atexit
import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from skill_router.index.encoders import Vectors, load_encoder
from skill_router.system.storage import atomic_write, cache_folder, digest
from skill_router.values.decision import Ranked

FOLDER = cache_folder("remembered")  # where it was at the start, if a run then moves the cache

Search = Callable[[str], list[Ranked]]


@cache
class Remembered:
    """An encoder. There is one for each model, so that everything compared shares its vectors."""

    def __init__(self, model: str | None, folder: Path = FOLDER) -> None:
        self._encoder = load_encoder(model)
        self.name = self._encoder.name
        self.recalling = True  # turn it off before timing anything
        self._file, self._known = folder / f"{digest(self.name)}.npz", {}
        if self._file.exists():
            with np.load(self._file) as saved:
                self._known = dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))
        self._saved = len(self._known)
        atexit.register(self._save)

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        if not self.recalling:
            return self._encoder.encode(texts, query=query)
        keys = [digest(str(query), text) for text in texts]
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}:
            self._known |= zip(new, self._encoder.encode(list(new.values()), query=query), strict=True)
        return np.stack([self._known[key] for key in keys])

    def _save(self) -> None:
        if len(self._known) > self._saved:
            with atomic_write(self._file) as stream:
                np.savez(stream, keys=list(self._known), vectors=list(self._known.values()))


@cache
def _answers(key: str) -> dict[str, list[tuple[str, float]]]:
    file = FOLDER / f"{key}.json"
    answers = json.loads(file.read_bytes()) if file.exists() else {}

    @atexit.register
    def save() -> None:
        with atomic_write(file) as stream:
            stream.write(json.dumps(answers).encode())

    return answers


def remembered_search(key: str, build: Callable[[], Search]) -> Search:
    """The key must cover all that the answers depend on. Nothing is built until a message is new."""
    answers, build = _answers(key), cache(build)

    def search(text: str) -> list[Ranked]:
        if text not in answers:
            answers[text] = [(hit.id, hit.confidence) for hit in build()(text)]
        return [Ranked(*hit) for hit in answers[text]]

    return search
