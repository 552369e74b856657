"""Reading the labelled data: a benchmark folder, of which any part may be absent, and our own `labels/`."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from skill_router import Skill
from skill_router.evaluation import Case, read_suite
from skill_router.evaluation.sessions import with_history
from skill_router.evaluation.suite import catalogue, read_no_skill

LABELS = Path(__file__).with_name("labels")
LIBRARY = "library"


@dataclass(frozen=True, eq=False)
class Source:
    """Skills, and messages that were labelled beside them."""

    name: str
    skills: Sequence[Skill]
    cases: Sequence[Case]
    own: bool = False  # written for this project, and never scored

    @property
    def is_sessions(self) -> bool:
        return any(case.session for case in self.cases)


class Asking(NamedTuple):
    message: str
    asked: Sequence[str]  # kinds of work
    nearby: Sequence[str]
    own: bool


class Offering(NamedTuple):
    skill: Skill
    general: Sequence[str]
    tied: Sequence[str]


@dataclass(frozen=True)
class Labelled:
    sources: Sequence[Source]
    askings: Sequence[Asking]
    offerings: Sequence[Offering]
    chatter: Sequence[Case]  # messages that need no skill
    closings: Sequence[Case]  # those that end a task
    replies: Sequence[str]  # those that go on with the task before them, whatever it was
    no_skill: Sequence[Case]  # the benchmark's, which are only ever scored
    labels: Path  # the folder of our own

    def is_public(self, case: Case) -> bool:
        return not case.source.startswith(f"{self.labels}{os.sep}")


def read_labelled(bench: Path, labels: Path = LABELS) -> Labelled:
    folders = sorted(
        path.parent for group in ("suites", "sessions") for path in bench.glob(f"{group}/*/skills")
    )
    sources = [_on_disk(folder, [folder, *labels.glob(f"suites/{folder.name}.jsonl")]) for folder in folders]
    if (bench / LIBRARY).is_dir():
        sources.append(replace(_on_disk(bench / LIBRARY, sorted(labels.glob("library-*.jsonl"))), own=True))
    written = sorted([*labels.glob("catalogues/*.yaml"), *labels.glob("sessions/*.yaml")])
    return Labelled(
        sources=[*sources, *map(_written, written)],
        askings=_askings(bench, labels),
        offerings=_offerings(bench, labels),
        chatter=_no_skill(labels.glob("chatter.jsonl")),
        closings=_no_skill(labels.glob("closings.jsonl")),
        replies=_lines(labels.glob("replies.txt")),
        no_skill=_no_skill(bench.glob("no-skill/*.jsonl")),
        labels=labels,
    )


def turns(texts: Sequence[str]) -> list[dict[str, str]]:
    return [{"role": "user", "content": text} for text in texts]


def _on_disk(folder: Path, files: Sequence[Path]) -> Source:
    library = catalogue([folder / "skills"], None)
    skills = [replace(s, body=library.read_body(s)) for s in library.skills.values() if not s.manual_only]
    cases = (case for file in files for case in read_suite(file, skills=folder / "skills").cases)
    return Source(folder.name, skills, list(with_history(cases)))


def _written(file: Path) -> Source:
    content = yaml.safe_load(file.read_bytes())
    cases = [Case(**case | {"history": turns(case.get("history", []))}) for case in content.get("cases", ())]
    for conversation in content.get("conversations", ()):
        texts, ids = zip(*(turn.popitem() for turn in conversation), strict=True)
        cases += [
            Case(text, [id] if id else [], history=turns(texts[:number]), group="conversation")
            for number, (text, id) in enumerate(zip(texts, ids, strict=True))
        ]
    for number, session in enumerate(content.get("sessions", ())):
        cases += [Case(text, ids, acceptable=fair, session=str(number)) for text, ids, fair in session]
    bodies = content.get("bodies", {})
    skills = [Skill(id, description, bodies.get(id)) for id, description in content["skills"].items()]
    return Source(file.stem, skills, [replace(c, source=str(file)) for c in with_history(cases)], own=True)


def _no_skill(files: Iterable[Path]) -> list[Case]:
    return [case for file in sorted(files) for case in read_no_skill(file)]


def _askings(bench: Path, labels: Path) -> list[Asking]:
    found = [Asking(row["query"], row["asks"], row["touches"], False) for row in _jobs(bench, "prompts")]
    for line in _lines(labels.glob("work/prompts/*.txt")):
        asked, nearby, text = line.split("|", 2)
        found.append(Asking(text.replace("\\n", "\n"), _kinds(asked), _kinds(nearby), True))
    return found


def _offerings(bench: Path, labels: Path) -> list[Offering]:
    rows = {(bench / row["skill"]).resolve(): row for row in _jobs(bench, "skills")}
    folders = sorted(
        {next(up for up in home.parents if up.name == "skills") for home in rows if home.is_dir()}
    )
    found = [
        Offering(skill, row["general"], row["tied"])
        for folder in folders
        for skill in catalogue([folder], None).skills.values()
        if skill.path and (row := rows.get(skill.path.parent.resolve()))
    ]
    for line in _lines(labels.glob("work/skills/*.txt")):
        general, tied, id, description = line.split("|", 3)
        found.append(Offering(Skill(id, description), _kinds(general), _kinds(tied)))
    return found


def _jobs(bench: Path, side: str) -> list[Any]:
    return list(map(json.loads, _lines(bench.glob(f"jobs/{side}.jsonl"))))


def _lines(files: Iterable[Path]) -> list[str]:
    return [line for file in sorted(files) for line in file.read_text("utf-8").split("\n") if line]


def _kinds(field: str) -> list[str]:
    return field.replace(",", " ").split()
