"""The resident process. It listens before it loads anything, so that hooks queue up and start no others."""

import faulthandler
import gc
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NoReturn

from skill_router.resident import control
from skill_router.resident.address import INSTALLATION, Address
from skill_router.resident.channel import Channel

IDLE_VARIABLE, IDLE_SECONDS = "SKILL_ROUTER_IDLE_SECONDS", 1800.0
STUCK_AFTER_SECONDS = 60.0
MAX_INDEXED_ON_LOAD = 48  # skills; about a second's work, which no deadline cuts short here
TICK_SECONDS = 0.5
SWITCH_SECONDS = 0.0002  # at Python's 5 ms, a busy thread would add that to each system call of a prompt
OBJECTS_BETWEEN_COLLECTIONS = 100_000  # at Python's 700, collecting is a seventh of the first prompt's time


class Resident:
    def __init__(self, address: Address) -> None:
        self._address, self._accept = address, address.endpoint.listen()
        self._own_endpoint = _stamp(address.endpoint.path)
        self._code = {path: _stamp(path) for path in _installed_files()}
        self._requests: SimpleQueue[tuple[dict[str, Any], Channel]] = SimpleQueue()
        self._status = {"pid": os.getpid(), "started": time.time(), "requests": 0}
        self._recent_decisions: Callable[[], list[object]] = list

    def run(self) -> NoReturn:
        os.chdir(os.sep)  # or the first project's folder could not be deleted on Windows, or unmounted
        _in_background(self._listen)
        from skill_router.hook import state
        from skill_router.hook.following import Followers
        from skill_router.resident.routers import Routers
        from skill_router.resident.serving import Server

        state.resident_failure().clear()
        server, last_active = Server(Routers(MAX_INDEXED_ON_LOAD), Followers()), time.monotonic()
        self._recent_decisions = lambda: list(server.recent.values())
        _in_background(_repeat, server.work_between_prompts)
        _in_background(_repeat, partial(_reset_watchdog, server.environment_lock))
        serving: list[threading.Thread] = []
        while self._is_reachable():
            try:
                request, channel = self._requests.get(timeout=TICK_SECONDS)
            except Empty:
                if not serving and time.monotonic() - last_active > _idle_seconds():
                    break
            else:
                if self._is_stale_for(request):
                    break  # the hook sees the connection close, and starts its own
                self._status["requests"] += 1
                serving.append(_in_background(server.serve, request, channel))
                last_active = time.monotonic()
            serving = [thread for thread in serving if thread.is_alive()]
        if self._is_reachable():
            control.remove_endpoint(self._address)
        os._exit(0)

    def _listen(self) -> None:
        while True:
            try:
                _in_background(self._receive, self._accept())
            except OSError:  # a hook that left at once, or too many open files
                time.sleep(control.POLL_SECONDS)

    def _receive(self, channel: Channel) -> None:
        with suppress(OSError):
            if "status" not in (request := channel.receive()):
                self._requests.put((request, channel))
                return
            with closing(channel):
                channel.send(**self._status, recent=self._recent_decisions())

    def _is_reachable(self) -> bool:
        """False once the cache has been deleted, since another process may have replaced this one."""
        return _stamp(self._address.endpoint.path) == self._own_endpoint

    def _is_stale_for(self, request: dict[str, Any]) -> bool:
        if request.get("installation") != INSTALLATION:
            return True
        return any(_stamp(path) != stamp for path, stamp in self._code.items())


def _installed_files() -> list[str]:
    """Our own, and the folder that holds the package, which changes when another package is upgraded."""
    package = INSTALLATION[-1]
    files = [os.path.dirname(package)]
    for folder, _, names in os.walk(package):
        files += [os.path.join(folder, name) for name in names if not folder.endswith("__pycache__")]
    return files


def _stamp(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _idle_seconds() -> float:
    """From the environment of the latest caller."""
    with suppress(KeyError, ValueError):
        return float(os.environ[IDLE_VARIABLE])
    return IDLE_SECONDS


def _in_background(call: Callable[..., object], *arguments: object) -> threading.Thread:
    (thread := threading.Thread(target=call, args=arguments, daemon=True)).start()
    return thread


def _repeat(call: Callable[[], None]) -> NoReturn:
    while True:
        with suppress(Exception):  # a prompt that meets the same error reports it
            call()
        time.sleep(TICK_SECONDS)


def _reset_watchdog(environment_lock: threading.Lock) -> None:
    """It ends the process if one request holds that lock, or native code holds the GIL, for too long."""
    with environment_lock:
        faulthandler.dump_traceback_later(STUCK_AFTER_SECONDS, exit=True)


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        if control.become_resident(address := Address()):
            Resident(address).run()
    except Exception as error:
        from skill_router.hook import state

        state.resident_failure().write(state.cause_of(error))
        os._exit(1)


if __name__ == "__main__":
    main()
