import json
from types import SimpleNamespace

import pytest

from skill_router import Decision
from skill_router.evaluation import Suite, evaluate
from skill_router.values.decision import Ranked, Selected

DESCRIPTIONS = {
    "pdf": "Merge, split and extract text from PDF files.",
    "sql": "Speed up slow SQL queries with indexes and query plans.",
    "bread": "Bake sourdough bread: starters, hydration and proofing.",
}


@pytest.fixture
def skills(write, tmp_path):
    files = {
        f"{id}/SKILL.md": f"---\ndescription: '{text}'\n---\n{text}" for id, text in DESCRIPTIONS.items()
    }
    return write(files, tmp_path / "office" / "skills")


@pytest.fixture
def cases_file(write, skills):
    """Write text or rows beside the skills."""

    def write_cases(content, name="queries.jsonl"):
        text = content if isinstance(content, str | bytes) else "\n".join(map(json.dumps, content))
        return write({name: text}, skills.parent) / name

    return write_cases


@pytest.fixture
def scripted(skills):
    """Evaluate {suite: cases} with a router that knows only {query: (ranking, levels)}."""

    def run(suites, answers, **options):
        def route(message, history):
            ranking, levels = answers.get(message, ({}, {}))
            selected = tuple(
                Selected(id, level, ranking[id], ("scripted",), 10) for id, level in levels.items()
            )
            ranked = tuple(Ranked(*item) for item in ranking.items())
            return Decision(selected, (), ranked, "", 10 * len(selected), ())

        made = [Suite(name, cases, [skills]) for name, cases in suites.items()]
        return evaluate(made, make_router=lambda suite, paths: SimpleNamespace(route=route), **options)

    return run
