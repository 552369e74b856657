"""Waiting no longer than a prompt can: for a stdin that may never close, and for work that may never end."""

import json
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from skill_router.hosts.state import NotReady, cause_of
from skill_router.values.errors import RouterError

DEFAULT_SECONDS = 5.0
MIN_SECONDS, MAX_SECONDS = 0.1, 600.0
MAX_INPUT_BYTES = 32 << 20


class TooSlow(RouterError):
    """The deadline passed."""


def seconds(text: str) -> float:
    if not MIN_SECONDS <= (value := float(text)) <= MAX_SECONDS:
        raise ValueError(text)
    return value


def read_json(deadline: float) -> Any:
    """The object on stdin, as soon as it is whole."""
    found: list[Any] = []

    def read() -> None:
        data = bytearray()
        with suppress(OSError):
            while not found and len(data) < MAX_INPUT_BYTES and (chunk := os.read(0, 1 << 20)):
                data += chunk
                if chunk.rstrip().endswith(b"}"):
                    with suppress(ValueError, RecursionError):
                        found.append(json.loads(data.decode("utf-8-sig", errors="replace")))

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(deadline - time.monotonic())
    if not found:
        raise RouterError(f"stdin did not bring one JSON object of at most {MAX_INPUT_BYTES >> 20} MiB")
    return found[0]


def call(work: Callable[[], str], deadline: float) -> str:
    """In a process of its own: native code can hold off every thread and signal handler, or crash."""
    # A fork has its imports done already, but is safe on Linux only.
    processes: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    receiver, sender = processes.Pipe(duplex=False)
    worker = processes.Process(target=_serve, args=(work, sender), daemon=True)
    worker.start()
    sender.close()
    try:
        if not receiver.poll(max(0, deadline - time.monotonic())):
            raise TooSlow("it ran out of time: if that keeps happening, install with a longer --deadline")
        outcome, _, text = receiver.recv_bytes().decode().partition(" ")
    except EOFError as error:
        raise RouterError("its worker crashed: skill-router route may show why") from error
    finally:
        worker.kill()
    if outcome != "done":
        raise NotReady(text) if outcome == "unready" else RouterError(text)
    return str(text)


def _serve(work: Callable[[], str], sender: Connection) -> None:
    for stream in (1, 2):  # whatever a library prints would spoil the reply
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        result = f"done {work()}"
    except Exception as error:
        result = f"{'unready' if isinstance(error, NotReady) else 'failed'} {cause_of(error)}"
    sender.send_bytes(result.encode(errors="replace"))
