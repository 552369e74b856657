"""A vector for each lesson. Those of saved lessons are cached, so that a start embeds only the new ones."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from skill_router.cases.lessons import Lesson
from skill_router.index.encoders import Encoder, Vectors
from skill_router.index.work import embed_messages, full_name
from skill_router.routing.meaning import as_read
from skill_router.system.storage import atomic_write, cache_folder, digest, mark_used, newest_first, prune

FILES_KEPT = 16


class LessonStore:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._folder, self._family = cache_folder("lessons"), digest(full_name(encoder))
        self._known: dict[str, Vectors] = {}
        self._cached: set[str] = set()

    def vectors(self, lessons: Sequence[Lesson]) -> Vectors:
        """A row for each: its message's vector, then its work vector if the model has those."""
        keys = [digest(lesson.query) for lesson in lessons]
        saved = {key for key, lesson in zip(keys, lessons, strict=True) if lesson.file}
        if not saved <= self._known.keys():
            self._read(saved)
        if new := {key: each for key, each in zip(keys, lessons, strict=True) if key not in self._known}:
            embeddings = embed_messages(self._encoder, [as_read(each.query) for each in new.values()])
            self._known |= zip(new, map(np.concatenate, embeddings), strict=True)
        self._known = {key: self._known[key] for key in keys}
        if not saved <= self._cached:
            self._write(saved, sorted({str(lesson.file.path) for lesson in lessons if lesson.file}))
        return np.array([self._known[key] for key in keys])

    def _read(self, wanted: set[str]) -> None:
        """From any file of this model: every project shares the user's lessons."""
        for path in newest_first(self._folder, f"{self._family}-*.npz"):
            # Damage surfaces from zipfile and numpy as half a dozen unrelated exception types.
            with suppress(Exception), path.open("rb") as stream, np.load(stream) as arrays:
                keys = arrays["keys"].tolist()
                self._known |= zip(keys, arrays["vectors"], strict=True)
                self._cached.update(keys)
                mark_used(path)
            if wanted <= self._known.keys():
                return

    def _write(self, saved: set[str], files: Sequence[str]) -> None:
        keys, self._cached = sorted(saved), saved
        path = self._folder / f"{self._family}-{digest(*files)}.npz"
        with suppress(OSError), atomic_write(path, private=True) as stream:  # the index reports a bad cache
            np.savez(stream, keys=keys, vectors=[self._known[key] for key in keys])
        prune(self._folder, "*.npz", keep=FILES_KEPT)
