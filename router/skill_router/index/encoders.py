"""Text to vectors: int8 MiniLM on ONNX Runtime by default, sentence-transformers for any other model."""

import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from skill_router.system.storage import digest
from skill_router.values.errors import RouterError, missing_extra

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Keys the cache, so it must change whenever the vectors do."""

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        """One unit vector per text. `query` tells a user's message from a skill's text."""


class OnnxEncoder:
    """The default model. It starts in a fraction of the time and memory that torch needs."""

    REPOSITORY = "Xenova/all-MiniLM-L6-v2"
    REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
    MODEL_FILE = "onnx/model_quantized.onnx"
    MAX_TOKENS = 256  # as sentence-transformers sets it for this model
    MANY_TEXTS = 3  # enough to pay for starting threads

    name = f"{REPOSITORY}@{REVISION}"

    def __init__(self, *, download: bool = True) -> None:
        _decline_telemetry()
        import onnxruntime
        from tokenizers import Tokenizer

        vocabulary, weights = (self._fetch(file, download) for file in ("tokenizer.json", self.MODEL_FILE))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        try:
            self._tokenizer = Tokenizer.from_file(vocabulary)
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        except Exception as error:
            folder = Path(vocabulary).parents[2]
            raise RouterError(
                f"the downloaded model is damaged: delete {folder} to fetch it again"
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self.MAX_TOKENS)

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        # One text per run: int8 scales are set per batch, so in a batch a vector depends on its neighbours.
        if len(texts) < self.MANY_TEXTS:
            return np.array([self._encode_one(text) for text in texts], dtype=np.float32)
        with ThreadPoolExecutor(os.cpu_count()) as threads:  # a pool that was kept would hang after a fork
            return np.array(list(threads.map(self._encode_one, texts)))

    def _encode_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(_well_formed(text)).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit(self._session.run(None, inputs)[0][0].sum(axis=0))

    def _fetch(self, file: str, download: bool) -> str:
        from huggingface_hub import constants

        # The hub's cache layout is documented; reading it directly saves importing the HTTP client.
        folder = f"models--{self.REPOSITORY.replace('/', '--')}"
        path = Path(constants.HF_HUB_CACHE, folder, "snapshots", self.REVISION, file)
        if path.is_file():
            return str(path)
        if not download:
            raise _not_downloaded(self.REPOSITORY)
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        with _loading(self.REPOSITORY):
            # Offline, this fails at once and says why; the download would first retry for half a minute.
            url = hf_hub_url(self.REPOSITORY, file, revision=self.REVISION)
            get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)
            return hf_hub_download(self.REPOSITORY, file, revision=self.REVISION)


class SentenceTransformerEncoder:
    """Any sentence-transformers model, with its query and document prompts, on a GPU if there is one."""

    def __init__(self, model: str, *, download: bool = True) -> None:
        model = os.path.expanduser(model)
        if (model.startswith(".") or os.path.isabs(model)) and not os.path.isdir(model):
            raise RouterError(f"the model folder {model} does not exist: correct the path")
        _decline_telemetry()
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise missing_extra("sentence-transformers", f"the model {model}") from error

        with _loading(model):
            try:
                self._model = SentenceTransformer(model, local_files_only=True)
            except OSError:
                if not download:
                    raise _not_downloaded(model) from None
                self._model = SentenceTransformer(model)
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
                list(map(_well_formed, texts)),
                prompt_name=None if query else self._document_prompt,
                normalize_embeddings=True,
                show_progress_bar=False,
            )
        return np.asarray(vectors, dtype=np.float32)


@lru_cache(maxsize=2)
def load_encoder(model: str | None = None, *, download: bool = True) -> Encoder:
    """Routers in one process share a loaded model."""
    if model is None:
        return OnnxEncoder(download=download)
    return SentenceTransformerEncoder(model, download=download)


def _decline_telemetry() -> None:
    """ONNX Runtime and the hub call home even for a model on disk, unless told not to before they load."""
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
        os.environ.setdefault(name, "1")


def _not_downloaded(model: str) -> RouterError:
    return RouterError(f"the model {model} is not downloaded yet: run skill-router index")


@contextmanager
def _loading(model: str) -> Iterator[None]:
    try:
        yield
    except RouterError:
        raise
    except Exception as error:  # the hub, its HTTP client and the runtimes share no base class
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        fix = "check its files" if os.path.isdir(model) else "check its name and the network"
        raise RouterError(f"cannot load the model {model} ({cause}): {fix}") from error


def _well_formed(text: str) -> str:
    """Tokenizers refuse half a surrogate pair, which JSON and YAML escapes can spell."""
    return text.encode(errors="replace").decode()


def unit(vectors: NDArray[Any]) -> Vectors:
    floats = vectors.astype(np.float32)
    return floats / np.sqrt((floats * floats).sum(axis=-1, keepdims=True))  # type: ignore[no-any-return]
