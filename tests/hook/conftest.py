"""The same temporary user, project and hook as in the tests of the hosts, and sessions with transcripts."""

import itertools
import json

import pytest

from skill_router.hook.answer import answer, read_prompt
from skill_router.hook.following import Followers
from skill_router.hosts.known import HOSTS
from skill_router.resident.routers import Routers

from ..hosts.claude_records import lines, said, typed
from ..hosts.conftest import *  # noqa: F403
from ..hosts.samples import pointed_to


class Chat:
    """A session of Claude Code, answered in this process."""

    def __init__(self, file, cwd, routers, followers):
        self.file, self.cwd, self.routers, self.followers = file, cwd, routers, followers

    def add(self, *records):
        with self.file.open("a") as stream:
            stream.write(lines(*records))

    def send(self, **values):
        values = {
            "session_id": self.file.stem,
            "cwd": str(self.cwd),
            "transcript_path": str(self.file),
        } | values
        if prompt := read_prompt(HOSTS["claude"], values):
            result = answer(prompt, self.routers.get(prompt.locations), self.followers)
            result.on_delivery()
            self.logged = result.logged
            self.context = (
                result.reply and json.loads(result.reply)["hookSpecificOutput"]["additionalContext"]
            )

    def say(self, prompt, *calls, reply="Done.", **values):
        """The skills pointed to. The agent then makes these calls, and replies."""
        self.send(hook_event_name="UserPromptSubmit", prompt=prompt, **values)
        self.add(typed(prompt), *calls, said(reply))
        self.followers.catch_up()
        return pointed_to(self.context)


@pytest.fixture
def new_chat(tmp_path, project):
    numbers, routers, followers = itertools.count(), Routers(most_indexed=100), Followers()
    return lambda cwd=project: Chat(tmp_path / f"session-{next(numbers)}.jsonl", cwd, routers, followers)


@pytest.fixture
def routed(monkeypatch):
    """The options of each call of the real router."""
    from skill_router.api.conversation import Conversation

    calls, route = [], Conversation.route
    monkeypatch.setattr(
        Conversation, "route", lambda *both, **options: calls.append(options) or route(*both, **options)
    )
    return calls
