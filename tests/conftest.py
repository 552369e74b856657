import os
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

UNTIMED = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], database=None)
settings.register_profile("quick", UNTIMED, derandomize=True, max_examples=100)
settings.register_profile("fuzz", UNTIMED, max_examples=20_000)
settings.load_profile("quick")

BENCH = Path(__file__).parents[2] / "shared" / "bench"
MODELS = os.environ.get("HF_HOME", Path.home() / ".cache" / "huggingface")


@pytest.fixture(scope="session", autouse=True)
def isolated_user(tmp_path_factory):
    """Tests see a temporary home and cache. Only downloaded models are shared with the real user."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(
                ("XDG_", "SKILL_ROUTER_", "CLAUDE_", "CODEX_", "GEMINI_", "COPILOT_", "OPENCODE_", "QWEN_")
            ):
                patch.delenv(name)
        patch.setenv("HF_HOME", str(MODELS))
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("USERPROFILE", os.environ["HOME"])
        patch.setenv("SKILL_ROUTER_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
    for socket in tmp_path_factory.getbasetemp().glob("*/**/resident-*/socket"):
        socket.unlink(missing_ok=True)  # a resident process that a hook started then leaves


@pytest.fixture(scope="session", autouse=True)
def remembered_states():
    """Most tests embed the same probes and skills. The model's own tests undo this."""
    from skill_router.index.granite import Granite  # numpy must load after the setting above

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Granite, "states", lru_cache(maxsize=1500)(Granite.states))
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder of the test's own."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    return folder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache of the test's own."""
    monkeypatch.setenv("SKILL_ROUTER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def write(tmp_path):
    """Write {relative path: text} byte for byte under a folder, and return the folder."""

    def write_files(files, folder=tmp_path / "skills"):
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return folder

    return write_files


@pytest.fixture(scope="session")
def bench():
    if not BENCH.is_dir():
        pytest.skip("the benchmark data is not beside this checkout")
    return BENCH
