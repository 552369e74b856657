"""One event from a host, and the reply that it gets."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skill_router.api.router import Router
from skill_router.hook import state
from skill_router.hook.decision_log import DecisionLog, Entry, entry_of
from skill_router.hook.pointers import Pointers
from skill_router.hook.sessions import Session
from skill_router.hosts.host import Host, declared_name
from skill_router.hosts.namesakes import outnamed_files
from skill_router.text.user_text import user_text
from skill_router.values.decision import Decision, Level

RouterFor = Callable[[Host, Path], Router]  # the one for a host's skills in a working folder


@dataclass(frozen=True, slots=True)
class Answer:
    reply: str = ""  # for the hook's stdout
    on_delivery: Callable[[], None] = lambda: None  # only once the reply is out does anything count as sent
    entry: Entry | None = None


def answer(host: Host, values: dict[str, Any], router_for: RouterFor) -> Answer:
    event = host.read_event(values)
    session = Session(host, event.session_id)
    if event.is_compaction:
        session.clear()
    if not (text := user_text(event.prompt)):
        return Answer()

    router = router_for(host, event.cwd)
    decision, newly_sent = decide(host, router, text, router.conversation(session.saved()).sent)
    entry, log = entry_of(host, event, decision), DecisionLog() if router._snapshot.config.log else None

    def on_delivery() -> None:
        if event.session_id:
            session.add(newly_sent)
        state.answered(host.name).write()
        if decision.warnings:
            state.warned(host.name).write(decision.warnings[0])
        try:
            if log:
                log.add(entry)
        except OSError as error:
            state.failed(host.name).write(f"the decision log cannot be written: {error}")

    context = Pointers(host, router._snapshot).heading + decision.context
    return Answer(host.write_reply(values, context) if decision.selected else "", on_delivery, entry)


def decide(
    host: Host, router: Router, text: str, sent: Mapping[str, Level]
) -> tuple[Decision, dict[str, Level]]:
    """For a prompt in a session that has these skills; and what the session gains by it."""
    conversation, form = router.conversation(), Pointers(host, router._snapshot)
    held = {**sent, **typed_skills(text, host, router)}
    decision = conversation._route(text, (), held, form, {"overflow": "truncate"})
    return decision, {id: level for id, level in conversation.sent.items() if level != sent.get(id)}


def typed_skills(text: str, host: Host, router: Router) -> dict[str, Level]:
    """Those that the host itself loads, for a name in the prompt."""
    if not (names := set(host.typed_skill.findall(text) if host.typed_skill else ())):
        return {}
    outnamed = outnamed_files(router._snapshot.diagnostics)
    named = defaultdict(list)
    for skill in router._snapshot.library.skills.values():
        for name in names & {host.name_of(skill), declared_name(skill)}:
            if str(skill.path) not in outnamed:
                named[name].append(skill.id)
    return {ids[0]: "full" for ids in named.values() if len(ids) == 1}  # of namesakes, it loads none
