import json
import re

import pytest

from skill_router.cli.main import main

ROWS = [
    {"query": "@pdf please", "relevant": ["pdf"]},
    {"query": "@bread please", "relevant": ["bread"]},
    {"query": "thanks", "relevant": []},
]


@pytest.fixture
def run(capsys, skills, monkeypatch):
    monkeypatch.chdir(skills.parent)

    def run_eval(*words):
        return (main(["eval", *map(str, words)]), *capsys.readouterr())

    return run_eval


def test_no_argument_runs_the_starter_suite(run):
    status, out, _ = run("--json")
    saved = json.loads(out)
    assert (status, saved["version"], list(saved["by_suite"])) == (0, 1, ["starter"])
    assert saved["metrics"]["top_5"]["value"] > 0.8


def test_thresholds_set_the_status(run, cases_file):
    path = cases_file([*ROWS, {"query": "@sql \x1b[2J", "relevant": []}])
    assert run(path, "--min", "served=100%", "--max", "false_fire=0.5")[0] == 0
    status, out, err = run(path, "--max", "false-fire=10%")
    assert (status, err) == (1, "skill-router: false-fire is 50.0%, above the maximum of 10.0%\n")
    assert "office: 3 of 4 cases pass" in out
    assert '"@sql \\x1b[2J"' in out
    assert f"{path}:4" in out


def test_a_comparison_names_the_cases_won_and_lost(run, cases_file):
    rows = [*ROWS[::2], {"query": "@sql zzz", "relevant": []}]
    cases_file(run(cases_file([*rows, ROWS[1]]), "--json")[1], "before.json")
    cases_file("[skills.pdf]\ndisable = true\n[skills.sql]\ndisable = true", "off.toml")
    words = [cases_file(rows[::-1]), "--config", "off.toml", "--compare", "before.json", "--max", "lost=0"]
    status, out, err = run(*words)
    assert (status, err) == (1, "skill-router: lost is 1, above the maximum of 0\n")
    assert 'Won\n  passed  "@sql zzz"' in out
    assert re.search(r"before: false-fire\n +before: selected sql \(full, 1.00\): mentioned", out)
    assert "1 won, 1 lost, 0 added, 1 removed" in out
    assert " was\n" not in out
    assert [case["query"] for case in json.loads(run(*words, "--json")[1])["comparison"]["lost"]] == [
        "@pdf please"
    ]


def test_saved_metrics_are_shown_for_the_same_cases(run, cases_file):
    cases_file(run(cases_file(ROWS), "--json")[1], "before.json")
    status, out, _ = run(".", "--compare", "before.json", "--max", "lost=0")
    served = next(line.split() for line in out.splitlines() if line.startswith("  served "))
    assert (status, served[1], served[-1]) == (0, "100.0%", "100.0%")


def test_files_with_one_name_are_told_apart(run, cases_file):
    names = ["a/cases.jsonl", "b/cases.jsonl"]
    for name in names:
        cases_file(ROWS, name)
    assert list(json.loads(run(*names, "--skills", "skills", "--json")[1])["by_suite"]) == names


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (". --min served=80", "write it like 0.8 or 80%"),
        (". --min servd=0.8", "use served"),
        (". --min served", "not METRIC=NUMBER"),
        (". --max tokens=5%", "leave out the %"),
        (". --max near-miss=0", "no case measures near-miss"),
        (". --max lost=0", "add --compare"),
        (". --compare future.json", "its version is 2"),
        (". --compare other.json", "no case in common"),
        (". --compare empty.json", "not a saved run"),
        (". --html queries.jsonl", "ends in .html"),
        (". --html queries.jsonl/page.html", "cannot be written"),
        (". --off-topic office", "two or more"),
        (". --off-topic office shop", "'shop', which is no suite here"),
        (". --distractors nowhere", "'nowhere' does not exist"),
        ("--skills skills/pdf/SKILL.md", "--skills needs cases"),
        ("nowhere", "'nowhere' does not exist"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(run, cases_file, words, message):
    cases_file(ROWS)
    cases_file("", "empty.json")
    cases_file([{"version": 2}], "future.json")
    cases_file([{"version": 1, "metrics": {}, "cases": []}], "other.json")
    status, _, err = run(*words.split())
    assert (status, err.count("\n")) == (2, 1)
    assert message in err


def test_uncovered_skills_are_named_and_can_fail_the_run(cases_file, capsys):
    file = str(cases_file([{"query": "@pdf", "relevant": ["pdf"]}]))
    assert main(["eval", file, "--max", "uncovered=2"]) == 0
    assert "Skills that no case covers\n  bread\n  sql\n" in capsys.readouterr().out
    assert main(["eval", file, "--json", "--max", "uncovered=0"]) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out)["uncovered"] == {"office": ["bread", "sql"]}
    assert "uncovered is 2, above the maximum of 0" in printed.err
