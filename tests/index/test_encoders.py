import multiprocessing
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from skill_router import Router, RouterError
from skill_router.index.encoders import unit
from skill_router.index.granite import FIRST_TOKENS, GRANITE, LAST_TOKENS, Granite
from skill_router.index.loading import load_encoder
from skill_router.index.sentence_transformer import SentenceTransformerEncoder

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
GRANITE_FOLDER = "models--ibm-granite--granite-embedding-97m-multilingual-r2"
TEXTS = [
    "my postgres query is slow",
    "Speed up SQL queries with indexes and query plans.",
    "ok",
    "merge this 合并 PDF, s'il vous plaît",
    "Write a haiku about autumn leaves. " * 100,
]
LONGER_THAN_THE_WINDOW = (
    "Our checkout service began timing out on Tuesday, shortly after the payments team moved their ledger to "
    "a new cluster. Customers in Portugal see a blank page, while those in Canada are charged twice. I read "
    "the proxy's logs, restarted both workers and rolled back one migration, but nothing helped. Support "
    "suspects an expired certificate; ops blames the cache. Please find the real cause, write a test that "
    "reproduces it, and draft a short apology for support to send. Afterwards, update the runbook, tell "
    "finance which invoices need refunds, and book a review for Friday morning with everyone who was on call "
    "during the outage."
)
WITHOUT_NETWORK = """
import os, sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo"):
        os._exit(9)
sys.addaudithook(refuse)
from skill_router.index.loading import load_encoder
print(load_encoder(*sys.argv[1:]).encode(["hello"], query=True).shape, "torch" in sys.modules)
"""


def python(*words, **environment):
    command = [sys.executable, *words]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module", autouse=True)
def computed_states(remembered_states):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Granite, "states", Granite.states.__wrapped__)
        yield


@pytest.fixture(params=[None, MINILM], ids=["onnx", "sentence-transformers"])
def model(request):
    return request.param


@pytest.fixture(scope="module")
def granite():
    return Granite()


@pytest.fixture(scope="module")
def reference_tokenizer():
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(GRANITE.files(True)[0]))


@example("{\x1f@")  # a byte that the vocabulary lacks, between two that merge
@given(st.text(max_size=25) | st.sampled_from(TEXTS))
def test_the_tokenizer_agrees_with_the_models_own(granite, reference_tokenizer, text):
    expected = reference_tokenizer.encode(text).ids
    del expected[FIRST_TOKENS:-LAST_TOKENS]
    assert [id for id, _ in granite.tokens(text)] == expected


def test_the_graph_agrees_with_the_model_in_transformers(granite):
    """With int8, the first token's cosine is 0.995 or more, and the median 0.987 or more.

    The mean would mislead: in a long text, rounding turns up to 5 of 128 tokens far off. With no local
    window, or half of it, the median of the long text falls below 0.98.
    """
    import torch
    from transformers import AutoModel

    model = AutoModel.from_pretrained(GRANITE.repository, revision=GRANITE.revision, dtype=torch.float32)
    for text in [*TEXTS, LONGER_THAN_THE_WINDOW]:
        with torch.no_grad():
            exact = model(torch.tensor([[id for id, _ in granite.tokens(text)]])).last_hidden_state[0].numpy()
        cosines = (unit(exact) * unit(granite.states(text)[:, -1])).sum(axis=1)
        assert cosines[0] > 0.99
        assert np.median(cosines) > 0.983
        assert (cosines > 0.9).mean() > 0.92


def test_multilingual_names_the_default():
    assert load_encoder("multilingual") is load_encoder(None)


def test_a_unit_vector_for_any_text(model):
    vectors = load_encoder(model).encode([*TEXTS, "", "\0", "cut \ud83d"], query=True)
    assert (vectors.shape, vectors.dtype) == ((8, 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_a_vector_does_not_depend_on_its_neighbours(model):
    encoder = load_encoder(model)
    alone = np.vstack([encoder.encode([text], query=False) for text in TEXTS])
    assert np.abs(encoder.encode(TEXTS, query=False) - alone).max() <= (1e-6 if model else 0)


def test_a_downloaded_model_needs_no_network(model, home, monkeypatch):
    load_encoder(model)
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "CI"):
        monkeypatch.delenv(name, raising=False)
    result = python("-c", WITHOUT_NETWORK, *filter(None, [model]))
    assert (result.returncode, result.stdout) == (0, f"(1, 384) {bool(model)}\n")
    assert model or not list(home.iterdir())  # ONNX Runtime's native telemetry would leave a device id


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_the_default_encoder_works_after_a_fork():
    encode = partial(load_encoder(None).encode, TEXTS, query=False)
    encode()
    child = multiprocessing.get_context("fork").Process(target=encode)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


@pytest.mark.parametrize("key", ["document", "passage"])
def test_a_model_folder_brings_its_prompts(tmp_path, write, key):
    from sentence_transformers import SentenceTransformer

    plain, folder = load_encoder(MINILM), str(tmp_path / "model")
    prompts = {"query": "question: ", key: "answer: "}
    SentenceTransformer(MINILM, prompts=prompts, local_files_only=True).save(folder, create_model_card=False)
    prompted = SentenceTransformerEncoder(folder)
    for query, text in ((True, "question: ok"), (False, "answer: ok")):
        assert prompted.encode(["ok"], query=query) == pytest.approx(plain.encode([text], query=query))
    assert prompted.name.partition("@")[2] != plain.name.partition("@")[2]

    skills = write({"sql/SKILL.md": TEXTS[1], "poems/SKILL.md": "Write poems."})
    assert Router.from_paths(skills, model=prompted).route(TEXTS[0]).ranking[0].id == "sql"


@pytest.fixture
def empty_hub(tmp_path):
    """The address of a hub on this machine that has no models."""
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_model_that_cannot_be_fetched_is_one_line(model, empty_hub, tmp_path):
    words = ["-m", "skill_router", "index", "--builtin", *(["--model", model] if model else [])]
    result = python(*words, HF_HUB_CACHE=str(tmp_path), HF_ENDPOINT=empty_hub)
    [line] = result.stderr.splitlines()
    assert line.startswith(f"skill-router: cannot load the model {model or GRANITE.repository} (")
    assert line.endswith("): check its name and the network")
    assert result.returncode == 2


def test_a_model_is_not_fetched_when_that_is_forbidden(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    for load in (Granite, partial(SentenceTransformerEncoder, "nobody/nothing")):
        with pytest.raises(RouterError, match="is not downloaded yet: run skill-router index"):
            load(download=False)


def write_zeros(sizes, folder):
    folder.mkdir(parents=True)
    for name, size in sizes.items():
        with (folder / name).open("wb") as stream:
            stream.truncate(size)


def test_a_damaged_download_names_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    folder = tmp_path / GRANITE_FOLDER
    write_zeros(GRANITE.sizes, folder / "snapshots" / GRANITE.revision)
    with pytest.raises(RouterError) as raised:
        Granite()
    assert str(raised.value) == f"the downloaded model is damaged: delete {folder} to fetch it again"


def test_half_a_download_is_not_taken_for_the_model(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    snapshot = tmp_path / GRANITE_FOLDER / "snapshots" / GRANITE.revision
    write_zeros({name: size // 2 for name, size in GRANITE.sizes.items()}, snapshot)
    with pytest.raises(RouterError, match="is not downloaded yet"):
        Granite(download=False)


def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(RouterError, match="does not exist: correct the path"):
        load_encoder(str(tmp_path / "missing"))
    with pytest.raises(RouterError, match=r"cannot load the model .*: check its files"):
        load_encoder(str(tmp_path))


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(
        RouterError, match=r'the model a/b needs .* install "semantic-skill-router\[sentence-transformers\]"'
    ):
        load_encoder("a/b")
