"""Many clients on `skill-router serve`. They speak bare HTTP, to leave the cores to the server."""

import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

CLIENTS = 32
REQUEST = (
    b"POST /route HTTP/1.1\r\nHost: localhost\r\n"
    b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
)


@contextmanager
def serving(skills: Path) -> Iterator[int]:
    """Gives the port."""
    command = [sys.executable, "-m", "skill_router", "serve", "--port", "0", "--skills", str(skills)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield int(server.stdout.readline().rpartition(":")[2])
        finally:
            server.terminate()


async def load(
    port: int, messages: Iterator[str], seconds: float, edit: Callable[[], object]
) -> Counter[int]:
    """The replies by status, while a skill is edited every second. A broken connection ends the run."""
    statuses, end = Counter[int](), time.monotonic() + seconds

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while time.monotonic() < end:
            body = json.dumps({"message": next(messages)}).encode()
            writer.write(REQUEST % (len(body), body))
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
            statuses[int(head.split()[1])] += 1
        writer.close()

    async def editor() -> None:
        while time.monotonic() < end - 1:
            edit()
            await asyncio.sleep(1)

    await asyncio.gather(editor(), *(client() for _ in range(CLIENTS)))
    return statuses
