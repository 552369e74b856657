import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from skill_router.system.storage import atomic_write, cache_folder, mark_used, prune, writing_alone

posix = pytest.mark.skipif(os.name != "posix", reason="needs symlinks and permissions")


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path):
    file = tmp_path / "settings"
    file.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(file) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "old")]


@posix
def test_a_write_keeps_links_and_permissions(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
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


def save(path, **options):
    with atomic_write(Path(path), **options) as stream:
        stream.write(b"new")


@posix
@pytest.mark.parametrize(("is_repository", "cwd"), [(True, "clone"), (True, "."), (False, "clone")])
@pytest.mark.parametrize("name", ["to-git", "to-outside", "to-nothing", "folder/file", "folder/../file"])
def test_nothing_is_written_through_a_projects_link(tmp_path, monkeypatch, is_repository, cwd, name):
    clone, outside = tmp_path / "clone", tmp_path / "outside"
    git = clone / (".git" if is_repository else "git")
    for folder in (git, outside):
        folder.mkdir(parents=True)
        (folder / "file").write_text("old")
    links = {"to-git": git / "file", "to-outside": outside / "file", "to-nothing": outside / "new"}
    for link, target in (links | {"folder": outside}).items():
        (clone / link).symlink_to(target)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path / cwd)
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(PermissionError, match="a project's symlink"):
        save(Path(os.path.relpath(clone), name))
    with pytest.raises(PermissionError, match="a project's symlink"), writing_alone(clone / name):
        pass
    assert sorted(tmp_path.rglob("*")) == before
    assert {(folder / "file").read_text() for folder in (git, outside)} == {"old"}


@posix
def test_the_users_own_links_are_followed_in_a_dotfiles_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "link").symlink_to("file")
    save(tmp_path / "link", trusted=True)
    assert (tmp_path / "file").read_text() == "new"


@posix
def test_new_files_and_folders_are_private_unless_they_are_for_sharing(tmp_path):
    umask = os.umask(0o022)
    try:
        save(tmp_path / "own/file")
        save(tmp_path / "shared/file", private=False)
    finally:
        os.umask(umask)
    modes = [path.stat().st_mode & 0o777 for path in sorted(tmp_path.glob("[os]*/**/"))]
    files = [(tmp_path / name / "file").stat().st_mode & 0o777 for name in ("own", "shared")]
    assert (modes, files) == ([0o700, 0o755], [0o600, 0o644])


@posix
def test_an_earlier_releases_cache_is_closed_and_a_shared_root_is_left_alone(tmp_path, monkeypatch):
    root = tmp_path / "shared"
    folders = [root, root / "photos", root / "library", root / "sessions"]
    for folder in folders:
        folder.mkdir()
        folder.chmod(0o755)
    monkeypatch.setenv("SKILL_ROUTER_CACHE", str(root))
    cache_folder("index")
    assert [folder.stat().st_mode & 0o777 for folder in folders] == [0o755, 0o755, 0o700, 0o700]


@posix
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS])
def test_writers_take_turns_where_files_cannot_be_locked(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    def append(number):
        with writing_alone(file):
            old = file.read_bytes()
            with atomic_write(file) as stream:
                stream.write(old + bytes([number]))

    monkeypatch.setattr("fcntl.flock", refuse)
    file, left_by_a_killed_writer = tmp_path / "file", tmp_path / ".file.writing"
    file.touch()
    left_by_a_killed_writer.mkdir()
    os.utime(left_by_a_killed_writer, (0, 0))
    append(0)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(append, range(1, 8)))
    assert sorted(file.read_bytes()) == list(range(8))
