"""Messages and skills to vectors, with the default model or with any other."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from skill_router.index.clauses import clauses
from skill_router.index.default_encoder import DefaultEncoder
from skill_router.index.encoders import Embedding, Encoder, Vectors, checked_vectors


def embed_messages(encoder: Encoder, texts: Sequence[str], *, with_clauses: bool = True) -> list[Embedding]:
    """Each has a row for the whole message and, if it has several clauses, one for each."""
    if isinstance(encoder, DefaultEncoder):
        return encoder.embed_messages(texts)
    parts = [[text, *each] if with_clauses and len(each := clauses(text)) > 1 else [text] for text in texts]
    vectors = checked_vectors(encoder, [part for each in parts for part in each], query=True)
    return list(map(_without_intents, np.split(vectors, list(accumulate(map(len, parts))))[:-1]))


def embed_skills(encoder: Encoder, headings: Sequence[str]) -> Embedding:
    if isinstance(encoder, DefaultEncoder):
        return encoder.embed_skills(headings)
    return _without_intents(checked_vectors(encoder, headings, query=False))


def _without_intents(vectors: Vectors) -> Embedding:
    return Embedding(vectors, vectors[:, :0])
