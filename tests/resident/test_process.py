"""The resident process, as hooks meet it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import skill_router
from skill_router.resident import channel, control
from skill_router.resident.address import Address
from skill_router.system.processes import kill

from ..hosts.samples import SQL, pointed_to, skill, wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, or sends signals")


def pid():
    return control.status(Address())["pid"]


def residents(cache):
    """Those that live with this cache, whether or not they answer."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            line, environment = (process / "cmdline").read_bytes(), (process / "environ").read_bytes()
        except OSError:
            continue
        if b"skill_router.resident" in line and os.fsencode(f"={cache}\0") in environment:
            found.append(int(process.name))
    return found


@pytest.fixture
def mention(ask):
    """The skills that a prompt's mentions reach in a new conversation."""
    return lambda prompt, host="claude", **fields: re.findall(
        r"- (\S+) \(named by the user", ask(host, prompt, session_id=os.urandom(4).hex(), **fields)
    )


def test_one_process_serves_every_host_and_keeps_projects_apart(mine, mention, write, home, project):
    other = write({".git/HEAD": "", ".claude/skills/theirs/SKILL.md": skill("Theirs.")}, home / "other")
    write({".claude/skills/ours/SKILL.md": skill("Ours."), ".codex/skills/cx/SKILL.md": skill("X.")}, project)
    prompt = "@tides @ours @theirs @cx"
    assert mention(prompt) == ["tides", "ours"]
    first = pid()
    assert mention(prompt, cwd=str(other)) == ["tides", "theirs"]
    assert mention(prompt, "codex") == ["cx"]
    assert mention(prompt, cwd=".") == ["tides", "ours"]
    assert pid() == first


def test_each_request_has_its_callers_environment(mine, mention, ask, write, home, monkeypatch):
    moved = write({"skills/moved/SKILL.md": skill("Deploy to {{ STAGE }}.")}, home / "moved")
    write({"skill-router/skill-router.toml": 'env_prefixes = ["MY_"]'}, moved)
    assert mention("@tides @moved") == ["tides"]
    with monkeypatch.context() as patch:
        patch.setenv("CLAUDE_CONFIG_DIR", str(moved))
        patch.setenv("XDG_CONFIG_HOME", str(moved))
        patch.setenv("MY_STAGE", "Zoë's")
        assert ask("claude", "@tides @moved").endswith("): Deploy to Zoë's.")
        patch.delenv("MY_STAGE")
        assert ask("claude", "@moved", session_id="two").endswith("): Deploy to {{ STAGE }}.")
    assert mention("@tides @moved") == ["tides"]


def test_edits_count_from_the_next_prompt(mine, mention, write, home, project):
    assert mention("@tides @knots") == ["tides"]
    write({"knots/SKILL.md": skill("Tie knots.")}, mine)
    assert mention("@tides @knots") == ["tides", "knots"]
    write({".claude/settings.json": json.dumps({"skillOverrides": {"tides": "off"}})}, home)
    assert mention("@tides @knots") == ["knots"]
    write({"skill-router.toml": 'roots = ["more"]', "more/sails/SKILL.md": skill("Trim sails.")}, project)
    assert mention("@sails") == ["sails"]
    shutil.rmtree(mine / "knots")
    assert mention("@tides @knots") == []


@linux_only
def test_twenty_hooks_at_once_leave_one_process_and_lose_nothing(write, home, ask, cache):
    names = [f"s{number}" for number in range(20)]
    write({f"{name}/SKILL.md": skill("A step.") for name in names}, home / ".claude" / "skills")
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda name: pointed_to(ask("claude", f"@{name}")), names))
    assert replies == [[name] for name in names]
    assert not ask("claude", " ".join(f"@{name}" for name in names))
    wait_until(lambda: residents(cache) == [pid()])


@linux_only
@pytest.mark.parametrize("fate", ["SIGKILL", "SIGSTOP"])
def test_a_killed_or_frozen_process_is_replaced(fate, mine, mention, cache):
    mention("@tides")
    os.kill(old := pid(), getattr(signal, fate))
    assert mention("@tides") == ["tides"]
    wait_until(lambda: residents(cache) == [pid()] != [old])


@linux_only
def test_a_frozen_process_is_replaced_also_under_a_short_deadline(mine, mention, hook, event, cache):
    mention("@tides")
    os.kill(old := pid(), signal.SIGSTOP)
    assert not hook("claude", "--deadline", "1", stdin=event("claude", "@tides"))
    wait_until(lambda: old not in residents(cache))
    assert mention("@tides") == ["tides"]


def test_another_installation_or_an_upgrade_gets_a_new_process(mine, mention, ask, tmp_path, monkeypatch):
    mention("@tides")
    first = pid()
    copy = shutil.copytree(Path(skill_router.__file__).parent, tmp_path / "site" / "skill_router")
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    assert mention("@tides") == ["tides"]
    second = pid()
    pointers = copy / "hosts" / "transcripts" / "transcript.py"
    pointers.write_bytes(pointers.read_bytes().replace(b"named by the user", b"upgraded"))
    assert "(upgraded; " in ask("claude", "@tides")
    assert len({first, second, pid()}) == 3


@linux_only
def test_it_leaves_when_idle_and_when_its_cache_is_deleted(mine, mention, cache, monkeypatch):
    mention("@tides")
    assert residents(cache)
    shutil.rmtree(cache)
    wait_until(lambda: not residents(cache))
    monkeypatch.setenv("SKILL_ROUTER_IDLE_SECONDS", "0.1")
    assert mention("@tides") == ["tides"]
    wait_until(lambda: not residents(cache))


def test_doctor_shows_it_and_uninstall_stops_it(installed, ask, command):
    installed("claude")
    assert "resident process: not running" in command("doctor")[1]
    ask("claude", SQL)
    assert f"running as process {pid()}" in command("doctor")[1]
    assert "Stopped" not in command("uninstall", "claude", "--dry-run")[1]
    assert "Stopped the resident process" in command("uninstall", "claude")[1]
    assert "resident process: not running" in command("doctor")[1]


def test_turned_off_it_is_never_started(mine, mention, command, monkeypatch):
    monkeypatch.setenv("SKILL_ROUTER_RESIDENT", "off")
    assert mention("@tides") == ["tides"]
    assert not os.path.exists(Address().folder)
    assert "turned off by SKILL_ROUTER_RESIDENT" in command("doctor")[1]


@linux_only
def test_only_a_private_folder_is_used(mine, mention, command, cache):
    mention("@tides")
    folder = Path(Address().folder)
    assert folder.stat().st_mode & 0o777 == 0o700
    kill(pid())
    folder.chmod(0o755)
    assert mention("@tides") == ["tides"]
    assert "not a folder that only you can enter" in command("doctor")[1]
    wait_until(lambda: not residents(cache))


def test_where_it_cannot_start_the_hook_still_answers(mine, mention, command):
    os.makedirs(Address().folder, 0o700)
    os.mkdir(Address().lock)
    assert mention("@tides") == ["tides"]
    assert "resident process: it failed" in command("doctor")[1]


def test_a_cache_too_deep_for_a_sockets_path(mine, mention, tmp_path, monkeypatch):
    monkeypatch.setenv("SKILL_ROUTER_CACHE", str(tmp_path / ("deep" * 30)))
    assert mention("@tides") == ["tides"]
    assert control.stop(Address())


@linux_only
def test_a_working_folder_that_was_deleted(mine, mention, tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    with monkeypatch.context() as patch:
        patch.chdir(gone)
        gone.rmdir()
        assert mention("@tides") == ["tides"]


def test_the_client_imports_nothing_slow(mine, mention, event):
    mention("@tides")
    line = [sys.executable, "-X", "importtime", "-m", "skill_router", "hook", "claude", "--deadline", "90"]
    done = subprocess.run(line, input=event("claude", "@tides"), capture_output=True)
    imports = done.stderr.decode().partition("| skill_router\n")[2]
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert b"tides" in done.stdout and "json" in imported
    slow = {"argparse", "dataclasses", "pathlib", "subprocess", "typing"}
    assert imported <= {*sys.stdlib_module_names, "skill_router"} - slow


@pytest.mark.skipif(sys.platform == "darwin", reason="has neither kind")
def test_a_named_pipe_admits_only_those_who_have_its_key(tmp_path, monkeypatch):
    """On Linux, the standard library stands an abstract socket in for it, which anyone can open too."""
    if sys.platform == "linux":
        monkeypatch.setattr(channel, "PIPE_PREFIX", f"\0{os.getpid()}-")
    pipe, refused = channel.NamedPipe(str(key_file := tmp_path / "key")), []
    accept = pipe.listen()

    def echo():
        try:
            accept()
        except ConnectionRefusedError as error:
            refused.append(error)
        server = accept()
        server.send(**server.receive())

    (thread := threading.Thread(target=echo)).start()
    (tmp_path / "wrong").write_bytes(bytes(32) + key_file.read_bytes()[32:])
    with pytest.raises(ConnectionRefusedError):
        channel.NamedPipe(str(tmp_path / "wrong")).connect()
    client = pipe.connect()
    client.send(text="漢\ud83d")
    assert (client.receive(), len(refused)) == ({"text": "漢\ud83d"}, 1)
    thread.join()


def test_a_project_whose_settings_take_for_ever_to_read_silences_no_other(
    mine, mention, hook, event, write, home, tmp_path, monkeypatch
):
    stall = """import sys, time
sys.addaudithook(lambda name, values: name == "open" and "stalled" in str(values[0]) and time.sleep(1000))"""
    monkeypatch.setenv("PYTHONPATH", str(write({"sitecustomize.py": stall}, tmp_path / "site")))
    stalled = write({".git/HEAD": "", "skill-router.toml": ""}, home / "stalled")
    assert mention("@tides") == ["tides"]
    assert not hook("claude", "--deadline", "0.5", stdin=event("claude", "@tides", cwd=str(stalled)))
    assert mention("@tides") == ["tides"]
