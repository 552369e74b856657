"""One hook's request, from its arrival to the confirmation that its reply was written."""

import os
import threading
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager, suppress
from typing import Any

from skill_router.hook import background
from skill_router.hook.answer import Answer, answer, read_prompt
from skill_router.hook.decision_log import LoggedDecision
from skill_router.hook.following import Followers
from skill_router.hook.sessions import prune_sessions
from skill_router.hook.state import NotReady, cause_of
from skill_router.hosts.known import HOSTS
from skill_router.resident.channel import Channel
from skill_router.resident.routers import Routers

LOCK_SECONDS = 1.0  # about what a process of the caller's own takes to answer
RECENT_FOLDERS = 32
MODEL_VARIABLES = ("HF_", "ORT_")  # never unset, as another thread may be importing a library that reads them


class _Busy(Exception):
    """Another request is slow to read its settings."""


class Server:
    """Answers requests, each on its own thread.

    The environment and the working folder belong to the whole process, so requests take turns at the one
    short step that needs the caller's: reading the event and the settings.
    """

    def __init__(self, routers: Routers, followers: Followers) -> None:
        self.environment_lock = threading.Lock()
        self.recent: dict[str, LoggedDecision] = {}  # the last in each folder, for `teach --last`
        self._routers, self._followers = routers, followers

    def serve(self, request: dict[str, Any], channel: Channel) -> None:
        result, failure, is_busy = Answer(), "", False
        try:
            result = self._answer(request)
        except _Busy:
            is_busy = True
        except Exception as error:
            failure = cause_of(error)
        if decision := result.logged:
            others = [item for item in self.recent.items() if item[0] != decision["cwd"]]
            self.recent = dict([*others, (decision["cwd"], decision)][-RECENT_FOLDERS:])
        with suppress(OSError), closing(channel):  # a hook that was killed has delivered nothing
            channel.send(reply=result.reply, failure=failure, busy=is_busy)
            channel.receive()
            result.on_delivery()
            channel.send()
        prune_sessions()

    def work_between_prompts(self) -> None:
        self._routers.watch()
        self._followers.catch_up()

    def _answer(self, request: dict[str, Any]) -> Answer:
        with self._as_caller(request):
            if not (prompt := read_prompt(HOSTS[request["host"]], request["event"])):
                return Answer()
        try:
            router = self._routers.get(prompt.locations, request["seconds"])
        except NotReady:  # no failure: `doctor` finds this out for itself
            with self._as_caller(request):
                locations = prompt.locations
                background.start(
                    prompt.host.name, prompt.event.cwd, locations, lambda: self._routers.get(locations)
                )
            return Answer()
        return answer(prompt, router, self._followers)

    @contextmanager
    def _as_caller(self, request: dict[str, Any]) -> Iterator[None]:
        if not self.environment_lock.acquire(timeout=min(LOCK_SECONDS, max(request["seconds"], 0) / 4)):
            raise _Busy
        try:
            _set_environment(request["environment"])
            with chdir(request["cwd"]):
                yield
        finally:
            self.environment_lock.release()


def _set_environment(environment: dict[str, str]) -> None:
    for name in os.environ.keys() - environment.keys():
        if not name.startswith(MODEL_VARIABLES):
            del os.environ[name]
    for name, value in environment.items() - os.environ.items():
        with suppress(OSError, ValueError):  # a name that can be inherited but not set, such as =C:
            os.environ[name] = value
