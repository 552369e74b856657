"""The hook's reply to an event, computed in the test's own process."""

import json

from skill_router.hook.answer import answer, read_prompt
from skill_router.hook.following import Followers
from skill_router.hook.skills import prepare
from skill_router.hosts.known import HOSTS


def reply(host, event):
    if not (prompt := read_prompt(HOSTS[host], json.loads(event))):
        return {}
    result = answer(prompt, prepare(prompt.locations), Followers())
    result.on_delivery()
    return json.loads(result.reply or "{}")


def context(host, event):
    return reply(host, event).get("hookSpecificOutput", {}).get("additionalContext", "")
