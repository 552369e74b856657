"""What the router asks of a model, and the checks on what it answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from skill_router.values.errors import RouterError

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Keys the cache, so it must change whenever the vectors do."""

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        """One unit vector per text. `query` tells a user's message from a skill's text."""


class Embedding(NamedTuple):
    """For a message, row 0 is the whole of it and any further rows are its clauses."""

    vectors: Vectors  # the encoder's, which tell a text's subject
    intents: Vectors  # the head's, with the same rows. They have no columns unless the model is the default


def checked_vectors(encoder: Encoder, texts: Sequence[str], *, query: bool) -> Vectors:
    """A caller's own encoder may answer anything, and a bad vector would spoil every score unseen."""
    if not texts:
        return np.empty((0, 0), np.float32)
    answer = encoder.encode(texts, query=query)
    try:
        vectors = np.asarray(answer, np.float32)
    except (TypeError, ValueError):
        raise wrong_answer(encoder, "rows that are not numbers, or not equally long") from None
    if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size:
        raise wrong_answer(encoder, f"the shape {vectors.shape} for a list of {len(texts)}")
    if not np.isfinite(vectors).all():
        raise wrong_answer(encoder, "NaN or infinity")
    return unit(vectors)


def wrong_answer(encoder: Encoder, answer: str) -> RouterError:
    fix = "return one row of finite numbers for each text, always equally long"
    return RouterError(f"the encoder {encoder.name!r} returned {answer}: {fix}")


def unit(vectors: NDArray[Any]) -> Vectors:
    """A vector of zeros stays as it is."""
    floats = vectors.astype(np.float32)
    return floats / np.sqrt((floats * floats).sum(axis=-1, keepdims=True) + 1e-30)  # type: ignore[no-any-return]
