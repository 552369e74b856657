"""The scripts in models/ and eval/, run as a person would run them, on a small benchmark of our own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from skill_router import Router
from skill_router.evaluation.suite import STARTER_SUITE
from skill_router.index.default_encoder import WEIGHTS, DefaultEncoder
from skill_router.index.granite import Granite

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for Linux")

ROOT = Path(__file__).parents[1]
PEERS_EXTRA = ("bm25s", "ratel_ai", "semantic_router")

# All model-labelled.
SESSIONS = [
    ("monday", "the nightly report query now runs for ten minutes", ["sql-performance"]),
    ("monday", "try it with the other index", []),
    ("monday", "good. Write the commit message for that", ["commit-messages"]),
    ("tuesday", "where were we", []),
    ("tuesday", "I deleted the branch and need its commits back", ["git-recovery"]),
]
NO_SKILL = ["What is the capital of Peru?", "lovely weather today"]
KITCHEN = """
skills:
  bread: Bake bread with yeast or sourdough.
  wine: Pair a wine with a dish.
  knives: Sharpen and look after kitchen knives.
cases:
  - {query: my sourdough loaf does not rise, relevant: [bread]}
  - {query: how long should the dough prove, relevant: [bread]}
  - {query: which wine goes with salmon, relevant: [wine]}
  - {query: red or white for a mushroom risotto, relevant: [wine]}
  - {query: my knife is blunt, relevant: [knives]}
  - {query: what angle do I hold the whetstone at, relevant: [knives]}
"""
LABELS = {
    "catalogues/c-kitchen.yaml": KITCHEN,  # the prefix names its fold, so that no fold hides everything
    "chatter.jsonl": '{"query": "hmm, let me think", "relevant": []}\n',
    "work/prompts/few.txt": "debug||it dies at start\ntest|debug|cover the cart with tests\n||carry on\n",
    "work/skills/few.txt": "debug||find-cause|Find why a program fails.\n|test|jest|Write tests with Jest.\n",
}


def rows(cases):
    return "".join(json.dumps(case) + "\n" for case in cases)


@pytest.fixture
def small_bench(tmp_path, write):
    """It has no library, and its kinds of work name a skill of one. One suite has a single skill."""
    starter = (STARTER_SUITE / "queries.jsonl").read_text("utf-8").splitlines(keepends=True)
    files = {
        "suites/starter/queries.jsonl": "".join(starter[::4]),
        "suites/single/queries.csv": "query,relevant\nwhen is high water in Dover,tides\n",
        "suites/single/skills/tides/SKILL.md": "---\ndescription: Look up tide times.\n---\n" + "Ebb. " * 120,
        "sessions/a-week/sessions.jsonl": rows(
            {"session": session, "query": query, "relevant": ids} for session, query, ids in SESSIONS
        ),
        "no-skill/other.jsonl": rows({"query": query, "relevant": []} for query in NO_SKILL),
        "jobs/skills.jsonl": rows([{"skill": "library/skills/absent", "general": ["debug"], "tied": []}]),
    }
    folder = write(files, tmp_path / "bench")
    shutil.copytree(STARTER_SUITE / "skills", folder / "suites" / "starter" / "skills")
    for id in {id for *_, ids in SESSIONS for id in ids}:
        shutil.copytree(STARTER_SUITE / "skills" / id, folder / "sessions" / "a-week" / "skills" / id)
    return folder


@pytest.fixture
def run(tmp_path, write):
    """Runs a script where the peers extra cannot be imported, even if it is installed."""
    absent = write({f"{name}.py": "raise ImportError" for name in PEERS_EXTRA}, tmp_path / "absent")

    def run_script(script, *words):
        command = [sys.executable, ROOT / script, *words]
        variables = os.environ | {"PYTHONPATH": str(absent), "OMP_NUM_THREADS": "1"}
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=variables)

    return run_script


@pytest.fixture
def fit(tmp_path, write, run, cache):
    def fit_on(bench, labels):
        write(labels, tmp_path / "labels")
        return run("models/fit.py", bench, "--labels", "labels", "--effort", "0.02", "--out", "out")

    return fit_on


def test_a_small_benchmark_gives_a_fit_that_routes_and_is_scored(fit, run, small_bench, tmp_path):
    done = fit(small_bench, LABELS)
    assert done.returncode == 0, done.stderr

    assert sorted(os.listdir(tmp_path / "out")) == sorted(os.listdir(WEIGHTS))
    router = Router.from_paths(STARTER_SUITE / "skills", model=DefaultEncoder(Granite(), tmp_path / "out"))
    asked, idle = router.route("make my Docker image smaller"), router.route("nice to meet you")
    assert not asked.warnings
    assert asked.ranking[0].id == "dockerfiles"
    assert asked.ranking[0].confidence > sum(hit.confidence for hit in idle.ranking)

    again = run("models/fit.py", small_bench, "--labels", "labels", "--out", "out")
    assert (again.returncode, "Fitting" in done.stdout, "Fitting" in again.stdout) == (0, True, False)

    done = run("eval/accuracy.py", small_bench, "--each")
    assert done.returncode == 0, done.stderr
    header, _, *lines = ([cell.strip() for cell in row.split("|")[1:-1]] for row in done.stdout.splitlines())
    figures = {name: dict(zip(header[1:], cells, strict=True)) for name, *cells in lines}
    assert sorted(figures) == ["a-week", "single", "starter"]
    assert float(figures["starter"]["top-1"]) > 60
    assert float(figures["a-week"]["recall"]) > 0


def test_no_fit_sees_a_message_that_it_is_scored_on(small_bench, write, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "models")
    from fitting.folds import FOLDS, SHIPPED, Folds, fold_of
    from fitting.labelled import read_labelled

    folds = Folds(read_labelled(small_bench, write(LABELS, tmp_path / "labels")))
    assert folds.hiding_prompt("Look over my PR!") == {fold_of("starter")}
    assert folds.hiding_prompt("Where were we?") == {"a"}
    assert folds.hiding_prompt("what is the capital of peru") == {*FOLDS, SHIPPED}
    assert not folds.hiding_prompt("it dies at start")


def test_the_fit_refuses_a_benchmark_that_is_not_there(fit):
    done = fit("bnech", LABELS)
    assert done.returncode == 2
    assert "bnech is not a folder" in done.stderr
