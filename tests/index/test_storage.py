import os

import pytest
from platformdirs import user_cache_path

from skill_router.system.storage import atomic_write, cache_folder, mark_used, prune


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path):
    file = tmp_path / "settings"
    file.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(file) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "old")]


@pytest.mark.skipif(os.name != "posix", reason="needs symlinks and permissions")
def test_a_write_keeps_links_and_permissions(tmp_path):
    file, link = tmp_path / "settings", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_pruning_spares_what_is_in_use_and_what_is_not_ours(write):
    folder = write(dict.fromkeys(["a.npz", "b.npz", "c.npz", "notes.txt", ".dead.draft"], ""))
    for age, file in enumerate(sorted(folder.iterdir())):
        os.utime(file, (age, age))
    write({".live.draft": ""})
    mark_used(folder / "a.npz")
    prune(folder, "*.npz", keep=2)
    assert {file.name for file in folder.iterdir()} == {"a.npz", "c.npz", "notes.txt", ".live.draft"}


def test_on_windows_a_file_that_is_open_is_replaced_once_it_closes(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 3, os.replace

    def refuse_at_first(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", refuse_at_first)
    monkeypatch.setattr("sys.platform", "win32")
    with atomic_write(tmp_path / "file") as stream:
        stream.write(b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize("moved", ["", "/elsewhere"])
def test_the_cache_is_where_the_platform_keeps_caches(moved, monkeypatch):
    monkeypatch.delenv("SKILL_ROUTER_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", moved)
    assert cache_folder("index") == user_cache_path("skill-router", appauthor=False) / "index"
