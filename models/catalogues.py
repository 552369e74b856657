"""The labelled data that the ranker is fitted on: the public suites, and our own model-labelled cases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from skill_router import Skill
from skill_router.evaluation import Case, read_suite
from skill_router.evaluation.suite import catalogue, read_no_skill
from skill_router.index.encoders import Encoder, OnnxEncoder
from skill_router.index.index import Index
from skill_router.index.probes import embed_probes
from skill_router.index.terms import words
from skill_router.routing.features import Evidence, evidence
from skill_router.routing.meaning import MESSAGE_CHARACTERS
from skill_router.routing.typed import ends
from skill_router.storage import atomic_write, cache_folder, digest

LABELS = Path(__file__).with_name("labels")
SKILL_SUITES = ("nvidia", "pm", "salesforce", "addy", "sdd", "buildkite")
OTHER_SUITES = ("toole", "clinc150", "dialogues")


class RememberingEncoder(OnnxEncoder):
    """Keeps its vectors on disk, as embedding is most of the cost of a fit."""

    def __init__(self) -> None:
        super().__init__()
        self._file = cache_folder("fit") / f"{digest(self.name)}.npz"
        self._known = {}
        if self._file.exists():
            with np.load(self._file) as saved:
                self._known = dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))

    def encode(self, texts, *, query):
        if new := [text for text in dict.fromkeys(texts) if digest(text) not in self._known]:
            self._known |= zip(map(digest, new), super().encode(new, query=query), strict=True)
        return np.stack([self._known[digest(text)] for text in texts])

    def save(self) -> None:
        with atomic_write(self._file) as stream:
            np.savez(stream, keys=list(self._known), vectors=list(self._known.values()))


@dataclass(frozen=True, eq=False)
class Catalogue:
    name: str  # of the suite, so that it can be held out
    skills: Sequence[Skill]
    index: Index
    cases: Sequence[Case]
    encoder: Encoder

    @classmethod
    def of(cls, name, skills, cases, encoder):
        keys = [f"{name} {skill.id}".encode() for skill in skills]
        return cls(
            name,
            skills,
            Index.of(skills, keys, lambda skill: skill.body or "", encoder, embed_probes(encoder)),
            cases,
            encoder,
        )

    def rows(self, ids: Sequence[str]) -> list[int]:
        return [row for row, skill in enumerate(self.skills) if skill.id in ids]

    @cache
    def evidence(self, text: str, foreign: bool) -> Evidence:
        text = ends(text, MESSAGE_CHARACTERS)
        vector = self.encoder.encode([text], query=True)[0]
        if foreign:  # as in a real language, the odd word is the same as in English
            text = " ".join(
                f"q{word}z" if number % 5 < 4 else word for number, word in enumerate(words(text))
            )
        return evidence(self.index, text, vector)

    def without_bodies(self):
        return self.of(
            self.name, [replace(skill, body="") for skill in self.skills], self.cases, self.encoder
        )

    def subset(self, rows):
        index = Index.gathered(self.index.digests[rows].tolist(), [self.index])
        return replace(self, skills=[self.skills[row] for row in rows], index=index)

    def padded(self, other):
        index = Index.gathered(
            [*self.index.digests.tolist(), *other.index.digests.tolist()], [self.index, other.index]
        )
        return replace(self, skills=[*self.skills, *other.skills], index=index)


def public_suite(bench: Path, name: str, encoder) -> Catalogue:
    suite = read_suite(bench / "suites" / name)
    return Catalogue.of(name, _skills(suite.skills), suite.cases, encoder)


def large_library(bench: Path, encoder) -> Catalogue:
    folder = bench / "library" / "skills"
    files = sorted(LABELS.glob("library-*.jsonl"))
    cases = [case for file in files for case in read_suite(file, skills=folder).cases]
    return Catalogue.of("library", _skills([folder]), cases, encoder)


def own_catalogues(encoder) -> list[Catalogue]:
    catalogues = []
    for file in sorted((LABELS / "catalogues").glob("*.yaml")):
        content = yaml.safe_load(file.read_bytes())
        cases = [Case(**case | {"history": turns(case.get("history", []))}) for case in content["cases"]]
        for conversation in content["conversations"]:
            texts, ids = zip(*(turn.popitem() for turn in conversation), strict=True)
            cases += [
                Case(text, [id] if id else [], history=turns(texts[:number]), group="conversation")
                for number, (text, id) in enumerate(zip(texts, ids, strict=True))
            ]
        catalogues.append(
            Catalogue.of("own", [Skill(*item) for item in content["skills"].items()], cases, encoder)
        )
    return catalogues


def chatter() -> list[Case]:
    return read_no_skill(LABELS / "chatter.jsonl")


def _skills(paths):
    library = catalogue(paths, None)
    return [replace(s, body=library.read_body(s)) for s in library.skills.values() if not s.manual_only]


def turns(texts):
    return [{"role": "user", "content": text} for text in texts]
