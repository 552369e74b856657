"""`skill-router hook`: answer a host. Whatever goes wrong, the prompt goes through and `doctor` is told."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from skill_router.hosts import background, deadline, state
from skill_router.hosts.answer import answer
from skill_router.hosts.host import Host
from skill_router.hosts.known import HOSTS
from skill_router.hosts.sessions import prune_sessions
from skill_router.hosts.skills import ready_router
from skill_router.values.errors import RouterError

USAGE = f"skill-router hook {'|'.join(HOSTS)} [--deadline SECONDS]"


def run(words: Sequence[str]) -> NoReturn:
    host = HOSTS.get(words[0]) if words else None
    try:
        if {"-h", "--help"} & set(words):
            print(f"usage: {USAGE}\n\nA host runs this, with an event on stdin.", file=sys.stderr)
        else:
            _reply(*_parse(host, words))
    except BaseException as error:
        state.failed(host.name if host else None).write(state.cause_of(error))
    finally:
        os._exit(0)  # an orderly exit would wait for a worker that is stuck


def _parse(host: Host | None, words: Sequence[str]) -> tuple[Host, float]:
    if host and len(words) == 1:
        return host, deadline.DEFAULT_SECONDS
    if host and len(words) == 3 and words[1] == "--deadline":
        with suppress(ValueError):
            return host, deadline.seconds(words[2])
    raise RouterError(f"it was run as `hook {' '.join(words)}`: write {USAGE}")


def _reply(host: Host, seconds: float) -> None:
    until = time.monotonic() + seconds
    values = deadline.read_json(until)
    cwd = host.read_event(values).cwd
    try:
        reply = deadline.call(partial(_answer, host, values), until)
    except state.NotReady:  # doctor sees that for itself, for as long as it lasts
        background.start(host.name, cwd)
        return
    except deadline.TooSlow:  # reading a large library for the first time can take that long
        background.start(host.name, cwd)
        raise
    if reply:
        print(reply, flush=True)


def _answer(host: Host, values: dict[str, Any]) -> str:
    result = answer(host, values, ready_router)
    result.on_delivery()
    prune_sessions()
    return result.reply
