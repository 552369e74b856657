"""A vector for each lesson. Those of saved lessons are cached, so that a start embeds only the new ones."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from skill_router.cases.lessons import Lesson
from skill_router.index.embedding import embed_messages
from skill_router.index.encoders import Encoder, Vectors
from skill_router.index.store import Progress
from skill_router.routing.reading import message_part
from skill_router.system.storage import atomic_write, cache_folder, digest, mark_used, newest_first, prune

FILES_KEPT = 16


class LessonStore:
    def __init__(self, encoder: Encoder, progress: Progress | None) -> None:
        self._encoder, self._progress = encoder, progress or (lambda done, total: None)
        self._folder, self._family = cache_folder("lessons"), digest(encoder.name)
        self._known: dict[str, Vectors] = {}
        self._cached: set[str] = set()

    def vectors(self, lessons: Sequence[Lesson]) -> Vectors:
        """A row for each: its message's vector, then its intent if the model has those."""
        keys = [digest(lesson.query) for lesson in lessons]
        saved = {key for key, lesson in zip(keys, lessons, strict=True) if lesson.file}
        if not saved <= self._known.keys():
            self._read(saved)
        if new := {key: each for key, each in zip(keys, lessons, strict=True) if key not in self._known}:
            self._progress(0, len(new))
            texts = [message_part(each.query) for each in new.values()]
            embeddings = embed_messages(self._encoder, texts, with_clauses=False)
            self._known |= zip(new, (np.hstack(each)[0] for each in embeddings), strict=True)
            self._progress(len(new), len(new))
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
        with suppress(OSError), atomic_write(path) as stream:  # the index reports a bad cache
            np.savez(stream, keys=keys, vectors=[self._known[key] for key in keys])
        prune(self._folder, "*.npz", keep=FILES_KEPT)
