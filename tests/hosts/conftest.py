import json
import shutil
import subprocess
import sys

import pytest

from skill_router import Router
from skill_router.cli.main import main
from skill_router.hook.background import attempts
from skill_router.hosts.known import HOSTS
from skill_router.library.roots import STARTER
from skill_router.resident import control
from skill_router.resident.address import SWITCH, Address

from .samples import skill, wait_until


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    return folder


@pytest.fixture(autouse=True)
def project(tmp_path, home, cache, monkeypatch):
    """Every test works in a repository of its own, with an empty home and cache."""
    folder = tmp_path / "my project"
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    monkeypatch.chdir(folder)
    yield folder.resolve()
    control.stop(Address())


@pytest.fixture(params=["on", "off"])
def with_and_without_resident(request, monkeypatch):
    monkeypatch.setenv(SWITCH, request.param)


@pytest.fixture
def command(capsys):
    def run(*words):
        status = main(words)
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def starter_index(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKILL_ROUTER_CACHE", str(folder := tmp_path_factory.mktemp("starter")))
        Router.from_paths(STARTER.path)
    return folder / "index"


@pytest.fixture
def starter_skills(home, cache, starter_index):
    """Give a host the twelve starter skills, and the cache their vectors, which then need no embedding."""

    def give(host):
        shutil.copytree(starter_index, cache / "index", dirs_exist_ok=True)
        return shutil.copytree(STARTER.path, home / f".{host}" / "skills")

    return give


@pytest.fixture
def installed(starter_skills, command):
    def install(host, *options):
        folder = starter_skills(host)
        status, output = command("install", host, *options)
        assert status == 0, output
        return folder

    return install


@pytest.fixture
def hook():
    """Run the hook in a fresh process, check that no host would take offence, and return its context."""

    def run(*words, stdin=b"", **options):
        options |= {"input": stdin} if isinstance(stdin, bytes) else {"stdin": stdin}
        line = [sys.executable, "-P", "-m", "skill_router", "hook", *words]
        result = subprocess.run(line, capture_output=True, timeout=120, **options)
        assert (result.returncode, result.stderr) == (0, b"")
        if not result.stdout:
            return ""
        reply = json.loads(result.stdout)
        context = reply["hookSpecificOutput"]["additionalContext"]
        event = HOSTS[words[0]].prompt_event
        assert reply == {"hookSpecificOutput": {"hookEventName": event, "additionalContext": context}}
        assert 0 < len(context.encode()) <= 10_000
        return context

    return run


@pytest.fixture
def event(project):
    def encoded(host, prompt, **fields):
        values = {"session_id": "one", "cwd": str(project), "hook_event_name": HOSTS[host].prompt_event}
        return json.dumps(values | {"prompt": prompt} | fields, ensure_ascii=False).encode()

    return encoded


@pytest.fixture
def ask(hook, event):
    """The context for a prompt, under a deadline that a busy machine meets too."""
    return lambda host, prompt, **fields: hook(host, "--deadline", "90", stdin=event(host, prompt, **fields))


@pytest.fixture
def background_done():
    return lambda: wait_until(lambda: all(attempt.text for attempt in attempts()))


@pytest.fixture
def mine(write, home):
    """The user's skills for Claude Code, which are one."""
    return write({"tides/SKILL.md": skill("Look up high and low water.")}, home / ".claude" / "skills")
