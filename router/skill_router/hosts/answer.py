"""One event from a host, and the context that it gets."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from skill_router.api.router import Router
from skill_router.hosts.host import Host, declared_name
from skill_router.hosts.pointers import Pointers
from skill_router.hosts.settings import dig
from skill_router.hosts.skills import locations_for, ready_router
from skill_router.hosts.state import Session
from skill_router.text.user_text import user_text
from skill_router.values.errors import RouterError


@dataclass(frozen=True, slots=True)
class Event:
    session_id: str
    cwd: Path
    text: str  # what the user typed
    is_compaction: bool

    @classmethod
    def of(cls, values: Any, host: Host) -> Self:
        name, prompt = dig(values, ["hook_event_name"], ""), dig(values, ["prompt"], "")
        if name not in (host.prompt_event, "SessionStart", "PostCompact"):
            raise RouterError(f"its input is not a {host.prompt_event} event: register it for that one")
        by_user = name == host.prompt_event and not values.get("agent_id")  # else an agent briefs another
        return cls(
            dig(values, ["session_id"], ""),
            Path(dig(values, ["cwd"], "")).absolute(),
            user_text(prompt) if by_user else "",
            name == "PostCompact" or values.get("source") == "compact",
        )


def answer(event: Event, host: Host) -> str:
    session = Session(host.name, event.session_id)
    if event.is_compaction:
        session.save({})
    if not event.text:
        return ""
    locations = locations_for(host, event.cwd)
    router = ready_router(locations)

    sent = dict(session.sent)
    if limit := host.forgets_after_prompts:
        sent = {id: age + 1 for id, age in sent.items() if age + 1 < limit}
    sent |= dict.fromkeys(_loaded_by_host(event.text, host, router), 0)
    form = Pointers(host, router._snapshot.variables)
    decision = router.conversation()._route(
        event.text, (), dict.fromkeys(sent, "full"), form, {"overflow": "truncate"}
    )
    if event.session_id:
        session.save(sent | {skill.id: 0 for skill in decision.selected})
    return decision.context and form.heading + decision.context


def _loaded_by_host(text: str, host: Host, router: Router) -> list[str]:
    if not (typed := set(host.typed_skill.findall(text) if host.typed_skill else ())):
        return []
    return [skill.id for skill in router.skills if typed & {host.name_of(skill), declared_name(skill)}]
