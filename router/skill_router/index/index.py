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

from skill_router.index.encoders import Encoder, Vectors, checked_vectors, unit, wrong_answer
from skill_router.index.passages import on_topic, passages
from skill_router.index.postings import Fields, Postings, Rows, merged, moved, postings_of
from skill_router.index.probes import CosineScale
from skill_router.index.terms import terms
from skill_router.index.work import WORK_SIZE, offers_of
from skill_router.values.skill import Skill

NAME_PASSAGE, SENTENCE_PASSAGE, EXAMPLE_PASSAGE, EXCLUSION_PASSAGE = KINDS = range(4)

Mask = NDArray[np.bool_]  # for each row, whether it may be a candidate


@dataclass(frozen=True)
class Index:
    probes: Vectors
    # One row for each skill.
    digests: NDArray[np.bytes_]
    centroids: NDArray[np.float16]
    offers: NDArray[np.float16]  # work vectors, which are empty unless the encoder is a fitted one
    lengths: NDArray[np.float32]  # of each field, in terms
    # One row for each passage, sorted by owner.
    owners: Rows
    kinds: NDArray[np.uint8]
    passages: NDArray[np.int8]  # directions only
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
        cut = [passages(skill) for skill in skills]
        texts = list(dict.fromkeys(t for p in cut for t in (p.name, p.summary, *p.details, *p.exclusions)))
        vectors = checked_vectors(encoder, texts, query=False)
        if vectors.shape[1] != probes.shape[1]:
            raise wrong_answer(encoder, f"rows of {vectors.shape[1]}, after rows of {probes.shape[1]}")
        vector = dict(zip(texts, vectors, strict=True))

        centroids, lengths, postings, stored = [], [], [], []
        for row, (skill, parts) in enumerate(zip(skills, cut, strict=True)):
            # Examples say more than a description does, and the more of them, the more so.
            details = np.mean([vector[text] for text in parts.details], axis=0) * (
                1 + len(skill.examples) ** 0.5
            )
            centroids.append(unit(vector[parts.summary] + vector[parts.name] / 2 + details))
            stored += [(row, NAME_PASSAGE, parts.name)]
            stored += [(row, SENTENCE_PASSAGE, text) for text in parts.sentences]
            stored += [(row, EXAMPLE_PASSAGE, text) for text in parts.examples]
            stored += [(row, EXCLUSION_PASSAGE, text) for text in parts.exclusions]

            name, description = (
                terms(parts.name),
                terms(" ".join([parts.summary, *skill.examples, *skill.tags])),
            )
            own_body = body(skill).removeprefix(
                skill.description
            )  # a skill without one repeats its description
            text = np.concatenate([name, description, terms(on_topic(own_body))])
            fields = Fields(name, description, terms(" ".join(parts.exclusions)), text)
            lengths.append([len(field) for field in fields])
            postings.append(postings_of(fields, row))

        owners, kinds, stored_texts = zip(*stored, strict=True)
        directions = np.stack([vector[text] for text in stored_texts])
        return cls(
            probes,
            digests=np.array(digests),
            centroids=np.array(centroids, dtype=np.float16),
            offers=offers_of(skills, encoder),
            lengths=np.array(lengths, dtype=np.float32),
            owners=np.array(owners, dtype=np.intp),
            kinds=np.array(kinds, dtype=np.uint8),
            passages=np.rint(directions * 127 / np.abs(directions).max(axis=1, keepdims=True)).astype(
                np.int8
            ),
            postings=merged(postings),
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
            offers=gather([donor.offers for donor in donors], rows),
            lengths=gather([donor.lengths for donor in donors], rows),
            owners=gather([owners], owners),
            kinds=gather([donor.kinds for donor in donors], owners),
            passages=gather([donor.passages for donor in donors], owners),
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

    def work_scores(self, asked: Vectors) -> Vectors:
        """For every skill, how well its work matches the work asked for, as log-odds."""
        return self._work_vectors @ asked[:WORK_SIZE]

    def centroids_at(self, rows: Rows) -> Vectors:
        return self.centroids[rows].astype(np.float32)

    def best_passages(self, vector: Vectors, rows: Rows) -> Vectors:
        """The best cosine among each skill's passages, indexed [kind, skill]; NaN where it has none."""
        starts = self.owners.searchsorted(rows)
        sizes = self.owners.searchsorted(rows, side="right") - starts
        places = np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
        best = np.full((len(KINDS), len(rows)), np.nan, dtype=np.float32)
        cells = self.kinds[places], np.repeat(np.arange(len(rows)), sizes)
        np.fmax.at(best, cells, unit(self.passages[places]) @ vector)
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
    def _work_vectors(self) -> Vectors:
        return self.offers[:, :WORK_SIZE].astype(np.float32)

    @cached_property
    def _faiss(self) -> Any:
        """It keeps the centroids' half precision, as reading them is most of a search's time."""
        faiss = _imported_faiss()
        half = faiss.ScalarQuantizer.QT_fp16
        flat = faiss.IndexScalarQuantizer(self.centroids.shape[1], half, faiss.METRIC_INNER_PRODUCT)
        with _one_thread():
            flat.add(self.centroids.astype(np.float32))
        return flat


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
