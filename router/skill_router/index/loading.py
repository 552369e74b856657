"""From the `model` setting to an encoder."""

from functools import lru_cache

from skill_router.index.default_encoder import DefaultEncoder
from skill_router.index.encoders import Encoder
from skill_router.index.granite import Granite
from skill_router.index.sentence_transformer import SentenceTransformerEncoder

DEFAULT_NAMES = (None, "", "default", "multilingual")


def load_encoder(model: str | None = None, *, download: bool = True) -> Encoder:
    """From the `model` setting. Routers in one process share a loaded model."""
    return _loaded(None if model in DEFAULT_NAMES else model, download)


@lru_cache(maxsize=2)
def _loaded(model: str | None, download: bool) -> Encoder:
    if model is None:
        return DefaultEncoder(Granite(download=download))
    return SentenceTransformerEncoder(model, download=download)
