"""Time us and our peers, and write the results into docs/speed.md."""

import os
import platform
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from measures.pages import parser_for, publish
from timing import hook, routing
from timing.sandbox import Sandbox

# The later parts bring torch and its threads into this process, so the hook goes first.
PARTS: dict[str, Callable[[Sandbox], str]] = {
    "hook": hook.hook,
    "resident-memory": hook.resident_memory,
    "fresh-process": routing.fresh_process,
    "long-input": routing.long_input,
    "scale": routing.scale,
    "serve": routing.serve,
    "warm": routing.warm,
    "indexing": routing.indexing,
}


def machine(_: Sandbox) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}"
    return f"Measured with Python {platform.python_version()} under Linux, on {cores}."


def main() -> None:
    parser = parser_for(__doc__, PARTS)
    parser.add_argument("--quick", action="store_true", help="a short trial on few skills, only printed")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        sandbox = Sandbox(arguments.bench, Path(folder), arguments.quick)
        for name, part in ({"machine": machine} | {name: PARTS[name] for name in arguments.only}).items():
            print(text := part(sandbox), end="\n\n", flush=True)
            if not arguments.quick:
                publish("speed.md", name, text)


if __name__ == "__main__":
    main()
