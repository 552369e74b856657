"""Reading the labelled data: a benchmark folder, of which any part may be absent, and our own `labels/`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

import yaml

from skill_router import Skill
from skill_router.evaluation.suite import catalogue
from skill_router.text.user_text import user_text

LABELS = Path(__file__).parents[1] / "labels"
WEAK = "task"  # the group of labels that only say which skill's folder held a task
SEVERAL = ("several", "long", "multi")  # in other groups, several relevant ids are alternatives
MOVES = {"first": "n", "switch": "n", "followup": "f", "idle": "e"}  # as labels/projects/README.md names them


@dataclass(frozen=True, slots=True, eq=False)
class Prompt:
    text: str
    relevant: Sequence[str] | None  # None if only `forbidden` is known
    acceptable: Sequence[str] = ()
    forbidden: Sequence[str] = ()
    earlier: Sequence[str] = ()  # the user's turns, newest first
    agent_message: str = ""
    files: Sequence[str] = ()
    move: str = ""  # empty if unknown
    session: str = ""
    welcome: frozenset[str] = frozenset()  # the skills that were relevant earlier in the session


@dataclass(frozen=True, eq=False)
class Source:
    """Skills, and the prompts that were labelled beside them."""

    name: str
    kind: str  # the benchmark's folder ("field", "sessions" or "suites"), or that of our labels
    skills: Sequence[Skill]
    prompts: Sequence[Prompt]

    @property
    def is_public(self) -> bool:
        return self.kind in ("field", "sessions", "suites")


@dataclass(frozen=True)
class Labelled:
    sources: Sequence[Source]
    asked: dict[str, tuple[list[str], list[str]]]  # for a prompt, the kinds of work asked for, and nearby
    offered: Sequence[tuple[Skill, list[str], list[str]]]  # for a skill, its general kinds, and tied ones
    remarks: Sequence[Prompt]  # they ask for no skill, whatever the catalogue
    examples: dict[tuple[str, str], list[str]]  # by source and skill id
    no_skill: Sequence[str]  # the benchmark's, which are only ever scored


def read_labelled(bench: Path, labels: Path) -> Labelled:
    sources = []
    for kind in ("field", "sessions", "suites"):
        for folder in sorted(path.parent for path in bench.glob(f"{kind}/*/skills")):
            rows = _rows([*folder.glob("*.jsonl"), *labels.glob(f"{kind}/{folder.name}.jsonl")])
            sources.append(Source(folder.name, kind, _skills(folder), list(_prompts(rows))))
    if (library := bench / "library").is_dir():
        rows = _rows(labels.glob("library-*.jsonl"))
        sources.append(Source("library", "library", _skills(library), list(_prompts(rows))))
    sources += map(_from_yaml, sorted(labels.glob("catalogues/*.yaml")))
    sources += map(_from_yaml, sorted(labels.glob("sessions/*.yaml")))
    for kind in ("projects", "tools", "languages", "dialogues"):
        sources += (_from_lines(file, kind) for file in sorted(labels.glob(f"{kind}/*.txt")))
    examples = read_examples(labels)
    sources = [_with_examples(source, examples) if source.kind == "tools" else source for source in sources]
    for source in [source for source in sources if source.kind == "field"]:
        files = labels.glob(f"field/{source.name}.txt")
        sources += (replace(_from_lines(file, "written"), skills=source.skills) for file in files)

    remarks = [Prompt(row["query"], ()) for row in _rows(labels.glob("chatter.jsonl"))]
    remarks += [Prompt(row["query"], (), move="e") for row in _rows(labels.glob("closings.jsonl"))]
    remarks += [Prompt(text, (), move="y") for text in _lines(labels.glob("replies.txt"))]
    no_skill = [row["query"] for row in _rows(bench.glob("no-skill/*.jsonl"))]
    offered = list(_offered(bench, labels, sources))
    return Labelled(sources, _asked(bench, labels, sources), offered, remarks, examples, no_skill)


def read_examples(labels: Path) -> dict[tuple[str, str], list[str]]:
    return {
        (file.stem, id): texts
        for file in labels.glob("examples/*.txt")
        for id, *texts in (line.split("|") for line in _lines([file]))
    }


def _with_examples(source: Source, examples: dict[tuple[str, str], list[str]]) -> Source:
    skills = [replace(skill, examples=examples.get((source.name, skill.id), ())) for skill in source.skills]
    return replace(source, skills=skills)


def _skills(folder: Path) -> list[Skill]:
    library = catalogue([folder / "skills"], None)
    return [replace(s, body=library.read_body(s)) for s in library.skills.values() if not s.manual_only]


def _prompts(rows: Iterable[Any]) -> Iterator[Prompt]:
    """From rows in the benchmark's form. A prompt of a session has the earlier ones as its history."""
    sessions: dict[str, list[Any]] = defaultdict(list)
    for row in rows:
        before, history = sessions[row.get("session", "")], row.get("history", ())
        earlier = [turn["content"] for turn in history if turn["role"] == "user"]
        said = [turn["content"] for turn in history[-1:] if turn["role"] == "assistant"]
        steps = (step for each in before for step in each.get("steps", ()))
        if (text := user_text(row["query"])) and row.get("group") != WEAK:
            yield Prompt(
                text,
                row.get("relevant"),
                row.get("acceptable", ()),
                row.get("forbidden", ()),
                [user_text(each) for each in earlier or [each["query"] for each in before]][::-1],
                row.get("offer") or "".join(said),
                row.get("files") or [step["edit"] for step in steps if "edit" in step],
                row.get("move") or ("m" if row.get("group") in SEVERAL else MOVES.get(row.get("group"), "")),
                row.get("session", ""),
                frozenset(id for each in before for id in each["relevant"]),
            )
        if "session" in row:
            before.append(row)


def _from_yaml(file: Path) -> Source:
    content = yaml.safe_load(file.read_bytes())
    rows = [case | {"history": _turns(case.get("history", []))} for case in content.get("cases", ())]
    for conversation in content.get("conversations", ()):
        texts, ids = zip(*(turn.popitem() for turn in conversation), strict=True)
        for number, (text, id) in enumerate(zip(texts, ids, strict=True)):
            move = "f" if id and id in ids[number - 1 : number] else "n" if id else ""
            history = _turns(texts[:number])
            rows.append({"query": text, "relevant": [id] if id else [], "history": history, "move": move})
    for number, session in enumerate(content.get("sessions", ())):
        keys = ("query", "relevant", "acceptable")
        rows += [dict(zip(keys, turn, strict=True), session=str(number)) for turn in session]
    bodies = content.get("bodies", {})
    skills = [Skill(id, description, bodies.get(id)) for id, description in content["skills"].items()]
    kind = "projects" if "sessions" in content else "catalogues"
    return Source(file.stem, kind, skills, list(_prompts(rows)))


def _from_lines(file: Path, kind: str) -> Source:
    skills, rows, heading, offer = [], [], {}, ""
    for number, line in enumerate(line for line in _lines([file]) if line != "# skills"):
        line = line.replace("\\n", "\n")
        if line.startswith("# session"):
            heading = {"session": str(number), "files": line.split()[2:]}
        elif not heading:
            id, description = line.split("|", 1)
            description, _, parameters = description.partition("\nParameters:")
            skills.append(Skill(id, description, description + parameters))
        elif line.startswith(">"):
            offer = line[1:].strip()
        else:
            move, relevant, acceptable, text = line.split("|", 3)
            labels = {"relevant": _ids(relevant), "acceptable": _ids(acceptable), "move": move}
            rows.append({"query": text, "offer": offer, **labels, **heading})
            offer = ""
    return Source(file.stem, kind, skills, list(_prompts(rows)))


def _asked(bench: Path, labels: Path, sources: Sequence[Source]) -> dict[str, tuple[list[str], list[str]]]:
    found = {}
    for line in _lines(labels.glob("work/prompts/*.txt")):
        asked, nearby, text = line.split("|", 2)
        found[text.replace("\\n", "\n")] = _ids(asked), _ids(nearby)
    for row in _rows(bench.glob("jobs/prompts.jsonl")):
        found[user_text(row["query"])] = row["asks"], row["touches"]
    # The benchmark's prompts are not ours to copy, so our labels know them by a hash.
    texts = {sha256(p.text.encode()).hexdigest()[:12]: p.text for source in sources for p in source.prompts}
    for asked, nearby, key in (line.split("|") for line in _lines(labels.glob("work/asks/*.txt"))):
        if key in texts:
            found[texts[key]] = _ids(asked), _ids(nearby)
    return found


def _offered(bench: Path, labels: Path, sources: Sequence[Source]) -> Iterator[Any]:
    by_folder = {s.path.parent.resolve(): s for source in sources for s in source.skills if s.path}
    for row in _rows(bench.glob("jobs/skills.jsonl")):
        if skill := by_folder.get((bench / row["skill"]).resolve()):
            yield skill, row["general"], row["tied"]
    for line in _lines(labels.glob("work/skills/*.txt")):
        general, tied, id, description = line.split("|", 3)
        yield Skill(id, description), _ids(general), _ids(tied)
    for source in sources:
        files = labels.glob(f"work/offers/{source.kind if source.is_public else source.name}.txt")
        kinds = {id: rest for *rest, id in (line.split("|") for line in _lines(files))}
        yield from ((skill, *map(_ids, kinds[skill.id])) for skill in source.skills if skill.id in kinds)


def _turns(texts: Sequence[str]) -> list[dict[str, str]]:
    return [{"role": "user", "content": text} for text in texts]


def _rows(files: Iterable[Path]) -> list[Any]:
    return list(map(json.loads, _lines(files)))


def _lines(files: Iterable[Path]) -> list[str]:
    return [line for file in sorted(files) for line in file.read_text("utf-8").split("\n") if line.strip()]


def _ids(field: str) -> list[str]:
    return field.replace(",", " ").split()
