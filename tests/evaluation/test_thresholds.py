import json

import pytest

from skill_router.cli.main import main
from skill_router.configuration.config import LESSONS_FILE, TUNING_FILE
from skill_router.evaluation import Case, Suite, evaluate, read_suite
from skill_router.evaluation.metrics import LATENCIES
from skill_router.evaluation.thresholds import operating_points
from skill_router.index.loading import load_encoder
from skill_router.routing.tuning import Tuning
from skill_router.routing.tuning_file import model_name

SLOW = "why is this SQL query so slow"
SESSION = [
    Case(SLOW, ["sql-performance"], session="a"),
    Case("and the other one?", [], session="a"),
    Case("review this, fix the failing test and write the commit message", ["code-review"], session="a"),
    Case("make my Dockerfile smaller, but don't use @dockerfiles", [], session="b"),
    Case("and the second stage too", [], session="b"),
]


def figures(metrics):
    return {name: each.value for name, each in metrics.items() if name not in LATENCIES}


def assert_rows_are_real_runs(suite):
    points = operating_points(evaluate(suite))
    assert len({str(figures(point.metrics)) for point in points}) > 1
    for point in (point for point in points if not point.current):
        assert main(["tune", "--threshold", str(point.threshold), "--config", str(suite.config)]) == 0
        assert figures(point.metrics) == pytest.approx(figures(evaluate(suite).metrics)), point.threshold


@pytest.mark.parametrize(
    "settings",
    [
        'sensitivity = "quiet"\nskills.debugging.keywords = ["test"]\nskills.code-review.threshold = 0.3',
        'sensitivity = "eager"\nmax_skills = 1\nbudget = 300',
    ],
    ids=["quiet, with a trigger and a skill's own threshold", "eager, with a tight budget"],
)
def test_every_row_equals_a_real_run(write, tmp_path, settings):
    files = {
        "config.toml": settings,
        TUNING_FILE: Tuning(0.4, 0.2, 0.7, slope=0.8, shift=0.3).to_json(model_name(load_encoder())),
        LESSONS_FILE: json.dumps({"query": "why is my report so slow", "relevant": ["debugging"]}),
    }
    starter = read_suite(config=write(files, tmp_path) / "config.toml")
    assert_rows_are_real_runs(Suite("a", [*starter.cases[::7], *SESSION], starter.skills, starter.config))


def test_rows_equal_real_runs_where_negatives_name_a_product(write, tmp_path):
    about = {"terraform": "Write and review Terraform modules.", "bread": "Bake sourdough bread."}
    skills = write({f"{id}/SKILL.md": f"---\ndescription: {text}\n---\nDo it." for id, text in about.items()})
    cases = [Case("write a Terraform module for a VPC", ["terraform"]), Case("bake a loaf", ["bread"])]
    cases += [
        Case(query, []) for query in ("who founded the firm behind Terraform?", "I met a Terraform fan")
    ]
    assert_rows_are_real_runs(Suite("a", cases, [skills], write({"a.toml": ""}, tmp_path) / "a.toml"))


def test_suites_with_different_configs_get_no_rows(write, skills, tmp_path):
    write({"a/c.toml": "", "b/c.toml": ""}, tmp_path)
    suites = [Suite(name, [Case("hello", [])], [skills], tmp_path / name / "c.toml") for name in "ab"]
    assert operating_points(evaluate(suites)) == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "nothing to tune on"),
        ("cases.csv --threshold 0.5", "leave out the cases"),
        ("--threshold 0.5 --config a.toml", "would be lost"),
        ("--threshold 0.5 --output a.toml", "is not a tuning file"),
    ],
)
def test_setting_a_threshold_loses_no_file(write, tmp_path, monkeypatch, capsys, words, message):
    files = {"a.toml": "budget = 900", TUNING_FILE: Tuning(0.4, 0.2, 0.7).to_json("another model")}
    monkeypatch.chdir(write(files, tmp_path))
    assert main(["tune", *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert {name: (tmp_path / name).read_text() for name in files} == files
