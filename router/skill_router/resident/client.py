"""The hook's side. It is imported for every prompt, so it keeps to the quickest of the standard library."""

from __future__ import annotations

import os
import threading
import time

from skill_router.resident.address import INSTALLATION, Address, is_turned_off
from skill_router.resident.channel import Channel
from skill_router.system.cache_root import VARIABLE, cache_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subprocess import Popen
    from typing import Any

TRIES = 3  # one may meet a stale process, and one a process that is leaving
SUSPECT_AFTER_SECONDS = 1.0
POLL_SECONDS = 0.005
# By default, glibc keeps the large arrays that building an index frees: 50 MiB over five projects.
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(1 << 20)}


def ask(host: str, event: object, seconds: float) -> tuple[dict[str, Any], Channel]:
    """The response to an event, and the channel on which to say that its reply was delivered."""
    request = {
        "installation": INSTALLATION,
        "host": host,
        "event": event,
        "seconds": seconds,
        "cwd": _working_folder(),
        "environment": _environment(),
    }
    if not is_turned_off():
        # A new process first checks on the old one, and takes its place only if that is hung.
        timer = threading.Timer(min(SUSPECT_AFTER_SECONDS, seconds / 2), _start_replacement)
        timer.start()
        try:
            return _ask_resident(request)
        except OSError:  # a sandbox, a cache that cannot be written, or a process that is busy
            pass
        finally:
            timer.cancel()
    worker = _start("worker", piped=True)
    assert worker.stdin and worker.stdout
    return _exchange(Channel.of_streams(worker.stdout, worker.stdin), request)


def confirm(channel: Channel) -> None:
    """Say that the reply is out, and wait until that is recorded, so that the next prompt finds it."""
    channel.send()
    channel.receive()


def _ask_resident(request: dict[str, Any]) -> tuple[dict[str, Any], Channel]:
    address = Address()
    for _ in range(TRIES - 1):
        try:
            return _exchange(_connect(address), request)
        except ConnectionError:
            pass
    return _exchange(_connect(address), request)


def _exchange(channel: Channel, request: dict[str, Any]) -> tuple[dict[str, Any], Channel]:
    channel.send(**request)
    if (response := channel.receive()).get("busy"):
        channel.close()
        raise BlockingIOError
    return response, channel


def _connect(address: Address) -> Channel:
    started = None
    while True:
        status = started and started.poll()
        try:
            address.check()
            return address.endpoint.connect()
        except (FileNotFoundError, ConnectionRefusedError):
            if status == 0:  # it found another, which has left since
                raise ConnectionRefusedError from None
            if status:
                raise ChildProcessError("the resident process cannot run") from None
        started = started or _start("process")
        time.sleep(POLL_SECONDS)


def _start_replacement() -> None:
    from contextlib import suppress

    with suppress(OSError):
        _start("process")


def _start(module: str, *, piped: bool = False) -> Popen[bytes]:
    from skill_router.system.processes import start

    return start(f"skill_router.resident.{module}", environment=ALLOCATOR | _environment(), piped=piped)


def _working_folder() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:  # the agent has deleted it, and the event names its own
        return os.sep


def _environment() -> dict[str, str]:
    """With the cache's full path, which then stays the same while the process serves other folders."""
    return {**os.environ, VARIABLE: cache_root()}
