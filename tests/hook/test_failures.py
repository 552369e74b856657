"""The `hook` fixture asserts status 0 and a valid or empty reply. These add what `doctor` then says."""

import os
import shutil

import pytest

from skill_router.hook import background

from ..hosts.samples import SQL, pointed_to, skill


@pytest.fixture
def sabotage(write, tmp_path, monkeypatch):
    """Run a statement in the hook's worker, when it first imports the model's runtime."""

    def plant(statement):
        folder = write({"onnxruntime.py": f"import ctypes, os\n{statement}"}, tmp_path / "planted")
        monkeypatch.setenv("PYTHONPATH", str(folder))

    return plant


@pytest.mark.parametrize("words", [[], ["cursor"], ["claude", "--what"], ["claude", "--deadline", "nan"]])
def test_wrong_arguments(words, hook, command):
    assert not hook(*words)
    status, report = command("doctor")
    assert (status, "it was run as" in report) == (1, True)


@pytest.mark.parametrize(
    "stdin", [b"", b"\xff\x00{", b"[1]", b"{}", b'{"a":' * 50_000 + b"}"], ids=lambda data: repr(data[:5])
)
def test_garbled_input(stdin, hook, command):
    command("install", "claude")
    assert not hook("claude", stdin=stdin)
    status, report = command("doctor")
    assert (status, "problem: the hook failed" in report) == (1, True)


def test_a_stdin_that_stays_open(installed, hook, event, command):
    installed("claude")
    reader, writer = os.pipe()
    assert not hook("claude", "--deadline", "0.2", stdin=reader)
    assert command("doctor")[0] == 1
    os.write(writer, b"\xef\xbb\xbf" + event("claude", SQL))
    assert pointed_to(hook("claude", "--deadline", "600", stdin=reader)) == ["sql-performance"]
    status, report = command("doctor")
    assert (status, "earlier: the hook failed" in report) == (0, True)
    os.close(reader), os.close(writer)


@pytest.mark.parametrize(
    ("statement", "deadline", "cause"),
    [
        ("ctypes.PyDLL(None).sleep(1000)", "1", "ran out of time"),  # native code that keeps the GIL
        ("os.kill(os.getpid(), 9)", "90", "crashed"),
        (
            "print('noise', flush=True); raise KeyError('Quokka')",
            "90",
            "unexpected KeyError in onnxruntime.py",
        ),
    ],
)
@pytest.mark.usefixtures("with_and_without_resident")
def test_a_worker_that_hangs_or_dies(statement, deadline, cause, installed, sabotage, hook, event, command):
    installed("claude")
    sabotage(statement)
    assert not hook("claude", "--deadline", deadline, stdin=event("claude", SQL))
    report = command("doctor")[1]
    assert (cause in report, "Quokka" in report) == (True, False)
    assert not background.attempts()  # an indexer would not help


def test_a_corrupt_cache_is_rebuilt_in_the_background(
    installed, ask, cache, background_done, command, monkeypatch
):
    monkeypatch.setenv("SKILL_ROUTER_RESIDENT", "off")  # which would index so few skills on the spot
    installed("codex")
    assert ask("codex", SQL)
    for path in cache.rglob("*.*"):
        path.write_bytes(b"\xff damaged")
    assert "12 skills are not indexed yet" in command("doctor")[1]
    assert not ask("codex", SQL)
    background_done()
    assert pointed_to(ask("codex", SQL)) == ["sql-performance"]


@pytest.mark.usefixtures("with_and_without_resident")
def test_one_new_skill_is_indexed_on_the_spot(installed, write, ask):
    write({"zebras/SKILL.md": skill("Count the stripes of a zebra.")}, installed("claude"))
    assert pointed_to(ask("claude", "@zebras")) == ["zebras"]
    assert not background.attempts()


def test_a_failed_download_is_reported_and_not_repeated_at_once(
    ask, monkeypatch, tmp_path, background_done, command
):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "no models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert not ask("claude", SQL)
    background_done()
    failure = background.attempts()
    assert not ask("claude", SQL)
    assert background.attempts() == failure
    assert "cannot load the model" in command("doctor")[1]


def test_a_cache_that_cannot_be_written(starter_skills, ask, cache, command):
    starter_skills("claude")
    shutil.rmtree(cache)
    cache.write_text("a file in its place")
    assert not ask("claude", SQL)
    assert "cannot be written" in command("doctor")[1]


@pytest.mark.parametrize(
    ("host", "file", "content", "cause"),
    [
        ("claude", ".claude/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("codex", ".codex/config.toml", "", "does not trust the hook yet"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}', "hooksConfig.enabled"),
    ],
)
def test_doctor_knows_why_a_host_would_not_run_the_hook(
    host, file, content, cause, write, home, installed, command
):
    assert "no hook is installed" in command("doctor")[1]
    write({file: content}, home)
    installed(host)
    status, report = command("doctor", host)
    assert (status, cause in report, "sql-performance" in report) == (1, True, True)
