"""Reading the labelled data: the public suites, and the model-labelled cases in `labels/`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml
from catalogues import Catalogue

from skill_router import Encoder, Skill
from skill_router.evaluation import Case, read_suite
from skill_router.evaluation.suite import catalogue, read_no_skill

LABELS = Path(__file__).with_name("labels")
SKILL_SUITES = ("nvidia", "pm", "salesforce", "addy", "sdd", "buildkite")
OTHER_SUITES = ("toole", "clinc150", "dialogues")
UNRELATED = ("nvidia", "pm", "salesforce", "buildkite")  # no skill of one serves the cases of another


def public_suite(bench: Path, name: str, encoder: Encoder) -> Catalogue:
    folder = bench / "suites" / name
    files = [folder / "queries.jsonl", *LABELS.glob(f"suites/{name}.jsonl")]
    return _on_disk(name, folder / "skills", files, encoder)


def large_library(bench: Path, encoder: Encoder) -> Catalogue:
    return _on_disk("library", bench / "library" / "skills", sorted(LABELS.glob("library-*.jsonl")), encoder)


def own_catalogues(encoder: Encoder) -> list[Catalogue]:
    catalogues = []
    for file in sorted(LABELS.glob("catalogues/*.yaml")):
        content = yaml.safe_load(file.read_bytes())
        cases = [Case(**case | {"history": turns(case.get("history", []))}) for case in content["cases"]]
        for conversation in content["conversations"]:
            texts, ids = zip(*(turn.popitem() for turn in conversation), strict=True)
            cases += [
                Case(text, [id] if id else [], history=turns(texts[:number]), group="conversation")
                for number, (text, id) in enumerate(zip(texts, ids, strict=True))
            ]
        bodies = content.get("bodies", {})
        skills = [Skill(id, description, bodies.get(id)) for id, description in content["skills"].items()]
        catalogues.append(Catalogue.of("own", skills, cases, encoder))
    return catalogues


def no_skill(name: str) -> list[Case]:
    return read_no_skill(LABELS / f"{name}.jsonl")


def replies() -> list[str]:
    """Messages that go on with the task before them, whatever it was."""
    return (LABELS / "replies.txt").read_text("utf-8").splitlines()


def turns(texts: Sequence[str]) -> list[dict[str, str]]:
    return [{"role": "user", "content": text} for text in texts]


def _on_disk(name: str, folder: Path, files: Sequence[Path], encoder: Encoder) -> Catalogue:
    library = catalogue([folder], None)
    skills = [replace(s, body=library.read_body(s)) for s in library.skills.values() if not s.manual_only]
    cases = [case for file in files for case in read_suite(file, skills=folder).cases]
    return Catalogue.of(name, skills, cases, encoder)
