import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

pytest.importorskip("fastapi_offline")


@pytest.fixture(scope="module")
def serve():
    """Start the real command on a free loopback port, and return its URL."""

    def start(*arguments, **environment):
        command = [sys.executable, "-m", "skill_router", "serve", "--port", "0", *map(str, arguments)]
        process = subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, text=True)
        processes.enter_context(process)
        processes.callback(process.terminate)
        line = process.stdout.readline()
        assert line.startswith("Serving ")
        return line.split()[-1]

    with ExitStack() as processes:
        yield start
