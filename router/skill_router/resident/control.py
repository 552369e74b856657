"""Checking, replacing and stopping the resident process, so that only one runs."""

from __future__ import annotations

import os
import time
from contextlib import closing, suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any

from skill_router.resident.address import Address
from skill_router.system.locks import try_file_lock
from skill_router.system.processes import kill
from skill_router.system.waiting import call_before

if TYPE_CHECKING:
    from skill_router.hook.decision_log import LoggedDecision

# Status is answered by a thread of its own, so only a process that is frozen as a whole takes this long.
# With the client's second of waiting and a fresh start, it leaves a reply within the default deadline.
HUNG_AFTER_SECONDS = 2.5
POLL_SECONDS = 0.02


def status(address: Address) -> dict[str, Any]:
    """Raises TimeoutError if the process is hung, and another OSError if there is none to ask."""

    def ask() -> dict[str, Any]:
        address.check()
        with closing(address.endpoint.connect()) as channel:
            channel.send(status=True)
            return channel.receive()

    return call_before(time.monotonic() + HUNG_AFTER_SECONDS, ask)


def recent_decisions() -> list[LoggedDecision]:
    """Those in the log, and the last in each folder that the resident process remembers. The oldest first."""
    from skill_router.hook.decision_log import DecisionLog  # too slow an import for a starting process

    decisions = DecisionLog().read()[0]
    with suppress(OSError, KeyError):  # there is no such process, or it is from an earlier release
        decisions += status(Address())["recent"]
    return sorted(decisions, key=lambda decision: datetime.fromisoformat(decision["time"]))


def become_resident(address: Address) -> bool:
    """Make this process the resident one, unless a working one exists."""
    os.makedirs(address.folder, 0o700, exist_ok=True)
    address.check()
    suspect, since = _pid(address), time.monotonic()
    while try_file_lock(address.lock) is None:
        with suppress(OSError):
            status(address)
            return False
        if (pid := _pid(address)) != suspect:
            suspect, since = pid, time.monotonic()
        elif (waited := time.monotonic() - since) > 2 * HUNG_AFTER_SECONDS:
            raise ChildProcessError(f"process {pid} holds {address.lock}, and neither answers nor ends")
        elif pid and waited >= HUNG_AFTER_SECONDS:
            with suppress(OSError):
                kill(pid)
        time.sleep(POLL_SECONDS)
    remove_endpoint(address)
    with open(address.pid, "w") as file:
        file.write(str(os.getpid()))
    return True


def remove_endpoint(address: Address) -> None:
    """Only the holder of the lock may call this."""
    for path in (address.endpoint.path, address.pid):
        with suppress(OSError):
            os.unlink(path)


def stop(address: Address) -> bool:
    """Whether there was a process to stop. Killing it is safe, because its writes are atomic."""
    was_running, until = False, time.monotonic() + HUNG_AFTER_SECONDS
    with suppress(OSError):
        address.check()
        while (lock := try_file_lock(address.lock)) is None and time.monotonic() < until:
            if not was_running and (pid := _pid(address)):  # while the lock is held, that id is its holder's
                kill(pid)
                was_running = True
            time.sleep(POLL_SECONDS)
        if lock is not None:
            remove_endpoint(address)
            os.close(lock)
    return was_running


def _pid(address: Address) -> int | None:
    with suppress(OSError, ValueError), open(address.pid) as file:
        return pid if (pid := int(file.read())) > 1 else None
    return None
