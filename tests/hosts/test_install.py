import json
import os
import subprocess
import sys
import tomllib

import pytest

from skill_router.hosts.known import HOSTS
from skill_router.hosts.settings.json_text import without_comments
from skill_router.hosts.settings.registration import Command

from .samples import SQL, pointed_to

THEIRS = {"type": "command", "command": "notify-send 'skill-router hook claude'"}
BUSY = {"model": "é", "hooks": {"UserPromptSubmit": [{"hooks": [THEIRS]}], "Stop": [{"hooks": [THEIRS]}]}}


def settings_of(host, content=None, project=None):
    path = HOSTS[host].hooks_file(project).path
    if content is not None:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode())
    return path


def hooks_in(path, host):
    settings = json.loads(without_comments(path.read_text("utf-8-sig")))
    return [hook for group in settings["hooks"][HOSTS[host].prompt_event] for hook in group["hooks"]]


@pytest.mark.parametrize(("host", "timeout"), [("claude", 100), ("codex", 100), ("gemini", 100_000)])
def test_the_registered_command_works_at_once_and_runs_no_project_code(
    host, timeout, installed, event, project
):
    installed(host, "--deadline", "90")
    (project / "numpy.py").write_text("raise SystemExit")
    [hook] = hooks_in(settings_of(host), host)
    result = subprocess.run(hook["command"], shell=True, input=event(host, SQL), capture_output=True)
    context = json.loads(result.stdout)["hookSpecificOutput"]["additionalContext"]
    assert (pointed_to(context), hook["timeout"]) == (["sql-performance"], timeout)


@pytest.mark.parametrize(
    ("host", "content"),
    [
        ("claude", json.dumps(BUSY, indent=2, ensure_ascii=False) + "\n"),
        ("claude", "\ufeff" + json.dumps(BUSY, indent="\t").replace("\n", "\r\n")),
        ("codex", json.dumps(BUSY)),
        ("codex", "{}"),
        ("gemini", '// top\n{\n  "url": "http://x", /* why */\n  "size": 1.50 // last\n}\n'),
    ],
)
def test_both_are_idempotent_and_uninstall_restores_every_byte(host, content, command):
    path = settings_of(host, content)
    assert command("install", host)[0] == 0
    once = path.read_bytes()
    assert "skill_router" in hooks_in(path, host)[-1]["command"]
    assert "already" in command("install", host)[1]
    assert path.read_bytes() == once
    for expected in (f"Changed {path}.", f"The hook is not in {path}."):
        status, output = command("uninstall", host)
        said, *notes = output.splitlines()
        assert (status, said) == (0, expected)
        assert {note.partition(":")[0] for note in notes} == {"Left in place"}
    assert path.read_bytes() == content.encode()


@pytest.mark.parametrize("content", ["", " \n", "\ufeff"])
def test_an_empty_file_is_no_settings(content, command):
    path = settings_of("claude", content)
    command("install", "claude")
    assert len(hooks_in(path, "claude")) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"a": 1,}', "not valid JSON"),
        ("// only Gemini CLI has comments\n{}", "not valid JSON"),
        ("[]", "not a JSON object"),
        ('{"hooks": []}', "hooks is not an object"),
        ('{"hooks": {"SessionStart": {"a": 1}}}', "hooks.SessionStart is not a list"),
    ],
)
def test_a_file_that_is_not_understood_is_left_alone(content, cause, command):
    path = settings_of("claude", content)
    status, output = command("install", "claude")
    assert (status, output.count("\n"), path.read_text()) == (2, 1, content)
    assert str(path) in output
    assert cause in output


def test_a_symlink_and_permissions_are_kept(command, write, home):
    real = write({"claude.json": "{}"}, home / "dot files") / "claude.json"
    real.chmod(0o600)
    (home / ".claude").mkdir()
    settings_of("claude").symlink_to(real)
    command("install", "claude")
    assert settings_of("claude").is_symlink()
    assert (len(hooks_in(real, "claude")), real.stat().st_mode & 0o777) == (1, 0o600)


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="needs root")
def test_as_root_the_settings_stay_the_users(command, home):
    old = settings_of("claude", "{}")
    for path in (home, old):
        os.chown(path, 1234, 5678)
    assert command("install", "claude")[0] == command("install", "codex")[0] == 0
    new = settings_of("codex")
    assert {(path.stat().st_uid, path.stat().st_gid) for path in (old, new, new.parent)} == {(1234, 5678)}


@pytest.mark.parametrize(
    ("python", "written"),
    [
        ("C:/Python311/python.exe", "C:/Python311/python.exe"),
        ("C:/Program Files/$env/python.exe", "& 'C:/Program Files/$env/python.exe'"),
        ("C:/O'Neil/Zoë’s/python.exe", "& 'C:/O''Neil/Zoë’’s/python.exe'"),
    ],
)
def test_the_command_is_quoted_for_powershell_and_read_back(python, written):
    command = Command("codex", 9, shrunk=True, python=python)
    assert command.line("powershell").startswith(f"{written} -P -m ")
    assert Command.parse(command.line("powershell")) == Command.parse(command.line("bash")) == command


def test_shrinking_the_listing_comes_with_a_warning(command):
    assert "what the router sends" not in command("install", "claude")[1]
    assert "what the router sends" in command("install", "claude", "--shrink-listing")[1]


def test_a_project_cannot_redirect_the_write(command, project, home):
    (project / ".gemini").symlink_to(home)
    status, output = command("install", "gemini", "--project")
    assert (status, list(home.iterdir())) == (2, [])
    assert "leads outside" in output


def test_a_project_install_stays_in_the_project(command, project, home):
    command("install", "claude", "--project")
    assert len(hooks_in(project / ".claude" / "settings.local.json", "claude")) == 1
    assert not list(home.iterdir())


def test_a_dry_run_shows_the_change_and_writes_nothing(command, home, cache):
    status, output = command("install", "codex", "--dry-run", "--shrink-listing")
    assert (status, list(home.iterdir()), cache.exists()) == (0, [], False)
    assert "hook codex" in output
    assert "+max_context_tokens = 1" in output


def test_a_moved_python_is_replaced_in_place_beside_other_hooks(command, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "/Zoë's old env/python")
        command("install", "codex", "--deadline", "9")
    assert "/Zoë's old env/python, is gone" in command("doctor")[1]
    settings = json.loads((path := settings_of("codex")).read_text())
    settings["hooks"]["UserPromptSubmit"][0]["hooks"].append(THEIRS)
    path.write_text(json.dumps(settings))

    command("install", "codex")
    ours, theirs = hooks_in(path, "codex")
    assert (sys.executable in ours["command"], "--deadline 9" in ours["command"], theirs) == (
        True,
        True,
        THEIRS,
    )
    command("uninstall", "codex")
    assert json.loads(path.read_text()) == {"hooks": {"UserPromptSubmit": [{"hooks": [THEIRS]}]}}


@pytest.mark.parametrize(
    "config",
    [
        "",
        '# mine\nmodel = "x"  # why\n',
        '[skills]\n# mine\nother = 1\n\n[[skills.config]]\nname = "a"\n',
        '[[skills.config]]\nname = "a"\n\n[mine]\na = 1\n\n[[skills.config]]\nname = "b"\n',
        "skills.other = 1\n",
        "skills = { other = 1 }\n",
    ],
)
def test_shrinking_codex_is_undone_and_trust_is_left_to_the_user(config, command, write, home):
    path = write({"config.toml": config}, home / ".codex") / "config.toml"
    assert "until you trust it" in command("install", "codex")[1]
    assert path.read_text() == config
    command("install", "codex", "--shrink-listing")
    command("install", "codex")
    before = tomllib.loads(config)
    assert tomllib.loads(path.read_text()) == before | {
        "skills": before.get("skills", {}) | {"max_context_tokens": 1}
    }
    command("uninstall", "codex")
    assert tomllib.loads(path.read_text()) == before
    assert path.read_text().count("#") == config.count("#")


@pytest.mark.parametrize(("value", "status"), [(0.001, 0), (0.05, 2)])
def test_a_listing_size_of_the_users_own_stays(value, status, command):
    path = settings_of("claude", content := json.dumps({"skillListingBudgetFraction": value}))
    assert command("install", "claude", "--shrink-listing")[0] == status
    command("uninstall", "claude")
    assert path.read_text() == content


def test_gemini_has_no_listing_to_shrink(command, home):
    assert command("install", "gemini", "--shrink-listing")[0] == 2
    assert not list(home.iterdir())
