"""Downloading and indexing happen outside every prompt."""

import hashlib
import os
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import skill_router
from skill_router.hook import background, skills
from skill_router.hook.skills import locations_for
from skill_router.hook.state import NotReady
from skill_router.hosts.known import HOSTS
from skill_router.resident import control
from skill_router.resident.address import Address
from skill_router.resident.routers import Routers
from skill_router.system.storage import writing_alone

from ..hosts.samples import pointed_to, skill


class Mirror(BaseHTTPRequestHandler):
    """Serves the models that are on disk, but no content until `server.released` is set."""

    def do_HEAD(self):
        repository, _, rest = self.path.partition("?")[0].strip("/").partition("/resolve/")
        file = self.server.models / f"models--{repository.replace('/', '--')}" / "snapshots" / rest
        if not file.is_file():
            self.send_error(404)
            return
        if self.command == "GET":
            self.server.downloads.append(rest)
            self.server.started.set()
            self.server.released.wait()
        self.send_response(200)
        self.send_header("Content-Length", str(file.stat().st_size))
        self.send_header("ETag", f'"{hashlib.sha1(rest.encode()).hexdigest()}"')
        self.send_header("X-Repo-Commit", rest.partition("/")[0])
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(file.read_bytes())

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.models, server.downloads = Path(os.environ["HF_HOME"], "hub"), []
        server.started, server.released = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def test_an_upgrade_to_a_model_that_is_not_downloaded_blocks_no_prompt(
    mine, ask, mirror, background_done, write, home, tmp_path, monkeypatch, command
):
    copy = shutil.copytree(Path(skill_router.__file__).parent, tmp_path / "site" / "skill_router")
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    assert pointed_to(ask("claude", "@tides", session_id="before")) == ["tides"]
    old = control.status(Address())["pid"]

    (copy / "__init__.py").touch()
    for name in [name for name in os.environ if name.startswith("HF_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "models"))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{mirror.server_port}")
    monkeypatch.setenv("HF_HUB_DISABLE_XET", "1")
    other = write({".git/HEAD": "", ".claude/skills/own/SKILL.md": skill("Its own.")}, home / "other")
    assert not ask("claude", "@tides")
    assert mirror.started.wait(120)
    assert not ask("claude", "@tides") and not ask("claude", "@own", cwd=str(other))
    assert control.status(Address())["pid"] != old
    assert "the hook failed" not in command("doctor", "claude")[1]  # as it would at its deadline

    mirror.released.set()
    background_done()
    assert pointed_to(ask("claude", "@tides @own", cwd=str(other))) == ["tides", "own"]
    assert len(mirror.downloads) == len(set(mirror.downloads))


def test_no_prompt_loads_the_model_while_its_skills_are_being_indexed(mine, project, monkeypatch):
    locations = locations_for(HOSTS["claude"], project)
    (note := background.attempt_for(locations)).write()
    with monkeypatch.context() as patch, writing_alone(note.path), pytest.raises(NotReady):
        patch.setattr(skills, "load_encoder", lambda *_, **__: pytest.fail("it loaded the model"))
        Routers().get(locations)
    assert Routers().get(locations).skills  # the indexer was killed


def test_doctor_says_when_the_background_is_already_preparing_the_hook(
    installed, command, project, monkeypatch
):
    def not_ready(*_):
        raise NotReady("the model is not downloaded yet")

    installed("claude")
    monkeypatch.setattr("skill_router.cli.doctor.ready_router", not_ready)
    (note := background.attempt_for(locations_for(HOSTS["claude"], project))).write()
    with writing_alone(note.path):
        assert "under way in the background" in command("doctor", "claude")[1]
    assert "install claude prepares it" in command("doctor", "claude")[1]


def test_one_projects_failed_run_delays_no_other(mine, ask, background_done, write, home, monkeypatch):
    monkeypatch.setenv("SKILL_ROUTER_RESIDENT", "off")
    broken = write({".git/HEAD": "", ".claude/skills/own/SKILL.md": skill("Its own.")}, home / "broken")
    background.attempt_for(locations_for(HOSTS["claude"], broken)).write("it failed")
    write({f"s{number}/SKILL.md": skill(f"Step {number}.") for number in range(12)}, mine)
    assert not ask("claude", "@tides")
    background_done()
    assert pointed_to(ask("claude", "@tides")) == ["tides"]


@pytest.mark.skipif(sys.platform == "win32", reason="replaces fcntl's locks")
def test_the_hook_answers_and_counts_where_files_cannot_be_locked(
    mine, ask, background_done, write, tmp_path, monkeypatch, command
):
    refusal = "import errno, fcntl\ndef no(*_): raise OSError(errno.ENOLCK, 'no locks')\nfcntl.flock = no"
    monkeypatch.setenv("PYTHONPATH", str(write({"sitecustomize.py": refusal}, tmp_path / "site")))
    write({f"s{number}/SKILL.md": skill(f"Step {number}.") for number in range(12)}, mine)
    assert not ask("claude", "@tides")
    background_done()
    assert pointed_to(ask("claude", "@tides")) == ["tides"]
    assert '"loaded_by_name": 1' in command("stats", "--json")[1]
