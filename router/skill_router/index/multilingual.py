"""`model = "multilingual"`: IBM's Granite embedding model, for messages and skills in other languages."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from skill_router.index.encoders import Vectors, unit, well_formed
from skill_router.index.hub import PinnedModel
from skill_router.index.modernbert import ModernBert
from skill_router.index.work import FITS, FittedEncoder

GRANITE = PinnedModel(
    "ibm-granite/granite-embedding-97m-multilingual-r2",
    "d0638e6c9b1f30388df3fd3187951b547c422883",
    {"tokenizer.json": 25_301_672, "model.safetensors": 194_889_568},
)
MAX_TOKENS = 256
BATCH = 16


class MultilingualEncoder(FittedEncoder):
    tunes_layers = False

    def __init__(self, fit: Path = FITS / "multilingual", *, download: bool = True) -> None:
        from tokenizers import Tokenizer

        vocabulary, weights = GRANITE.files(download)
        with GRANITE.reading():
            self._tokenizer, self._network = Tokenizer.from_file(str(vocabulary)), ModernBert(weights)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        super().__init__(GRANITE.name, fit)

    def read(self, texts: Sequence[str]) -> list[tuple[Vectors, Vectors]]:
        """A text's vector is its first token's. The head reads that, beside the mean of all its tokens."""
        ids = [self._tokenizer.encode(well_formed(text)).ids for text in texts]
        batches = (self._network.states(ids[start : start + BATCH]) for start in range(0, len(ids), BATCH))
        pairs = (unit(np.array([states[0], states.mean(axis=0)])) for batch in batches for states in batch)
        return [(pair[0], pair.reshape(1, -1)) for pair in pairs]
