"""Granite with its hidden states kept on disk. Computing them is most of a fit's time, so it is done once."""

import json
import os
import uuid
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.granite import Granite
from skill_router.system.storage import digest

TEXTS_PER_FILE = 1000


class CachedGranite(Granite):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self.tokens = folder, lru_cache(maxsize=None)(self._tokens)
        self._known: dict[str, Any] = {}
        folder.mkdir(parents=True, exist_ok=True)
        for contents in folder.glob("*.json"):
            self._open(contents)

    def states(self, text: str) -> Vectors:
        if (key := self._key(text)) not in self._known:
            self._known[key] = super().states(text).astype(np.float16)
        states: Vectors = self._known[key].astype(np.float32)
        return states

    def stored(self, text: str) -> Any:
        """The states of a prepared text, in half precision and still on disk."""
        return self._known[self._key(text)]

    def prepare(self, texts: Iterable[str]) -> None:
        wanted = {self._key(text): text for text in dict.fromkeys(texts)}
        keys = [key for key in wanted if key not in self._known]
        for start in range(0, len(keys), TEXTS_PER_FILE):
            print(f"Encoding text {start:,} of {len(keys):,}", flush=True)
            batch = keys[start : start + TEXTS_PER_FILE]
            with ThreadPoolExecutor(os.cpu_count()) as threads:
                states = list(threads.map(self.states, (wanted[key] for key in batch)))
            contents = self._folder / f"{uuid.uuid4().hex}.json"
            np.save(contents.with_suffix(".npy"), np.concatenate(states).astype(np.float16))
            contents.write_text(json.dumps(dict(zip(batch, map(len, states), strict=True))))
            self._open(contents)

    def _key(self, text: str) -> str:
        return digest(str(tuple(id for id, _ in self.tokens(text))))

    def _open(self, contents: Path) -> None:
        lengths = json.loads(contents.read_text())
        states = np.asarray(np.load(contents.with_suffix(".npy"), mmap_mode="r"))
        self._known |= zip(lengths, np.split(states, np.cumsum(list(lengths.values()))[:-1]), strict=True)
