"""Route with any OpenAI-compatible embeddings endpoint, which OPENAI_BASE_URL and OPENAI_API_KEY name.

python examples/remote_encoder.py text-embedding-3-small "my SQL query is slow"
"""

import sys
from collections.abc import Sequence

import numpy as np
from openai import OpenAI

from skill_router import Router


class RemoteEncoder:
    def __init__(self, model: str, batch_size: int = 10) -> None:
        """DashScope takes 10 texts in a request, Text Embeddings Inference 32, and OpenAI 2,048."""
        self._client, self._model, self._batch_size = OpenAI(), model, batch_size
        self.name = f"{self._client.base_url}{model}"

    def encode(self, texts: Sequence[str], *, query: bool) -> np.ndarray:
        texts = [text or " " for text in texts]  # endpoints refuse an empty text
        rows = []
        for start in range(0, len(texts), self._batch_size):
            batch = texts[start : start + self._batch_size]
            answer = self._client.embeddings.create(model=self._model, input=batch)
            items = sorted(answer.data, key=lambda item: item.index or 0)  # Gemini omits an index of 0
            rows += [item.embedding for item in items]
        vectors = np.array(rows, np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


if __name__ == "__main__":
    model, message = sys.argv[1:]
    router = Router.from_paths([], builtin=True, model=RemoteEncoder(model))
    for found in router.search(message, k=3):
        print(f"{found.confidence:.2f} {found.id}")
