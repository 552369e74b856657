"""One event from a host, and the reply that it gets."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skill_router.api.router import Router
from skill_router.hosts import state
from skill_router.hosts.host import Host, declared_name
from skill_router.hosts.namesakes import outnamed_files
from skill_router.hosts.pointers import Pointers
from skill_router.hosts.sessions import Session
from skill_router.text.user_text import user_text
from skill_router.values.decision import Level

RouterFor = Callable[[Host, Path], Router]  # the one for a host's skills in a working folder


@dataclass(frozen=True, slots=True)
class Answer:
    reply: str = ""  # for the hook's stdout
    on_delivery: Callable[[], None] = lambda: None  # only once the reply is out does anything count as sent


def answer(host: Host, values: dict[str, Any], router_for: RouterFor) -> Answer:
    event = host.read_event(values)
    session = Session(host, event.session_id)
    if event.is_compaction:
        session.clear()
    if not (text := user_text(event.prompt)):
        return Answer()

    router = router_for(host, event.cwd)
    conversation, form = router.conversation(session.saved()), Pointers(host, router._snapshot)
    before = conversation.sent
    decision = conversation._route(
        text, (), _loaded_by_host(text, host, router), form, {"overflow": "truncate"}
    )

    def on_delivery() -> None:
        if event.session_id:
            session.add({id: level for id, level in conversation.sent.items() if level != before.get(id)})
        state.answered(host.name).write()

    reply = host.write_reply(values, form.heading + decision.context) if decision.selected else ""
    return Answer(reply, on_delivery)


def _loaded_by_host(text: str, host: Host, router: Router) -> dict[str, Level]:
    if not (names := set(host.typed_skill.findall(text) if host.typed_skill else ())):
        return {}
    outnamed = outnamed_files(router._snapshot.diagnostics)
    named = defaultdict(list)
    for skill in router._snapshot.library.skills.values():
        for name in names & {host.name_of(skill), declared_name(skill)}:
            if str(skill.path) not in outnamed:
                named[name].append(skill.id)
    return {ids[0]: "full" for ids in named.values() if len(ids) == 1}  # of namesakes, it loads none
