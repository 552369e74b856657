"""Any other model, through the sentence-transformers extra."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.index.hub import decline_telemetry, loading, not_downloaded
from skill_router.system.storage import digest
from skill_router.values.errors import RouterError, missing_extra
from skill_router.values.unicode import without_surrogates

# Without one of these the library takes a default and says nothing: mean pooling, or an empty vocabulary.
SILENTLY_MISSED = ("modules.json", "sentence_bert_config.json", "tokenizer_config.json", "tokenizer.json")


class SentenceTransformerEncoder:
    """Any sentence-transformers model, with its query and document prompts, on a GPU if there is one."""

    def __init__(self, model: str, *, download: bool = True) -> None:
        model = os.path.expanduser(model)
        if (model.startswith(".") or os.path.isabs(model)) and not os.path.isdir(model):
            raise RouterError(f"the model folder {model} does not exist: correct the path")
        decline_telemetry()
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise missing_extra("sentence-transformers", f"the model {model}") from error

        with loading(model):
            loaded = None
            if _may_be_whole(model):
                with suppress(OSError):
                    loaded = SentenceTransformer(model, local_files_only=True)
            if loaded is None and not download:
                raise not_downloaded(model)
            self._model = SentenceTransformer(model) if loaded is None else loaded
        self._one_at_a_time = threading.Lock()  # its tokenizer cannot be shared between threads
        # Left to itself, the library prefers an empty "document" prompt to a model's "passage" one.
        prompts = self._model.prompts
        self._document_prompt = next(filter(prompts.get, ("document", "passage", "corpus")), None)
        # A folder can be retrained in place, and a name can move to a new revision.
        samples = (weights.detach().flatten()[:16].tolist() for weights in self._model.parameters())
        parts = (prompts, self._model.max_seq_length, self._model, *samples)
        self.name = f"{Path(model).name}@{digest(*map(repr, parts))}"

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        encode = self._model.encode_query if query else self._model.encode_document
        with self._one_at_a_time:
            vectors = encode(
                list(map(without_surrogates, texts)),
                prompt_name=None if query else self._document_prompt,
                normalize_embeddings=True,
                show_progress_bar=False,
            )
        return np.asarray(vectors, dtype=np.float32)


def _may_be_whole(model: str) -> bool:
    """Whether the cache has each such file, or has noted that the hub has none."""
    from huggingface_hub import try_to_load_from_cache

    if os.path.isdir(model):
        return True
    repository = model if "/" in model else f"sentence-transformers/{model}"
    return all(try_to_load_from_cache(repository, file) is not None for file in SILENTLY_MISSED)
