import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "agent_loop.py"


@pytest.fixture
def endpoint():
    """A model server that records its `requests` and gives its `replies` in turn."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            message = {"role": "assistant", "content": None} | server.replies.pop(0)
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"index": 0, "message": message}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def calling(name, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"tool_calls": [{"id": "1", "type": "function", "function": function}]}


def test_the_agent_gets_skills_loads_more_and_keeps_its_prefix(endpoint, write):
    skills = {
        "knots/SKILL.md": "---\ndescription: Tie knots and splice rope.\n---\nStart with a bowline.",
        "tides.yaml": "id: tides\ndescription: Look up high water\ntools: [tide_times]",
    }
    endpoint.replies = [
        calling("load_skill", id="tide"),
        calling("load_skill", id="tides"),
        {"content": "Use a bowline."},
        {"content": "Any time."},
    ]
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {
        "OPENAI_BASE_URL": f"http://127.0.0.1:{endpoint.server_port}/v1",
        "OPENAI_API_KEY": "none",
    }
    run = subprocess.run(
        [sys.executable, EXAMPLE, "mock", write(skills)],
        input="Moor us with @knots\n\nthanks, @knots helped\n",
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.stdout == "Use a bowline.\nAny time.\n", run.stderr

    sent = [request["messages"] for request in endpoint.requests]
    assert "Start with a bowline." in sent[0][-1]["content"]
    assert sent[1][-1]["content"] == "Error: no skill is named 'tide': use tides"
    assert sent[3][-1] == {"role": "user", "content": "thanks, @knots helped"}
    assert all(later[: len(earlier)] == earlier for earlier, later in pairwise(sent))
    last_tools = [request["tools"][-1]["function"]["name"] for request in endpoint.requests]
    assert last_tools == ["load_skill_file"] * 2 + ["tide_times"] * 2
