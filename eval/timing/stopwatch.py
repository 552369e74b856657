"""Time a command and find its peak memory, on Linux.

It goes through a small process of its own, because a child's peak starts at the size of its parent.
"""

import json
import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: str


def run_python(*words: object, stdin: str = "") -> Run:
    command = [sys.executable, "-S", __file__, sys.executable, *map(str, words)]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return Run(*json.loads(done.stdout))


def _measure(command: list[str]) -> Run:
    start = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds = time.perf_counter() - start
    return Run(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, output)


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1:])))
