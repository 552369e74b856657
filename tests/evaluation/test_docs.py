import re
from pathlib import Path

from skill_router.evaluation import read_suite
from skill_router.evaluation.bounds import NAMES
from skill_router.evaluation.metrics import dashed
from skill_router.library.roots import STARTER

PAGE = (Path(__file__).parents[2] / "docs" / "evaluation.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL))


def test_the_examples_run(write, tmp_path, monkeypatch):
    files = {
        "cases.yaml": EXAMPLES["yaml"],
        "cases.csv": EXAMPLES["csv"],
        "git-recovery.json": EXAMPLES["json"],
        "sessions.jsonl": EXAMPLES["jsonl"],
    }
    monkeypatch.chdir(write(files, tmp_path))
    Path("skills").symlink_to(STARTER.path)
    assert [len(read_suite(name).cases) for name in files] == [2, 3, 2, 3]
    exec(EXAMPLES["python"], names := {})
    assert names["report"].metrics["false_fire"].value == 0


def test_every_metric_is_defined():
    assert [name for name in NAMES if f"`{dashed(name)}`" not in PAGE] == []
