"""Route with any OpenAI-compatible embeddings endpoint, which OPENAI_BASE_URL and OPENAI_API_KEY name.

python examples/remote_encoder.py text-embedding-3-small "my SQL query is slow"
"""

import sys
from collections.abc import Sequence

import numpy as np
from openai import OpenAI

from skill_router import Router

BATCH = 64


class RemoteEncoder:
    def __init__(self, model: str) -> None:
        self._client, self._model = OpenAI(), model
        self.name = f"{self._client.base_url}{model}"

    def encode(self, texts: Sequence[str], *, query: bool) -> np.ndarray:
        rows = []
        for start in range(0, len(texts), BATCH):
            batch = [text or " " for text in texts[start : start + BATCH]]  # endpoints refuse an empty text
            answer = self._client.embeddings.create(model=self._model, input=batch)
            rows += [item.embedding for item in sorted(answer.data, key=lambda item: item.index)]
        vectors = np.array(rows, np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


if __name__ == "__main__":
    model, message = sys.argv[1:]
    router = Router.from_paths([], builtin=True, model=RemoteEncoder(model))
    for found in router.search(message, k=3):
        print(f"{found.confidence:.2f} {found.id}")
