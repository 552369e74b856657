import json
import os
import runpy
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest

from skill_router.index.loading import load_encoder

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "remote_encoder.py")


class Embeddings(BaseHTTPRequestHandler):
    """Takes 10 texts at most, as DashScope does. Omits an index of 0, as Gemini does. Answers in reverse."""

    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        self.server.batch_sizes.append(len(texts))
        if len(texts) > 10 or not all(texts):
            self.send_error(400)
            return
        vectors = enumerate(self.server.encoder.encode(texts, query=True).tolist())
        data = [{"embedding": vector} | ({"index": index} if index else {}) for index, vector in vectors]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": data[::-1]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Embeddings) as server:
        server.encoder, server.batch_sizes = load_encoder(), []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in [name for name in os.environ if "proxy" in name.lower()]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        yield server
        server.shutdown()


def test_the_example_routes_through_an_embeddings_endpoint(endpoint, cache, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [EXAMPLE, "mock", "my SQL query is slow"])
    runpy.run_path(EXAMPLE, run_name="__main__")
    assert capsys.readouterr().out.split()[1] == "sql-performance"


def test_vectors_keep_the_order_of_their_texts_across_batches(endpoint):
    texts = ["tides", "invoices", "Dockerfiles", "pottery", "slow queries"]
    vectors = runpy.run_path(EXAMPLE)["RemoteEncoder"]("mock", batch_size=3).encode(texts, query=True)
    assert endpoint.batch_sizes == [3, 2]
    closest = np.argmax(vectors @ endpoint.encoder.encode(texts, query=True).T, axis=1)
    assert closest.tolist() == [0, 1, 2, 3, 4]
