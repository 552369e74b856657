"""Work vectors: the kind of work that a message asks for, or that a skill offers.

"Ship it to a PR" and "Open a pull request" share no word and little cosine. A small network of our own, the
work head, reads a model's token states, and the dot product of its vectors says that the one needs the other.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skill_router.index.encoders import Encoder, Vectors, checked_vectors
from skill_router.index.hub import decline_telemetry
from skill_router.index.passages import passages
from skill_router.values.skill import Skill

FITS = Path(__file__).parents[1] / "fits"
ASKED, OFFERED = "asked.onnx", "offered.onnx"  # the head's two sides
WORK_SIZE = 64  # after these numbers comes the chance of each of some fixed kinds of work
NO_WORK: Vectors = np.empty(0, np.float32)


class Embedding(NamedTuple):
    vector: Vectors
    work: Vectors = NO_WORK


class FittedEncoder(ABC):
    """A model for which we fitted a work head and a ranker. `models/` has their card and their scripts."""

    tunes_layers: bool  # whether the head has transformer layers, and so reads a state for each token

    def __init__(self, name: str, fit: Path) -> None:
        self.name, self.fit = name, fit  # the folder that holds both

    @abstractmethod
    def read(self, texts: Sequence[str]) -> list[tuple[Vectors, Vectors]]:
        """Each text's unit vector, and the states that the head reads, indexed [token, dimension]."""

    def encode(self, texts: Sequence[str], *, query: bool) -> Vectors:
        return np.array([vector for vector, _ in self.read(texts)], np.float32)

    def unread_script(self, text: str) -> str | None:
        """The name of the text's script, if the model cannot read it."""
        return None

    def read_skills(self, skills: Sequence[Skill]) -> list[tuple[Vectors, Vectors]]:
        """As `read`. A skill has one state: the vectors of its heading and of its name."""
        texts = [text for each in map(passages, skills) for text in (each.heading, each.name)]
        vectors = self.encode(texts, query=False)
        return [(pair[0], pair.reshape(1, -1)) for pair in vectors.reshape(len(skills), 2, -1)]

    def embed_with_work(self, messages: Sequence[str]) -> list[Embedding]:
        return [Embedding(vector, self._work(ASKED, states)) for vector, states in self.read(messages)]

    def offers(self, skills: Sequence[Skill]) -> list[Vectors]:
        return [self._work(OFFERED, states) for _, states in self.read_skills(skills)]

    @cached_property
    def work_name(self) -> str:
        """As `name`, and it changes with the head, whose description is its checksum."""
        return "+".join([self.name, *(side.get_modelmeta().description for side in self._sides.values())])

    def _work(self, side: str, states: Vectors) -> Vectors:
        work: Vectors = self._sides[side].run(None, {"states": states[None]})[0][0]
        return work

    @cached_property
    def _sides(self) -> dict[str, Any]:
        load = onnx_loader()
        return {side: load(str(self.fit / side)) for side in (ASKED, OFFERED)}


def full_name(encoder: Encoder) -> str:
    return encoder.work_name if isinstance(encoder, FittedEncoder) else encoder.name


def embed_messages(encoder: Encoder, texts: Sequence[str], *, work: bool = True) -> list[Embedding]:
    """Only a fitted encoder gives work vectors."""
    if work and isinstance(encoder, FittedEncoder):
        return encoder.embed_with_work(texts)
    return list(map(Embedding, checked_vectors(encoder, texts, query=True)))


def offers_of(skills: Sequence[Skill], encoder: Encoder) -> NDArray[np.float16]:
    """A work vector for each skill."""
    if not isinstance(encoder, FittedEncoder):
        return np.empty((len(skills), 0), np.float16)
    return np.array(encoder.offers(skills), np.float16)


def onnx_loader() -> Callable[[str | bytes], Any]:
    """From a model's path or bytes to its session."""
    decline_telemetry()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # A second thread spins while it waits, which made two routing processes three times slower each.
    options.intra_op_num_threads = 1
    return partial(onnxruntime.InferenceSession, sess_options=options, providers=["CPUExecutionProvider"])
