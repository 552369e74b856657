"""Whatever befalls the cache, the next run decides as a fresh one does."""

import errno
import os
import random
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field

import pytest

from skill_router import Router
from skill_router.index import store
from skill_router.index.loading import load_encoder
from skill_router.library import scan
from skill_router.library.links import MAX_LINK_BYTES

TOPICS = {
    "sql": "Speed up slow SQL queries with indexes and query plans.",
    "pdf": "Merge, split and fill in PDF files.",
    "k8s": "Deploy and debug Kubernetes workloads.",
    "charts": "Draw charts from tables of numbers.",
}
MESSAGES = ["my postgres query is slow", "merge these pdf files", "the pod keeps crashing", "zebra handbook"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


def skill(description, body="Follow the handbook."):
    return f"---\ndescription: {description}\n---\n{body}"


def decisions(router):
    return [router.route(message) for message in MESSAGES]


def fresh(folder, **options):
    with tempfile.TemporaryDirectory() as empty, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKILL_ROUTER_CACHE", empty)
        return decisions(Router.from_paths(folder, **options))


def start(folder, prelude="", command=("index",)):
    """The command in a process of its own, after some code that sets up a fault."""
    code = f"import os, sys\n{prelude}\nfrom skill_router.cli.main import main\nsys.exit(main())"
    words = [sys.executable, "-B", "-c", code, *command, "--skills", folder]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@dataclass
class Watched:
    """The real model, noting which skill texts it is given."""

    name: str = "watched"
    step: int = 1  # -1 makes it another model, with vectors of the same size
    texts: list = field(default_factory=list)

    def encode(self, texts, *, query):
        self.texts += [] if query else texts
        return load_encoder(None).encode(texts, query=query)[:, :: self.step].copy()


@pytest.fixture
def folder(write, cache):
    return write({f"{id}/SKILL.md": skill(description) for id, description in TOPICS.items()})


def test_a_warm_start_embeds_nothing_and_reads_only_the_selected_body(folder, write, cache):
    files = {f"{id}/SKILL.md": skill(description) for id, description in TOPICS.items()}
    files |= {"bare/SKILL.md": skill("No body.", ""), "plain/SKILL.md": "No frontmatter."}
    write({name: text + "\n" * MAX_LINK_BYTES for name, text in files.items()})  # too long to be links
    Router.from_paths(folder, model=Watched())
    Router.from_paths(folder, model=(encoder := Watched()))
    assert encoder.texts == []

    Router.from_paths(folder)
    spy = "sys.addaudithook(lambda event, details: event == 'open' and print(details[0], file=sys.stderr))"
    opened = start(folder, spy, ("route", "@pdf", "--max-skills", "1")).communicate()[1]
    assert [line for line in opened.splitlines() if line.endswith(".md")] == [str(folder / "pdf/SKILL.md")]


def test_only_what_changed_is_embedded_even_under_another_root(folder, write, tmp_path):
    Router.from_paths(folder, model=Watched())
    write({"pdf/SKILL.md": skill("Sign PDF forms.")})
    other = write({"poems/SKILL.md": skill("Write poems.")}, tmp_path / "other")
    Router.from_paths([folder, other], model=(encoder := Watched()))
    assert set(encoder.texts) == {"pdf: Sign PDF forms.", "poems: Write poems."}


def test_an_updated_index_decides_as_a_fresh_one(folder, write):
    chance, router = random.Random(0), Router.from_paths(folder)
    for _ in range(8):
        name = f"{chance.choice([*TOPICS, 'extra', 'zoo'])}/SKILL.md"
        if chance.random() < 0.3:
            (folder / name).unlink(missing_ok=True)
        else:
            write({name: skill(chance.choice([*TOPICS.values()]), chance.choice(["Zebra.", "Pods crash."]))})
        restarted = Router.from_paths(folder)
        router.reload()
        assert decisions(router) == decisions(restarted) == fresh(folder)


def test_a_changed_model_gets_its_own_index(folder):
    Router.from_paths(folder, model=Watched())
    other = Watched("other", step=-1)
    assert decisions(Router.from_paths(folder, model=other)) == fresh(folder, model=other)


@pytest.mark.parametrize("deleted", [False, True], ids=["edited", "deleted"])
def test_a_file_that_changes_during_indexing_does_not_poison_the_cache(folder, deleted):
    file = folder / "pdf/SKILL.md"
    original = file.read_bytes()

    def meddle(done, total):
        file.write_bytes(original + b" zebra" * 50)
        if deleted:
            file.unlink()

    assert Router.from_paths(folder, progress=meddle).route("@sql").selected
    file.write_bytes(original)
    assert decisions(Router.from_paths(folder)) == fresh(folder)


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "one bit flipped": lambda data: data[: (at := len(data) // 2)] + bytes([data[at] ^ 1]) + data[at + 1 :],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_corrupt_cache_is_rebuilt(folder, cache, damage):
    expected = decisions(Router.from_paths(folder))
    damaged = {file: damage(file.read_bytes()) for file in cache.glob("*/*")}
    for file, data in damaged.items():
        file.write_bytes(data)
    assert decisions(Router.from_paths(folder)) == expected
    assert [file.read_bytes() != data for file, data in damaged.items()] == [True, True]


def test_a_read_only_cache_is_used_and_a_change_is_reported(folder, write, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    encoder = Watched()
    Router.from_paths(folder, model=Watched())
    with monkeypatch.context() as patch:
        for call in ("utime", "replace", "unlink"):  # permissions would not stop root
            patch.setattr(os, call, refuse)
        assert not Router.from_paths(folder, model=encoder).diagnostics
        assert encoder.texts == []
        router = Router.from_paths(write({"zoo/SKILL.md": skill("Feed the zebra.")}), model=encoder)
    assert "cannot be saved (Read-only file system)" in router.diagnostics[0].cause
    assert decisions(router) == fresh(folder, model=Watched())


def test_a_cache_folder_that_cannot_be_made(folder, cache):
    cache.write_text("a file")
    router = Router.from_paths(folder)
    assert router.diagnostics[0].fix == "set SKILL_ROUTER_CACHE to a writable folder"
    assert decisions(router) == fresh(folder)


@posix_only
def test_a_full_disk_is_one_line_and_spares_the_old_index(folder, write, cache):
    Router.from_paths(folder)
    before = {file: file.read_bytes() for file in (cache / "index").iterdir()}
    write({"zoo/SKILL.md": skill("Feed the zebra.")})
    process = start(folder, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))")
    [line] = process.communicate()[1].splitlines()
    assert line.startswith(f"skill-router: {cache / 'index'}: the index cannot be saved (")
    assert process.returncode == 2
    assert {file: file.read_bytes() for file in (cache / "index").iterdir()} == before
    assert decisions(Router.from_paths(folder)) == fresh(folder)


@posix_only
@pytest.mark.parametrize("moment", ["Granite.states", "numpy.lib.format.write_array", "os.replace"])
def test_a_killed_indexer_leaves_nothing_wrong(folder, cache, moment):
    """It dies while it embeds, in the middle of a write, or with a whole draft not yet in place."""
    imports = "import numpy.lib.format\nfrom skill_router.index.granite import Granite"
    process = start(folder, f"{imports}\n{moment} = lambda *_, **__: os.kill(os.getpid(), 9)")
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    drafts = list(cache.glob("*/.*.draft"))
    assert len(drafts) == (moment != "Granite.states")
    for draft in drafts:
        os.utime(draft, (0, 0))
    assert decisions(Router.from_paths(folder)) == fresh(folder)
    assert not list(cache.glob("*/.*.draft"))


def test_eight_processes_index_at_once(folder, cache):
    processes = [start(folder) for _ in range(8)]
    assert [process.communicate() for process in processes] == [("4 skills ready.\n", "")] * 8
    assert len(list(cache.glob("*/*"))) == 2
    embedded = []
    router = Router.from_paths(folder, progress=lambda done, total: embedded.append(total))
    assert (decisions(router), embedded) == (fresh(folder), [])


def test_the_cache_is_bounded(folder, write, cache, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "FILES_KEPT", 3)
    monkeypatch.setattr(scan, "CACHES_KEPT", 3)
    sizes = set()
    for number in range(6):
        write({"pdf/SKILL.md": skill(f"Merge {number}1 PDF files.")})
        Router.from_paths([folder, write({}, tmp_path / f"project{number}")])
        sizes |= {file.stat().st_size for file in cache.glob("index/*")}
    assert len(list(cache.glob("*/*"))) == 6
    assert max(sizes) < min(sizes) + 200
