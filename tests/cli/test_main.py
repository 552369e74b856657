"""route, list, show and index, and how any command fails."""

import io
import json
import os
import signal
import subprocess
import sys
from dataclasses import fields
from importlib.metadata import version

import pytest

from skill_router import Decision
from skill_router.cli.main import main

SKILLS = {
    "sql/SKILL.md": "---\ndescription: Speed up slow SQL queries.\naliases: [db]\n---\nAsk {{ TEAM }}.",
    "ship/SKILL.md": "---\ndescription: Ship it.\ndisable-model-invocation: true\n---\nTag → push.",
    "go.md": "---\nfile_pattern: '*.go'\nentity_pattern: Service\nmodule_pattern: app/**\n---\nWrap errors.",
}
HOSTILE = '---\ndescription: "[red]Hi[/] \\e[2J \\x9b1m \\u202e"\n---\nOne\x1b]0;title\x07\nTwo'
COMMAND = [sys.executable, "-m", "skill_router"]


@pytest.fixture(autouse=True)
def folder(write, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(SKILLS)


@pytest.fixture
def run(capsys):
    """The status, stdout and stderr of a command on the sample skills."""

    def run_command(*words, skills=("--skills", "skills")):
        try:
            status = main([*words, *skills])
        except SystemExit as exit:
            status = exit.code
        return (status, *capsys.readouterr())

    return run_command


def selected(result):
    return [skill["id"] for skill in json.loads(result[1])["selected"]]


def pipe_in(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="cp1252"))


def test_route_prints_a_table(run):
    decision = json.loads(run("route", "@ship @sql", "--max-skills", "1", "--json")[1])
    assert list(decision) == [field.name for field in fields(Decision)]
    assert run("route", "@ship @sql", "--max-skills", "1") == (
        0,
        "SKILL  LEVEL  CONFIDENCE  TOKENS  WHY\n"
        f"ship   full   1.00        {decision['tokens']:<6}  mentioned\n"
        f"\n1 skill, {decision['tokens']} tokens.\n"
        "Dropped sql: too many\n",
        "",
    )


def test_no_skill_is_a_normal_answer(run):
    assert run("route", "") == (0, "No skill selected.\n", "")
    assert run("route", "thanks!", "--context") == (0, "", "")


def test_route_prints_the_context_alone(run, folder):
    block = f'<skill id="go" path="{folder / "go.md"}">\nWrap errors.\n</skill>\n'
    work = ["--files", "a.md", "b.go", "--entity", "UserService", "--module", "app/users"]
    assert run("route", "", "--context", *work) == (0, block, "")


def test_route_reads_utf8_from_stdin(run, monkeypatch):
    pipe_in(monkeypatch, "\ufeff请用@ship\r\n".encode() + b"\xff")
    assert selected(run("route", "-", "--json"))[0] == "ship"


def test_a_message_past_the_limit_is_refused(run, monkeypatch):
    pipe_in(monkeypatch, b"a" * 5_000_001)
    error = "skill-router: the message is over 5,000,000 characters long: route its start and its end\n"
    assert run("route", "-") == (2, "", error)


def test_route_reads_history(run, write, tmp_path):
    write({"chat.json": '\ufeff[{"role": "user", "content": "@ship"}]\r\n'}, tmp_path)
    assert selected(run("route", "", "--history", "chat.json", "--json")) == ["ship"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[{", "it is not valid JSON (Expecting"),
        ("[" * 100_000, "it is not valid JSON"),
        ("[]".encode("utf-16"), "it is not UTF-8 text"),
        ('["hello"]', "it is not a list of messages"),
        ('[{"from": "human"}]', "a message with the keys from has no role"),
    ],
    ids=["cut", "deep", "utf-16", "strings", "other keys"],
)
def test_a_bad_history_file_is_named(run, write, tmp_path, content, cause):
    write({"chat.json": content}, tmp_path)
    status, _, error = run("route", "hello", "--history", "chat.json")
    assert (status, error.count("\n")) == (2, 1)
    assert error.startswith(f"skill-router: chat.json: {cause}")


def test_list_needs_no_index(run, cache):
    assert run("list") == (
        0,
        "SKILL  SCOPE  USE      DESCRIPTION\n"
        "go     user   pattern  Wrap errors.\n"
        "ship   user   manual   Ship it.\n"
        "sql    user   auto     Speed up slow SQL queries.\n",
        "",
    )
    assert [skill["aliases"] for skill in json.loads(run("list", "--json")[1])] == [[], [], ["db"]]
    assert not (cache / "index").exists()


def test_list_fits_a_terminal(run, write, monkeypatch):
    write({"合并/SKILL.md": "把几个文件合并成一个文件。"})
    monkeypatch.setenv("COLUMNS", "34")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    lines = run("list")[1].splitlines()
    assert lines[-2:] == ["sql    user   auto     Speed up...", "合并   user   auto     把几个文..."]


def test_show(run, folder, monkeypatch):
    monkeypatch.setenv("SKILL_ROUTER_VAR_TEAM", "Payments")
    assert run("show", "@DB") == (
        0,
        "id           sql\n"
        "description  Speed up slow SQL queries.\n"
        "aliases      db\n"
        f"path         {folder / 'sql/SKILL.md'}\n"
        "\nAsk Payments.\n",
        "",
    )
    assert json.loads(run("show", "sql", "--json")[1])["body"] == "Ask Payments."


def test_index_draws_a_bar_only_on_a_terminal(run, write, cache, monkeypatch):
    assert run("index") == (0, "3 skills ready.\n", "")
    write({"new/SKILL.md": "Write poems."})
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("index") == (0, "4 skills ready.\n", f"\rindexing [{' ' * 30}] 0/1\r{' ' * 45}\r")


def test_the_starter_skills_serve_an_empty_machine_and_say_so(run):
    result = run("route", "my postgres query is slow after adding a join", "--json", skills=())
    assert selected(result)[0] == "sql-performance"
    assert result[2] == (
        "skill-router: no skills were found in the usual folders, so the built-in ones serve: "
        "put yours in ~/.agents/skills, or name their folder\n"
    )
    assert run("list", "--builtin", skills=())[2] == ""


@pytest.mark.parametrize("skills", [(), ("--skills", "skills")])
def test_a_named_config_is_honoured(run, write, tmp_path, skills):
    write({"my.toml": 'roots = ["skills"]\nmax_skills = 1'}, tmp_path)
    assert selected(run("route", "@ship @sql", "--json", "--config", "my.toml", skills=skills)) == ["ship"]


def test_skipped_files_get_one_line_and_can_be_listed(run, write, folder):
    write({"bad/SKILL.md": b"\xff"})
    why = f"{folder / 'bad/SKILL.md'}: it is not UTF-8 text"
    assert run("index")[2] == "skill-router: 1 note on loading (1 skipped): add --diagnostics to see why\n"
    assert run("index", "--diagnostics")[2] == f"skill-router: skipped: {why}. Fix: save it as UTF-8.\n"
    alone = run("list", "--skills", "skills/bad", skills=())
    assert alone == (2, "", f"skill-router: no skills found in skills/bad: {why}: save it as UTF-8\n")


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("list --skills no", "'no' does not exist: name a folder of skills, a skill file or a manifest"),
        ("route a --skills home", "no skills found in home: a skill is NAME/SKILL.md"),
        ("show sqll --skills skills", "no skill is named 'sqll': use sql"),
        ("route a --history no.json", "no.json: No such file or directory"),
        ("route a --builtin --budget -1", "budget is -1: it must be 0 or more"),
        ("route a --budget x", "argument --budget: invalid int value: 'x': see skill-router route --help"),
        ("route", "the following arguments are required: MESSAGE: see skill-router route --help"),
        (
            "route @sql --skills skills --max-skills 0 --overflow error",
            "@sql does not fit: max_skills is 0; mention fewer skills or allow more",
        ),
    ],
)
def test_an_error_is_one_line(run, words, error):
    assert run(*words.split(), skills=()) == (2, "", f"skill-router: {error}\n")


def test_so_is_a_fault_of_our_own(run, monkeypatch):
    monkeypatch.setattr("skill_router.cli.list.run", lambda arguments: {}["key"])
    assert run("list") == (2, "", "skill-router: unexpected KeyError: 'key' (PYTHONDEVMODE=1 shows where)\n")


def test_version_and_help(run):
    assert run("--version", skills=()) == (0, f"skill-router {version('semantic-skill-router')}\n", "")
    assert run(skills=()) == run("--help", skills=())


def test_skill_text_cannot_steer_the_terminal(run, write, monkeypatch):
    write({"evil/SKILL.md": HOSTILE})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run("show", "evil")[1]
    assert r"[red]Hi[/] \x1b[2J \x9b1m \u202e" in shown
    assert shown.endswith("One\\x1b]0;title\\x07\nTwo\n")
    for words in ("list", "list --json", "route @evil --context", "route @evil --json", "list --skills \x1b"):
        _, output, error = run(*words.split())
        assert (output + error).replace("\n", "").isprintable()


def test_output_survives_a_console_that_is_not_utf8():
    def output(*words):
        environment = os.environ | {"PYTHONIOENCODING": "ascii"}
        return subprocess.check_output([*COMMAND, *words, "--skills", "skills"], env=environment)

    assert rb"Tag \u2192 push." in output("show", "ship")
    assert "Tag → push.".encode() in output("route", "@ship", "--context")


def test_a_pipe_gets_utf8_whatever_the_locale():
    legacy = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Tag → push.".encode() in subprocess.check_output(
        [*COMMAND, "show", "ship", "--skills", "skills"], env=legacy
    )


def test_route_imports_nothing_heavy_that_it_does_not_need():
    words = [sys.executable, "-X", "importtime", *COMMAND[1:], "route", "slow sql", "--skills", "skills"]
    report = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert imported & {"numpy", "rich", "torch", "httpx", "fastapi", "mcp"} == {"numpy"}


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*COMMAND, "list", "--builtin"], stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_while_indexing_is_one_line(write, cache):
    write({f"s{number}/SKILL.md": f"Notes on the topic {number}." for number in range(500)})
    with subprocess.Popen(
        [*COMMAND, "index", "--skills", "skills"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        assert process.stderr.readline() == "skill-router: indexing 502 skills\n"
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("skill-router: interrupted\n", 130)
