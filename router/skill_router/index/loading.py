"""From the `model` setting to an encoder."""

from collections.abc import Callable
from functools import lru_cache

from skill_router.index.encoders import Encoder
from skill_router.index.minilm import MiniLmEncoder
from skill_router.index.multilingual import MultilingualEncoder
from skill_router.index.sentence_transformer import SentenceTransformerEncoder
from skill_router.index.work import FittedEncoder

FITTED: dict[str, Callable[..., FittedEncoder]] = {
    "default": MiniLmEncoder,
    "multilingual": MultilingualEncoder,
}


@lru_cache(maxsize=2)
def load_encoder(model: str | None = None, *, download: bool = True) -> Encoder:
    """Routers in one process share a loaded model."""
    if fitted := FITTED.get(model or "default"):
        return fitted(download=download)
    return SentenceTransformerEncoder(model or "", download=download)
