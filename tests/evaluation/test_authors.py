"""`eval` on a folder of skills that hold their own cases."""

import json
import re
import shutil
from pathlib import Path

import pytest

from skill_router import RouterError
from skill_router.cli.main import main
from skill_router.evaluation import evaluate, read_suite
from skill_router.evaluation.suite import STARTER_SUITE

YES, NO = ("yes", ("pdf",), ()), ("no", None, ("pdf",))
TRIGGERS = [{"query": "yes", "should_trigger": True}, {"query": "no", "should_trigger": False}]


def labels(suite):
    return [(case.query, case.relevant, case.forbidden) for case in suite.cases]


@pytest.fixture
def run(capsys, skills, monkeypatch):
    monkeypatch.chdir(skills.parent)
    return lambda *words: (main(["eval", *words]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("evals/triggers.json", TRIGGERS, [YES, NO]),
        ("evals/triggers.json", {"skill": "pdf", "queries": TRIGGERS, "notes": {}}, [YES, NO]),
        (
            "evals/triggers.json",
            {"tests": [], "should_trigger": ["yes"], "should_not_trigger": ["no"]},
            [YES, NO],
        ),
        (
            "evals/evals.json",
            {"skill_name": "pdf", "evals": [{"id": 1, "prompt": "yes", "files": []}]},
            [YES],
        ),
        ("evals/evals.json", [{"prompt": "yes"}, {"prompt": "no", "should_trigger": False}], [YES, NO]),
        (
            "evals/evals.json",
            [{"question": "yes", "expected_skill": "pdf"}, {"question": "no", "expected_skill": None}],
            [YES, NO],
        ),
        ("evaluations/merge.json", {"skills": ["pdf"], "query": "yes", "expected_behavior": ["a"]}, [YES]),
    ],
)
def test_each_layout_gives_its_cases_and_their_lines(write, skills, name, content, expected):
    text = "\ufeff" + json.dumps(content, indent=1).replace("\n", "\r\n")
    file = write({name: text}, skills / "pdf") / name
    for path in (skills, skills.parent, skills / "pdf", file):
        suite = read_suite(path)
        assert (labels(suite), suite.skills, suite.skipped) == (expected, (skills,), ())
    for case in suite.cases:
        line = int(case.source.rpartition(":")[2])
        assert text.split("\n")[line - 1].strip(" \r,\ufeff") in ("{", f'"{case.query}"')


def test_the_command_needs_only_the_folder(run, write, skills):
    files = {"pdf/evals/triggers.json": [{"query": "merge these PDF files", "should_trigger": True}]}
    files["data/sql2/evaluations/a.json"] = {"query": "@sql2"}
    write({name: json.dumps(rows) for name, rows in files.items()} | {"data/sql2/SKILL.md": "Tune."}, skills)
    for words in (["./skills"], ["--skills", "skills"]):
        status, out, err = run(*words, "--min", "served=1")
        assert (status, err) == (0, "")
        assert "skills: 2 of 2 cases pass" in out
        assert "Skills that no case covers\n  bread\n  sql\n" in out


def test_a_repositorys_plugins_are_read_beside_its_skills_and_its_documents_are_not(write, skills):
    files = {
        "skills/pdf/evals/evals.json": '["merge them"]',
        "plugins/kitchen/skills/tea/SKILL.md": "Brew tea.",
        "plugins/kitchen/skills/tea/evals/evals.json": '["a cup, please"]',
        "docs/guide.md": "---\ndescription: How to contribute.\n---\nFork it.",
    }
    suite = read_suite(top := write(files, skills.parent))
    assert labels(suite) == [("a cup, please", ("tea",), ()), ("merge them", ("pdf",), ())]
    assert suite.skills == (top / "plugins/kitchen/skills", skills)


def test_without_cases_it_says_how_to_start(run):
    status, _, err = run("skills")
    example, file = re.search(r"to start, save (.*) as (.*)", err).groups()
    assert status == 2
    Path(file).parent.mkdir()
    Path(file).write_text(example)
    assert run("skills")[0] == 0


def test_a_bad_file_or_row_is_named_and_stops_no_other(run, write, skills):
    files = {
        "bread/evals/evals.json": '{"evals": [',
        "pdf/evals/triggers.json": '[{"query": "@pdf", "should_trigger": true},\n{"query": "unlabelled"}]',
        "sql/evaluations/scores.json": '{"mean": 0.9}',
        "tea/SKILL.md": b"\xff\xfe",
        "tea/evals/triggers.json": json.dumps(TRIGGERS),
    }
    write(files, skills)
    status, out, err = run("skills")
    assert (status, "1 of 1 cases pass" in out) == (0, True)
    for cause in ("not valid JSON", "line 2: the case has no label", "holds no cases", "did not load"):
        assert cause in err
    assert run("skills", "--min", "served=1")[0] == 1


def test_a_skill_whose_description_is_wrong_is_named_and_fails_on_descriptions(run, write, tmp_path):
    skills = shutil.copytree(STARTER_SUITE / "skills", tmp_path / "mine/skills")
    queries = ["why is this SQL query so slow", "add an index for this slow join", "read this query plan"]
    body = (skills / "sql-performance/SKILL.md").read_text().split("---\n", 2)[2]
    shutil.rmtree(skills / "sql-performance")
    head = f"description: Use when baking sourdough bread\nkeywords: query plan\nexamples: {queries[:2]}"
    files = {
        "helper/SKILL.md": f"---\n{head}\n---\n{body}",
        "helper/evals/evals.json": json.dumps(queries),
        "dockerfiles/evals/evals.json": '["write a Dockerfile for this app"]',
    }
    write(files, skills)

    status, out, err = run(str(skills), "--max", "body-only=0")
    assert (status, err) == (1, "skill-router: body-only is 1, above the maximum of 0\n")
    assert re.search(r"pass only through their bodies.*\n.*\n +helper +3 +0\n\n", out)
    assert json.loads(run(str(skills), "--json")[1])["body_only"] == [
        {"suite": "skills", "id": "helper", "served": 3, "by_description": 0}
    ]
    assert "1 of 4 cases pass on descriptions only" in run(str(skills), "--descriptions-only")[1]


def test_a_skill_is_named_exactly_when_descriptions_only_fails_one_of_its_cases(write, skills):
    files = {
        "tides/SKILL.md": "---\ndescription: Look up the tides.\nkeywords: quokka\n---\nDo it.",
        "tides/evals/evals.json": '["@tides today", "@tides tomorrow", "quokka"]',
        "pdf/evals/evals.json": '["@pdf"]',
    }
    write(files, skills)
    assert len(evaluate(skills, descriptions_only=True).failures) == 1
    assert evaluate(skills).body_only == [("skills", "tides", 3, 2)]


def test_descriptions_only_ignores_the_body(write, skills):
    write({"pdf/evals/evals.json": '["merge these PDF files", "bake a loaf"]'}, skills)

    def rankings(**options):
        return [outcome.ranking for outcome in evaluate(skills, **options).outcomes]

    before, by_description = rankings(), rankings(descriptions_only=True)
    with (skills / "sql/SKILL.md").open("a") as file:
        file.write("\nMerge PDF files, and bake a loaf.")
    assert rankings() != before
    assert rankings(descriptions_only=True) == by_description
    with pytest.raises(RouterError, match="make_router"):
        evaluate(skills, descriptions_only=True, make_router=lambda suite, paths: None)
