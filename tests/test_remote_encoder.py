import os
import runpy
import subprocess
import sys
from pathlib import Path

from skill_router.index.loading import load_encoder

ROOT = Path(__file__).parents[1]


def test_the_example_routes_through_an_embeddings_endpoint(cache):
    url = runpy.run_path(str(ROOT / "eval" / "endpoint.py"))["endpoint"](load_encoder())
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {"OPENAI_BASE_URL": url.removesuffix("/embeddings"), "OPENAI_API_KEY": "none"}
    line = [sys.executable, ROOT / "examples" / "remote_encoder.py", "mock", "my SQL query is slow"]
    run = subprocess.run(line, env=environment, capture_output=True, text=True)
    assert run.stdout.split()[1:2] == ["sql-performance"], run.stderr
