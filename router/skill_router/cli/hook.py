"""`skill-router hook`: answer a host. Whatever goes wrong, the prompt goes through and `doctor` is told.

A person waits for this on every prompt, so it only carries the event to the resident process and the reply
back, and imports nothing that takes time until something has failed.
"""

from __future__ import annotations

import json
import os
import sys
import time

from skill_router.hosts import deadline
from skill_router.resident import client
from skill_router.system.waiting import call_before

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

MAX_INPUT_BYTES = 32 << 20
RECORDING_SECONDS = 1.0


class _Failure(Exception):
    """Its message is for `doctor`."""


def run(words: Sequence[str]) -> NoReturn:
    try:
        if {"-h", "--help"} & set(words):
            print(f"usage: {_usage()}\n\nA host runs this, with an event on stdin.", file=sys.stderr)
        elif seconds := _deadline_in(words):
            _reply(words[0], time.monotonic() + seconds)
        else:
            raise _Failure
    except BaseException as error:
        _report(words, error)
    finally:
        os._exit(0)  # an orderly exit would wait for a thread that is stuck


def _deadline_in(words: Sequence[str]) -> float | None:
    """None if the words are not a host and, perhaps, a deadline."""
    try:
        if len(words) == 3 and words[1] == "--deadline":
            return deadline.seconds(words[2])
    except ValueError:
        return None
    return deadline.DEFAULT_SECONDS if len(words) == 1 else None


def _reply(host: str, until: float) -> None:
    try:
        event = call_before(until, _read_event)
    except OSError as error:
        raise _Failure(
            f"stdin did not bring one JSON object of at most {MAX_INPUT_BYTES >> 20} MiB"
        ) from error
    try:
        response, channel = call_before(until, lambda: client.ask(host, event, until - time.monotonic()))
    except TimeoutError as error:
        raise _Failure(
            "it ran out of time: if that keeps happening, install with a longer --deadline"
        ) from error
    except ConnectionError as error:
        raise _Failure("its worker crashed: skill-router route may show why") from error
    if response["failure"]:
        raise _Failure(response["failure"])
    if response["reply"]:
        sys.stdout.buffer.write(f"{response['reply']}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()

    try:
        call_before(min(until, time.monotonic() + RECORDING_SECONDS), lambda: client.confirm(channel))
    except OSError:  # at worst, a skill is sent again
        return


def _read_event() -> object:
    """As soon as it is whole, since stdin may never close."""
    data = bytearray()
    while len(data) < MAX_INPUT_BYTES and (chunk := os.read(0, 1 << 20)):
        data += chunk
        try:
            if chunk.rstrip().endswith(b"}"):
                return json.loads(data.removeprefix(b"\xef\xbb\xbf").decode(errors="replace"))
        except (ValueError, RecursionError):
            pass
    raise OSError


def _report(words: Sequence[str], error: BaseException) -> None:
    from skill_router.hook import state
    from skill_router.hosts.known import HOSTS

    host = words[0] if words and words[0] in HOSTS else None
    if host and _deadline_in(words):
        cause = str(error) if isinstance(error, _Failure) else state.cause_of(error)
    else:
        cause = f"it was run as `hook {' '.join(words)}`: write {_usage()}"
    state.failed(host).write(cause)


def _usage() -> str:
    from skill_router.hosts.known import HOSTS

    return f"skill-router hook {'|'.join(HOSTS)} [--deadline SECONDS]"
