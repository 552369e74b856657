"""The multilingual model's network, in numpy: its hub files are for torch, which is far larger than it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from skill_router.index.encoders import Vectors

# From the pinned model's config.json.
LAYERS, HEADS, HEAD_SIZE = 12, 12, 32
GLOBAL_EVERY, WINDOW = 3, 64  # the other layers see this many tokens to each side
GLOBAL_THETA, LOCAL_THETA = 150_000, 160_000


class ModernBert:
    def __init__(self, safetensors: Path) -> None:
        tensors = _tensors(safetensors)
        self._words = tensors.pop("embeddings.tok_embeddings.weight")  # most of the file: it stays on disk
        self._weights = {name.removesuffix(".weight"): _floats(values) for name, values in tensors.items()}

    def states(self, texts: Sequence[Sequence[int]]) -> list[Vectors]:
        """For each text's token ids, the last layer's vector of each token."""
        starts = np.cumsum([len(ids) for ids in texts])[:-1]
        places = np.concatenate([np.arange(len(ids)) for ids in texts])
        turns = {theta: _turns(places, theta) for theta in (GLOBAL_THETA, LOCAL_THETA)}
        hidden = self._normed(_floats(self._words[np.concatenate(texts)]), "embeddings.norm")
        for number in range(LAYERS):
            layer, is_global = f"layers.{number}", number % GLOBAL_EVERY == 0
            normed = self._normed(hidden, f"{layer}.attn_norm") if number else hidden
            parts = self._linear(normed, f"{layer}.attn.Wqkv").reshape(-1, 3, HEADS, HEAD_SIZE)
            parts[:, :2] = _turned(parts[:, :2], *turns[GLOBAL_THETA if is_global else LOCAL_THETA])
            attended = np.concatenate([_attended(text, is_global) for text in np.split(parts, starts)])
            hidden = hidden + self._linear(attended, f"{layer}.attn.Wo")
            widened = self._linear(self._normed(hidden, f"{layer}.mlp_norm"), f"{layer}.mlp.Wi")
            value, gate = np.split(widened, 2, axis=1)
            silu = value * (1 + np.tanh(value / 2)) / 2
            hidden = hidden + self._linear(silu * gate, f"{layer}.mlp.Wo")
        return np.split(self._normed(hidden, "final_norm"), starts)

    def _linear(self, values: Vectors, name: str) -> Vectors:
        return values @ self._weights[name].T

    def _normed(self, values: Vectors, name: str) -> Any:
        centred = values - values.mean(axis=1, keepdims=True)
        return centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-5) * self._weights[name]


def _attended(parts: Vectors, is_global: bool) -> Any:
    """`parts` is indexed [token, query or key or value, head, dimension]."""
    queries, keys, values = parts.transpose(1, 2, 0, 3)
    scores = queries @ keys.transpose(0, 2, 1) / HEAD_SIZE**0.5
    if not is_global and len(parts) > WINDOW:
        places = np.arange(len(parts))
        scores[:, abs(places[:, None] - places) > WINDOW] = -np.inf
    shares = np.exp(scores - scores.max(axis=2, keepdims=True))
    return (shares @ values / shares.sum(axis=2, keepdims=True)).transpose(1, 0, 2).reshape(len(parts), -1)


def _turns(places: Any, theta: int) -> tuple[Vectors, Vectors]:
    """Rotary position embedding: the cosine and sine by which each token's pairs of dimensions turn."""
    angles = places[:, None, None, None] * theta ** -(np.arange(0, HEAD_SIZE, 2) / HEAD_SIZE)
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def _turned(values: Vectors, cosine: Vectors, sine: Vectors) -> Vectors:
    first, second = np.split(values, 2, axis=-1)
    return np.concatenate([first * cosine - second * sine, second * cosine + first * sine], axis=-1)


def _tensors(path: Path) -> dict[str, Any]:
    """The safetensors library cannot give bfloat16 to numpy, so these are its bits."""
    content = np.memmap(path, np.uint8, "r")
    start = 8 + int(content[:8].view("<u8")[0])
    return {
        name: content[start:][slice(*entry["data_offsets"])].view("<u2").reshape(entry["shape"])
        for name, entry in json.loads(content[8:start].tobytes()).items()
        if name != "__metadata__"
    }


def _floats(bfloat16: Any) -> Vectors:
    return (np.asarray(bfloat16, np.uint32) << 16).view(np.float32)
