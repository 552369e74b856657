"""What we are compared with, each in the set-up that docs/accuracy.md explains.

Imports are local, so that a timed process loads only its own. As a script, it indexes a folder with one peer.
"""

import asyncio
import logging
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from measures.endpoint import endpoint
from skill_router import Skill
from skill_router.evaluation.suite import catalogue
from skill_router.index.encoders import Encoder
from skill_router.index.loading import load_encoder
from skill_router.values.decision import RANKING_LENGTH, Ranked

US, BASELINE = "skill-router", "plain baseline"
MODEL = "sentence-transformers/all-MiniLM-L6-v2"  # it embeds messages and skills alike

Search = Callable[[str], list[Ranked]]


def skills_at(paths: Sequence[Path]) -> list[Skill]:
    """Those that we could select by meaning. A body that only repeats the description is left out."""
    library = catalogue(paths, None)
    return [
        replace(skill, body=library.read_body(skill).removeprefix(skill.description))
        for skill in library.skills.values()
        if skill.active and not skill.manual_only
    ]


def _heading(skill: Skill) -> str:
    return f"{re.sub('[-_]', ' ', skill.name or skill.id)}: {skill.description}"


def plain(skills: Sequence[Skill], encoder: Encoder) -> Search:
    import faiss

    embed = partial(encoder.encode, query=True)
    vectors = embed([" ".join([_heading(skill), *skill.examples]) for skill in skills])
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)

    def search(text: str) -> list[Ranked]:
        [scores], [rows] = index.search(embed([text]), min(RANKING_LENGTH, len(skills)))
        return [Ranked(skills[row].id, float(score)) for row, score in zip(rows, scores, strict=True)]

    return search


def bm25(skills: Sequence[Skill], encoder: Encoder) -> Search:
    import bm25s
    from Stemmer import Stemmer

    tokenize = partial(bm25s.tokenize, stemmer=Stemmer("english"), return_ids=False, show_progress=False)
    headings = (" ".join([_heading(skill), *skill.examples, *skill.tags]) for skill in skills)
    texts = [f"{heading} " * 3 + (s.body or "") for heading, s in zip(headings, skills, strict=True)]
    index = bm25s.BM25()
    index.index(tokenize(texts), show_progress=False)

    def search(text: str) -> list[Ranked]:
        count = min(RANKING_LENGTH, len(skills))
        [rows], [scores] = index.retrieve(tokenize(text), k=count, show_progress=False)
        return [Ranked(skills[row].id, float(score)) for row, score in zip(rows, scores, strict=True)]

    return search


def semantic_router(skills: Sequence[Skill], encoder: Encoder) -> Search:
    from semantic_router import IndexedRouter, Route
    from semantic_router.encoders import BM25Encoder, DenseEncoder

    class Shared(DenseEncoder):  # type: ignore[misc]
        def __call__(self, docs: list[str]) -> list[list[float]]:
            vectors: list[list[float]] = encoder.encode(docs, query=True).tolist()
            return vectors

    logging.getLogger("semantic_router").setLevel(logging.WARNING)
    routes = [
        Route(name=s.id, utterances=[_heading(s), s.body or s.description, *s.examples]) for s in skills
    ]
    options = {"sparse_encoder": BM25Encoder(), "alpha": 0.4, "aggregation": "sum"}
    router = IndexedRouter(Shared(name=MODEL), routes, top_k=100, **options)

    def search(text: str) -> list[Ranked]:
        return [Ranked(choice.name, choice.confidence) for choice in router(text, limit=RANKING_LENGTH)]

    return search


def ratel(skills: Sequence[Skill], encoder: Encoder) -> Search:
    import ratel_ai

    catalog = ratel_ai.SkillCatalog(method="hybrid", embedding={"url": endpoint(encoder), "model": MODEL})
    entries = [
        ratel_ai.Skill(
            skill.id,
            skill.name or skill.id,
            skill.description,
            tags=[*skill.tags, *skill.examples],
            experimental_searchable_description=f"{skill.description}\n{skill.body}",
        )
        for skill in skills
    ]
    wait = asyncio.new_event_loop().run_until_complete
    wait(catalog.register(entries))

    def search(text: str) -> list[Ranked]:
        return [Ranked(hit.skill_id, hit.score) for hit in wait(catalog.search_async(text, RANKING_LENGTH))]

    return search


PEERS: dict[str, Callable[[Sequence[Skill], Encoder], Search]] = {
    BASELINE: plain,
    "BM25": bm25,
    "semantic-router": semantic_router,
    "ratel-ai": ratel,
}

if __name__ == "__main__":
    name, folder, message = sys.argv[1:]
    encoder: Any = None if "BM25" in name else load_encoder(MODEL)  # those never embed
    print(PEERS[name](skills_at([Path(folder)]), encoder)(message))
