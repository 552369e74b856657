"""IBM's Granite embedding model, with int8 weights on ONNX Runtime.

The hub has its weights but no ONNX file, so the package has a graph without weights.
"""

import json
import mmap
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.hub import PinnedModel
from skill_router.index.runtime import session
from skill_router.index.tokenizer import Tokenizer
from skill_router.values.unicode import without_surrogates

GRANITE = PinnedModel(
    "ibm-granite/granite-embedding-97m-multilingual-r2",
    "d0638e6c9b1f30388df3fd3187951b547c422883",
    {"tokenizer.json": 25_301_672, "model.safetensors": 194_889_568},
)
GRAPH = Path(__file__).with_name("granite.onnx")  # written by models/graph.py
FIRST_TOKENS, LAST_TOKENS = 72, 56  # all that is read of a long text: a request comes at either end
LARGEST_WEIGHT = 64  # with 127, int8 products overflow on processors without VNNI


class Granite:
    def __init__(self, *, download: bool = True) -> None:
        vocabulary, weights = GRANITE.files(download)
        with GRANITE.reading():
            self._tokenizer, self._file = Tokenizer(vocabulary), mapped(weights)
            tensors = read_tensors(self._file)
        self._embeddings = tensors.pop("embeddings.tok_embeddings.weight")  # 140 MB, which stay on disk
        self._session = session(GRAPH, _quantized(tensors))
        self.tokens = lru_cache(maxsize=16)(self._tokens)

    def states(self, text: str) -> Vectors:
        """The hidden states after every third layer, indexed [token, layer, dimension].

        A run takes one text. The int8 scales are set per run, so texts in a batch would affect each other.
        """
        embeddings = floats(self._embeddings[[id for id, _ in self.tokens(text)]])
        if sys.platform != "win32":  # or each page that was ever read would stay in this process's memory
            self._file.madvise(mmap.MADV_DONTNEED)
        states: Vectors = self._session.run(None, {"embeddings": embeddings[None]})[0][0]
        return states

    def _tokens(self, text: str) -> list[tuple[int, int]]:
        """As `Tokenizer.tokens`, without the middle of a long text."""
        tokens = self._tokenizer.tokens(without_surrogates(text))
        del tokens[FIRST_TOKENS:-LAST_TOKENS]
        return tokens


def mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as stream:
        return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)


def read_tensors(file: mmap.mmap) -> dict[str, Any]:
    """The bits of each bfloat16 tensor, which the safetensors library cannot give to numpy."""
    content = np.frombuffer(file, np.uint8)
    start = 8 + int(content[:8].view("<u8")[0])
    return {
        name: content[start:][slice(*entry["data_offsets"])].view("<u2").reshape(entry["shape"])
        for name, entry in json.loads(content[8:start].tobytes()).items()
        if name != "__metadata__"
    }


def _quantized(tensors: dict[str, Any]) -> dict[str, Any]:
    """Each matrix becomes int8, with a scale for each of its outputs."""
    weights = {}
    for name, bits in tensors.items():
        values = floats(bits)
        if values.ndim == 2:
            scales = weights[f"{name}.scales"] = floats((bits & 0x7FFF).max(axis=1)) / LARGEST_WEIGHT
            values /= scales[:, None]
            values = np.ascontiguousarray(np.rint(values, out=values).astype(np.int8).T)
        weights[name] = values
    return weights


def floats(bfloat16: Any) -> Any:
    return np.left_shift(bfloat16, 16, dtype=np.uint32).view(np.float32)
