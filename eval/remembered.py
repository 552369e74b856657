"""Slow work that is kept in the cache: vectors, and what the peers answered."""

import atexit
import json
from collections.abc import Callable, Sequence
from functools import cache, partial

from fitting import FOLDER, shelf

from skill_router.index.encoders import Vectors
from skill_router.index.loading import load_encoder
from skill_router.system.storage import atomic_write
from skill_router.values.decision import Ranked

Search = Callable[[str], list[Ranked]]


@cache
class Remembered:
    """Any other encoder. There is one for each model, so that everything compared shares its vectors."""

    def __init__(self, model: str) -> None:
        self._encoder = load_encoder(model)
        self.name = self._encoder.name
        self.recalling = True  # turn it off before timing anything

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        fresh = partial(self._encoder.encode, query=query)
        return shelf(self.name).get(texts, query, fresh) if self.recalling else fresh(texts)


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
