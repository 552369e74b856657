"""One hook's request, from its arrival to the word that its reply is out."""

import faulthandler
import os
from collections.abc import Callable
from contextlib import chdir, closing, suppress
from typing import Any

from skill_router.hook.answer import Answer, RouterFor, answer
from skill_router.hook.sessions import prune_sessions
from skill_router.hook.state import NotReady, cause_of
from skill_router.hosts.known import HOSTS
from skill_router.resident.channel import Channel


def respond(
    request: dict[str, Any], router_for: RouterFor, seconds: float, status: dict[str, Any] | None = None
) -> Callable[[Channel], None]:
    """Work out the response in the caller's folder and environment, and return the step that delivers it.

    Both belong to the whole process, so requests take turns. After `seconds`, the process is ended.
    """
    # Its timer is a native thread, which works also while native code holds off every Python one.
    faulthandler.dump_traceback_later(seconds, exit=True)
    result, failure = Answer(), ""
    try:
        _adopt(request["environment"])
        with chdir(request["cwd"]):
            result = answer(HOSTS[request["host"]], request["event"], router_for)
    except NotReady:  # doctor sees that for itself, for as long as it lasts
        pass
    except Exception as error:
        failure = cause_of(error)
    finally:
        faulthandler.cancel_dump_traceback_later()
    if status and result.entry:
        status["last"] = result.entry  # for `teach --last`, which then needs no prompt on disk

    def deliver(channel: Channel) -> None:
        with suppress(OSError), closing(channel):  # a hook that was killed has delivered nothing
            channel.send(reply=result.reply, failure=failure)
            channel.receive()
            result.on_delivery()
            channel.send()
        prune_sessions()

    return deliver


def _adopt(environment: dict[str, str]) -> None:
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    for name, value in environment.items() - os.environ.items():
        with suppress(OSError, ValueError):  # a name that can be inherited but not set, such as =C:
            os.environ[name] = value
