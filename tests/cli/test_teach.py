"""teach and lessons."""

import io
import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from skill_router.cli.main import main
from skill_router.configuration.config import LESSONS_FILE, user_config_file
from skill_router.hook.decision_log import DecisionLog
from skill_router.library.roots import STARTER

SLANG, SQL = "do the usual Friday ritual", "this SQL query is slow, which index would help?"
DEPLOY = "---\nname: deploy\ndescription: Deploy this service to staging.\n{}---\nSteps."


@pytest.fixture(autouse=True)
def project(home, write, tmp_path, monkeypatch):
    shutil.copytree(STARTER.path, home / ".agents" / "skills")
    monkeypatch.chdir(folder := write({".git/HEAD": ""}, tmp_path / "project"))
    return folder


@pytest.fixture
def run(capsys):
    def run_command(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        return (status, *capsys.readouterr())

    return run_command


@pytest.fixture
def picked(run):
    return lambda *words: [each["id"] for each in json.loads(run("route", *words, "--json")[1])["selected"]]


def test_lessons_are_taught_listed_and_removed(run, picked):
    file = user_config_file().with_name(LESSONS_FILE)
    assert run("lessons") == (0, f"0 lessons in {file}\n", "")
    said = f'Taught "{SLANG}": use security-review\nSaved in {file}\n'
    assert run("teach", SLANG, "--use", "Security-Review") == (0, said, "")
    run("teach", SQL, "--not", "sql-performance")
    run("teach", "fix the\nDockerfile \x1b[2J", "--none")
    assert (picked(SLANG), picked(SQL)) == (["security-review"], [])
    assert f'lesson "{SLANG}"' in run("route", SLANG)[1]
    assert run("lessons")[1].splitlines()[:4] == [
        "LINE  LESSON               MESSAGE",
        f"1     use security-review  {SLANG}",
        f"2     not sql-performance  {SQL}",
        "3     no skill             fix the Dockerfile \\x1b[2J",
    ]

    assert run("lessons", "--remove", 2, 9)[0] == 2
    assert run("lessons", "--remove", 2)[1] == f'Removed "{SQL}": not sql-performance\n'
    assert picked(SQL) == ["sql-performance"]
    assert [each["line"] for each in json.loads(run("lessons", "--json")[1])] == [1, 2]


@pytest.mark.parametrize(
    "options", [["--skills", STARTER.path], ["--config", "my.toml"], ["--lessons", "team.jsonl"]]
)
def test_a_lesson_holds_under_the_options_that_it_was_taught_with(options, run, picked, project, monkeypatch):
    (project / "my.toml").touch()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SLANG.encode("utf-8-sig"))))
    assert run("teach", "-", "--use", "refactoring", *options)[0] == 0
    assert picked(SLANG, *options) == ["refactoring"]


@pytest.mark.parametrize("config", [[], ["--config", "~/.config/skill-router/skill-router.toml"]])
def test_a_lesson_about_other_skills_leaves_the_usual_ones_alone(config, run, picked, home, write):
    write({".config/skill-router/skill-router.toml": ""}, home)
    other = ["--skills", STARTER.path, *config]
    run("teach", SLANG, "--use", "refactoring")
    assert run("teach", SQL, "--none", *other)[0] == 0
    assert (picked(SQL, *other), picked(SLANG, *other)) == ([], ["refactoring"])
    assert picked(SQL) == ["sql-performance"]
    assert SQL in (listing := run("lessons", *other)[1]) and "Also in force: 1 lesson" in listing

    run("teach", SQL, "--none", "--skills", home / ".agents" / "skills" / "refactoring")
    assert picked(SQL) == ["sql-performance"]
    run("teach", SQL, "--none", "--skills", home / ".agents" / "skills")
    assert picked(SQL) == []


def log_prompts(*prompts):
    """Each is a folder and what was typed there, the oldest first."""
    file = DecisionLog().path
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a") as stream:
        for second, (folder, query) in enumerate(prompts):
            entry = {
                "version": 1,
                "time": f"2026-01-01T00:00:0{second}+00:00",
                "host": "claude",
                "session": "1",
            }
            print(
                json.dumps(entry | {"cwd": str(folder), "query": query, "sent": [], "held": []}), file=stream
            )


@pytest.mark.parametrize("options", [["--project"], ["--lessons", "team.jsonl"], ["--config", "my.toml"]])
def test_the_last_prompt_never_moves_into_another_projects_file(options, run, project, write, tmp_path):
    write({"my.toml": "", "src/app.py": "", "nested/.git/HEAD": ""}, project)
    others = [write({".git/HEAD": ""}, tmp_path / "private"), project / "nested", project / "gone", tmp_path]
    secrets = [(folder, "log in with hunter2") for folder in others]
    log_prompts(*secrets)
    assert f"remembers no prompt in {project}" in run("teach", "--last", "--none", *options)[2]
    log_prompts((project / "src", "tidy the readme"), *secrets)
    assert run("teach", "--last", "--none", *options)[0] == 0
    assert [json.loads(file.read_text())["query"] for file in project.glob("*.jsonl")] == ["tidy the readme"]
    assert "hunter2" in run("teach", "--last", "--none")[1]


@pytest.mark.skipif(os.name != "posix", reason="needs symlinks")
@pytest.mark.parametrize("options", [["--project"], ["--lessons", LESSONS_FILE], ["--config", "my.toml"]])
def test_no_lesson_is_written_through_a_projects_link(options, run, project, write):
    write({".git/config": "[core]\n", "my.toml": ""}, project)
    (project / LESSONS_FILE).symlink_to(".git/config")
    assert "a project's symlink" in run("teach", "thanks", "--none", *options)[2]
    assert (project / ".git/config").read_text() == "[core]\n"


def test_a_lesson_for_a_skill_that_is_gone_is_reported_and_kept(run, home):
    run("teach", SLANG, "--use", "refactoring")
    shutil.rmtree(home / ".agents" / "skills" / "refactoring")
    _, listing, notes = run("lessons")
    assert "use refactoring" in listing
    assert "line 1: a lesson names 'refactoring', which is no single skill here" in notes


def test_a_project_is_taught_only_its_own_skills(run, picked, project, write):
    write({".agents/skills/deploy/SKILL.md": DEPLOY.format("")}, project)
    assert "not its own skill" in run("teach", SLANG, "--use", "refactoring", "--project")[2]
    assert run("teach", SLANG, "--use", "deploy", "--project")[0] == 0
    assert json.loads((project / LESSONS_FILE).read_text())["relevant"] == ["deploy"]
    assert picked(SLANG)[0] == "deploy"


def test_a_skill_that_only_a_host_sees_can_be_taught(run, home, write):
    write({".codex/plugins/cache/m/kit/1/skills/deploy/SKILL.md": DEPLOY.format("")}, home)
    write({".codex/config.toml": '[plugins."kit@m"]\nenabled = true'}, home)
    assert "use kit:deploy" in run("teach", SLANG, "--use", "kit:deploy")[1]


def test_it_says_when_a_lesson_cannot_act(run, home, write):
    write({".agents/skills/deploy/SKILL.md": DEPLOY.format("disable-model-invocation: true\n")}, home)
    assert "deploy is manual only" in run("teach", SLANG, "--use", "deploy")[2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "add --use ID, --not ID or --none"),
        (["--use", "debuging"], "debugging"),
        (["--use", "debugging", "--none"], "not allowed with"),
        (["--use", "debugging", "--not", "debugging"], "both"),
        (["--none", "--lessons", "cases.csv"], "ends in .jsonl"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(words, cause, run, project):
    status, out, error = run("teach", SLANG, *words)
    assert (status, out, cause in error) == (2, "", True)
    assert not user_config_file().parent.exists()
    assert [path.name for path in project.iterdir()] == [".git"]


def test_the_manuals_examples_give_what_it_says(run):
    manual = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text("utf-8")
    blocks = dict(reversed(re.findall(r"```(\w+)\n(.*?)```", manual, re.S)))
    for command, shown in re.findall(r"^\$ skill-router (.*)\n((?:(?!\$).*\n)*)", blocks["console"], re.M):
        printed = run(*shlex.split(command))[1]
        assert (
            len({tuple(re.sub(r"\d[\d.]*|Saved in .*", "", text).split()) for text in (printed, shown)}) == 1
        )
    exec(blocks["python"])
    Path("shown.jsonl").write_text(blocks["json"])
    assert run("lessons", "--lessons", "shown.jsonl")[2] == ""
