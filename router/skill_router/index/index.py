"""Vectors and postings for a list of skills. A skill's rows depend on that skill and the model alone."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from skill_router.index.embedding import embed_messages, embed_skills
from skill_router.index.encoders import Embedding, Encoder, Vectors, checked_vectors, unit, wrong_answer
from skill_router.index.head import BIAS, MATCH
from skill_router.index.passages import Passages, on_topic, passages
from skill_router.index.postings import Fields, Postings, Rows, merged, moved, postings_of
from skill_router.index.probes import CosineScale
from skill_router.index.terms import terms
from skill_router.values.skill import Skill

HEADING, EXAMPLE, EXCLUSION = PASSAGE_KINDS = range(3)

Mask = NDArray[np.bool_]  # for each row, whether it may be a candidate


@dataclass(frozen=True)
class Index:
    probes: Vectors
    # One row for each skill.
    digests: NDArray[np.bytes_]
    centroids: NDArray[np.float16]  # the heading's vector, moved towards those of the examples
    intents: NDArray[np.float16]
    lengths: NDArray[np.float32]  # of each field, in terms
    # One row for each passage, sorted by owner.
    owners: Rows
    kinds: NDArray[np.uint8]
    passages: NDArray[np.float16]
    passage_intents: NDArray[np.float16]  # of unit length; zero for all but examples
    postings: Postings

    @classmethod
    def of(
        cls,
        skills: Sequence[Skill],
        digests: Sequence[bytes],
        body: Callable[[Skill], str],
        encoder: Encoder,
        probes: Vectors,
    ) -> Self:
        parts = [passages(skill) for skill in skills]
        headings = embed_skills(encoder, [each.heading for each in parts])
        if headings.vectors.shape[1] != probes.shape[1]:
            raise wrong_answer(
                encoder, f"rows of {headings.vectors.shape[1]}, after rows of {probes.shape[1]}"
            )
        example_texts = [text for each in parts for text in each.examples]
        examples = iter(embed_messages(encoder, example_texts, with_clauses=False))
        exclusions = iter(
            checked_vectors(encoder, [text for each in parts for text in each.exclusions], query=False)
        )
        no_intent = np.zeros_like(headings.intents[0, MATCH])

        centroids, stored = [], []
        for row, (each, heading) in enumerate(zip(parts, headings.vectors, strict=True)):
            own = [next(examples) for _ in each.examples]
            # Examples say more than a description does, and the more of them, the more so.
            centroids.append(unit(heading + sum(e.vectors[0] / len(own) ** 0.5 for e in own)))
            stored += [(row, HEADING, heading, no_intent)]
            stored += [(row, EXAMPLE, e.vectors[0], unit(e.intents[0, MATCH])) for e in own]
            stored += [(row, EXCLUSION, next(exclusions), no_intent) for _ in each.exclusions]
        owners, kinds, vectors, intents = zip(*stored, strict=True)
        fields = [_fields(skill, each, body(skill)) for skill, each in zip(skills, parts, strict=True)]
        return cls(
            probes,
            digests=np.array(digests),
            centroids=np.array(centroids, np.float16),
            intents=headings.intents.astype(np.float16),
            lengths=np.array([list(map(len, each)) for each in fields], np.float32),
            owners=np.array(owners, np.intp),
            kinds=np.array(kinds, np.uint8),
            passages=np.array(vectors, np.float16),
            passage_intents=np.array(intents, np.float16),
            postings=merged([postings_of(each, row) for row, each in enumerate(fields)]),
        )

    @classmethod
    def gathered(cls, digests: Sequence[bytes], donors: Sequence[Self]) -> Self:
        """The skills with these digests, in this order, each taken from the first donor that has it."""
        unplaced = {digest: row for row, digest in enumerate(digests)}
        moves = [
            np.array([unplaced.pop(digest, -1) for digest in donor.digests.tolist()], np.intp)
            for donor in donors
        ]
        rows = np.concatenate(moves)
        owners = np.concatenate([move[donor.owners] for donor, move in zip(donors, moves, strict=True)])

        def gather(arrays: list[NDArray[Any]], places: Rows) -> NDArray[Any]:
            return np.concatenate(arrays)[places.argsort(kind="stable")[(places < 0).sum() :]]

        return cls(
            donors[0].probes,
            digests=np.array(digests),
            centroids=gather([donor.centroids for donor in donors], rows),
            intents=gather([donor.intents for donor in donors], rows),
            lengths=gather([donor.lengths for donor in donors], rows),
            owners=gather([owners], owners),
            kinds=gather([donor.kinds for donor in donors], owners),
            passages=gather([donor.passages for donor in donors], owners),
            passage_intents=gather([donor.passage_intents for donor in donors], owners),
            postings=merged([moved(donor.postings, move) for donor, move in zip(donors, moves, strict=True)]),
        )

    def __len__(self) -> int:
        return len(self.digests)

    def nearest(self, vector: Vectors, count: int, among: Mask | None = None) -> Rows:
        """An exact search of the centroids."""
        faiss, only = _imported_faiss(), None
        if among is not None:
            bits = np.packbits(among, bitorder="little")  # named, as FAISS keeps no reference to it
            only = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits))
        with _one_thread():
            rows: Rows = self._faiss.search(vector[None], min(count, len(self)), params=only)[1][0]
        return rows[rows >= 0]

    def intent_scores(self, intent: Vectors) -> Vectors:
        """For every skill, the head's log-odds that a message with this intent needs it."""
        # Not `@`, for which BLAS would start threads.
        scores: Vectors = np.einsum(
            "ij,j->i", self._matching_intents, np.append(np.float32(1), intent[MATCH])
        )
        return scores

    def centroids_at(self, rows: Rows) -> Vectors:
        return self.centroids[rows].astype(np.float32)

    def best_passages(self, message: Embedding, rows: Rows) -> Vectors:
        """The best cosine among each skill's passages, indexed [kind, skill, measure]; NaN where it has none.

        The measures are the whole message's intent, its vector, and the vector of each clause.
        """
        starts = self.owners.searchsorted(rows)
        sizes = self.owners.searchsorted(rows, side="right") - starts
        places = np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
        by_intent = self.passage_intents[places].astype(np.float32) @ unit(message.intents[0, MATCH])
        cosines = np.column_stack([by_intent, self.passages[places].astype(np.float32) @ message.vectors.T])
        best = np.full((len(PASSAGE_KINDS), len(rows), cosines.shape[1]), np.nan, dtype=np.float32)
        np.fmax.at(best, (self.kinds[places], np.repeat(np.arange(len(rows)), sizes)), cosines)
        return best

    @cached_property
    def cosine_scale(self) -> CosineScale:
        return CosineScale.of(self.probes)

    @cached_property
    def mean_lengths(self) -> Vectors:
        mean: Vectors = np.maximum(self.lengths.mean(axis=0), 1)
        return mean

    @cached_property
    def relative_lengths(self) -> NDArray[np.float32]:
        """Each field's length over its mean length, indexed [field, skill]."""
        return np.ascontiguousarray((self.lengths / self.mean_lengths).T)

    @cached_property
    def _matching_intents(self) -> Vectors:
        return self.intents[:, BIAS:].astype(np.float32)

    @cached_property
    def _faiss(self) -> Any:
        """It keeps the centroids' half precision, as reading them is most of a search's time."""
        faiss = _imported_faiss()
        half = faiss.ScalarQuantizer.QT_fp16
        flat = faiss.IndexScalarQuantizer(self.centroids.shape[1], half, faiss.METRIC_INNER_PRODUCT)
        with _one_thread():
            flat.add(self.centroids.astype(np.float32))
        return flat


def _fields(skill: Skill, parts: Passages, body: str) -> Fields:
    name, description = terms(parts.name), terms(" ".join([parts.summary, *skill.tags]))
    own_body = terms(
        on_topic(body.removeprefix(skill.description))
    )  # a skill with none repeats its description
    examples, exclusions = terms(" ".join(skill.examples)), terms(" ".join(parts.exclusions))
    return Fields(name, description, examples, exclusions, np.concatenate([name, description, own_body]))


@cache
def _imported_faiss() -> Any:
    if sys.platform == "darwin":  # FAISS and torch each bring an OpenMP there, and the second would abort
        os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "TRUE")
    import faiss

    return faiss


@contextmanager
def _one_thread() -> Iterator[None]:
    """One search gains nothing from more. On macOS, they would also crash beside torch's own OpenMP."""
    faiss = _imported_faiss()
    before = faiss.omp_get_max_threads()  # each thread has its own setting
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(before)
