"""One event from a host, and the reply that it gets."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from skill_router.api.router import Router
from skill_router.configuration.locations import Locations
from skill_router.hook import state
from skill_router.hook.counting import count_session
from skill_router.hook.decision_log import DecisionLog, LoggedDecision, logged
from skill_router.hook.evidence import Evidence, markers_in
from skill_router.hook.following import Follower, Followers, LiveSession
from skill_router.hook.names import names_in
from skill_router.hook.pointers import Pointers
from skill_router.hook.refusals import without_refused
from skill_router.hook.sessions import Session, SessionState
from skill_router.hook.skills import locations_for
from skill_router.hook.usage import UsageFile
from skill_router.hosts.host import Event, Host
from skill_router.hosts.settings.files import dig
from skill_router.hosts.transcripts.known import ARCHIVES
from skill_router.library.roots import project_folders
from skill_router.routing.parsed_message import ParsedMessage, parse_message
from skill_router.routing.refusals import Refusals
from skill_router.text.user_text import user_text
from skill_router.values.decision import Decision, Level
from skill_router.values.errors import RouterError

MAX_POINTERS_TO_A_SKILL = 3  # between two compactions, for an agent that keeps ignoring it


@dataclass(frozen=True, slots=True)
class Prompt:
    """An event, with everything that answering it takes from the caller's environment and folder."""

    host: Host
    values: dict[str, Any]
    event: Event
    text: str  # what the user typed
    locations: Locations
    folders: Sequence[Path]  # the project's, from its top to the working one
    environment: Mapping[str, str]
    transcript: Path | None
    log: DecisionLog | None
    usage: UsageFile | None


class HookDecision(NamedTuple):
    decision: Decision
    context: str  # for the model; empty if nothing is selected
    sent: dict[str, Level]  # "full" for a mention
    held: list[str]  # selected too, but already in the model's context
    typed: list[str]  # the skills that the host itself loads for this prompt
    parsed: ParsedMessage | None  # what the prompt says about refusals, if the session has had any


@dataclass(frozen=True, slots=True)
class Answer:
    reply: str = ""  # for the hook's stdout
    on_delivery: Callable[[], None] = lambda: None  # nothing counts as sent until the reply is written
    logged: LoggedDecision | None = None


def read_prompt(host: Host, values: dict[str, Any]) -> Prompt | None:
    """None for an event that needs no reply. The only step that reads the environment."""
    event = host.read_event(values)
    session = Session(host, event.session_id)
    if event.is_compaction:
        session.add_compaction()
    if not (text := user_text(event.prompt)):
        return None
    if event.turn_id:
        if event.may_be_continuation and event.turn_id == session.read().turn_id:
            return None  # another hook is continuing the turn, so this text is not the user's
        session.add_turn_id(event.turn_id)
    locations = locations_for(host, event.cwd)
    config, transcript = locations.read_config(), dig(values, ["transcript_path"], "")
    folders = project_folders(event.cwd)
    can_follow = transcript and event.session_id and host.name in ARCHIVES
    return Prompt(
        host=host,
        values=values,
        event=event,
        text=text,
        locations=locations,
        # The agent's paths start with the working folder as the host gives it, symlinks included.
        folders=[*folders[:-1], event.cwd],
        environment=dict(os.environ),
        transcript=Path(transcript).absolute() if can_follow else None,
        log=DecisionLog() if config.log else None,
        usage=UsageFile() if config.learn else None,
    )


def answer(prompt: Prompt, router: Router, followers: Followers) -> Answer:
    host, session = prompt.host, Session(prompt.host, prompt.event.session_id)
    names = names_in(host, router.snapshot.library)
    live = LiveSession(session, names, prompt.folders, prompt.usage)
    follower = followers.follow(host, prompt.transcript, live) if prompt.transcript else None
    transcript_size = follower.size if follower else 0
    outcome = decide(
        host,
        router,
        prompt.text,
        session.read(),
        follower.evidence(prompt.text) if follower else Evidence(),
        markers=markers_in(prompt.folders) if follower else (),
        priors=prompt.usage.priors(names.skills) if prompt.usage else None,
        environment=prompt.environment,
    )
    decision = logged(host, prompt.event, outcome.decision, outcome.held)

    def on_delivery() -> None:
        session.add_prompt(outcome.sent, outcome.typed)
        if outcome.parsed:
            session.add_parsed_message(outcome.parsed)
        state.answered(host.name).write()
        if warnings := outcome.decision.warnings:
            state.warned(host.name).write(warnings[0])
        if prompt.log:
            with _reporting_failure(host, "the decision log"):
                prompt.log.add(decision)
        with _reporting_failure(host, "the counts of use"):
            _count(outcome, live, follower, transcript_size)

    reply = host.write_reply(prompt.values, outcome.context) if outcome.context else ""
    return Answer(reply, on_delivery, decision)


def decide(
    host: Host,
    router: Router,
    text: str,
    memory: SessionState,
    evidence: Evidence,
    *,
    markers: Sequence[str] = (),
    priors: Mapping[str, float] | None = None,
    environment: Mapping[str, str] | None = None,
) -> HookDecision:
    """Route one prompt of a session. `replay` uses this too."""
    snapshot = router.snapshot
    names = names_in(host, snapshot.library)
    typed = names.typed(text)
    loaded = {*typed, *memory.typed, *evidence.loaded, *(() if evidence.is_complete else memory.loaded)}
    ignored = {
        id
        for id, times in memory.times_sent.items()
        if evidence.is_complete and id not in loaded and times < MAX_POINTERS_TO_A_SKILL
    }
    form = Pointers(names, replace(snapshot.variables, environment=environment), ignored)
    levels: dict[str, Level] = {
        id: "pointer" if id in ignored else level for id, level in memory.sent.items()
    }
    levels |= dict.fromkeys(loaded, "full")
    decision = router.conversation().route(
        text,
        history=evidence.history,
        in_context=levels,
        form=form,
        overflow="truncate",
        files=evidence.files,
        markers=markers,
        priors=priors,
    )
    parsed = parse_message(text, snapshot.library)
    if memory.refusal_history:
        refusals = Refusals(snapshot.library, [parsed, *reversed(memory.refusal_history)])
        decision = without_refused(decision, refusals, form)
    sent: dict[str, Level] = {
        skill.id: "full" if form.picks[skill.id].origin == "mention" else "pointer"
        for skill in decision.selected
    }
    held = [id for id in form.picks if id in levels and id not in sent]
    context = form.heading + decision.context if sent else ""
    return HookDecision(
        decision, context, sent, held, typed, parsed if memory.affects_refusals(parsed) else None
    )


def _count(outcome: HookDecision, live: LiveSession, follower: Follower | None, transcript_size: int) -> None:
    if follower and not follower.is_far_behind:
        follower.catch_up()  # earlier loads first, so that none is credited to this prompt's pointers
    if not live.usage:
        return
    named = [*outcome.typed, *(id for id, level in outcome.sent.items() if level == "full")]
    pointed_at = dict.fromkeys(outcome.sent, transcript_size)
    counts = count_session(live.session, live.names, dict.fromkeys(named, "named"), pointed_at=pointed_at)
    for kind, count in (("prompts", 1), ("pointers", len(outcome.sent)), ("tokens", outcome.decision.tokens)):
        counts[kind][live.names.host.name] += count
    live.usage.add(counts)


@contextmanager
def _reporting_failure(host: Host, what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RouterError) as error:
        state.failed(host.name).write(f"{what} cannot be written: {error}")
