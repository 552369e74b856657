"""The default model: int8 MiniLM on ONNX Runtime, which starts in a fraction of the time that torch needs."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from skill_router.index.encoders import Vectors, unit, well_formed
from skill_router.index.hub import PinnedModel
from skill_router.index.scripts import gibberish, other_script
from skill_router.index.work import FITS, FittedEncoder, onnx_loader

MINILM = PinnedModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {"tokenizer.json": 711_661, "onnx/model_quantized.onnx": 22_972_370},
)
MAX_TOKENS = 256  # as sentence-transformers sets it for this model
MANY_TEXTS = 3  # enough to pay for starting threads
SHARED_LAYERS = 3  # the work head is a tuned copy of the others
FIRST_TOKENS, LAST_TOKENS = 44, 28  # all that the head reads of a long message: a request comes at either end

_SHARED_STATES = f"/encoder/layer.{SHARED_LAYERS - 1}/output/LayerNorm/Add_1_output_0"


class MiniLmEncoder(FittedEncoder):
    tunes_layers = True

    def __init__(self, fit: Path = FITS / "default", *, download: bool = True) -> None:
        from tokenizers import Tokenizer

        vocabulary, weights = MINILM.files(download)
        load = onnx_loader()  # a runtime that fails to start is no fault of the download
        with MINILM.reading():
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
            self._session = load(weights.read_bytes() + _extra_output(_SHARED_STATES))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        super().__init__(MINILM.name, fit)

    def read(self, texts: Sequence[str]) -> list[tuple[Vectors, Vectors]]:
        # One text per run: int8 scales are set per batch, so in a batch a vector depends on its neighbours.
        if len(texts) < MANY_TEXTS:
            return list(map(self._read_one, texts))
        with ThreadPoolExecutor(os.cpu_count()) as threads:  # a pool that was kept would hang after a fork
            return list(threads.map(self._read_one, texts))

    def unread_script(self, text: str) -> str | None:
        return other_script(text)

    def _read_one(self, text: str) -> tuple[Vectors, Vectors]:
        vector, states = self._run(text)
        if other_script(text):  # to this model any two such texts are alike, and that part must not count
            script, _ = self._run(gibberish(text))
            vector = unit(vector - 0.99 * (vector @ script) * script)  # not all, lest nothing be left
        return vector, states

    def _run(self, text: str) -> tuple[Vectors, Vectors]:
        ids = np.array([self._tokenizer.encode(well_formed(text)).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [last], [shared] = self._session.run(None, inputs)
        if len(shared) > FIRST_TOKENS + LAST_TOKENS:
            shared = np.concatenate([shared[:FIRST_TOKENS], shared[-LAST_TOKENS:]])
        return unit(last.sum(axis=0)), shared


def _extra_output(name: str) -> bytes:
    """Protobuf merges what is appended to a message. This is `ModelProto(graph={output: [{name}]})`."""
    content = name.encode()
    for field in (1, 12, 7):
        content = bytes([field << 3 | 2, len(content)]) + content
    return content
