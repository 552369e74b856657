"""What the hook would have sent in past sessions, beside the skills that were really loaded in them."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from skill_router.api.router import Router
from skill_router.cases.lessons import Lesson, query_of
from skill_router.hook.answer import HookDecision, decide
from skill_router.hook.evidence import Evidence, evidence_in, markers_in
from skill_router.hook.names import names_in, short_name
from skill_router.hook.sessions import SessionState
from skill_router.hosts.host import Host
from skill_router.hosts.transcripts.transcript import Transcript, Turn
from skill_router.library.roots import project_folders
from skill_router.values.unicode import fold


@dataclass(frozen=True, slots=True)
class Load:
    """The first time in a session that a skill was really loaded."""

    skill: str
    by: Literal["user", "agent"]
    query: str  # without the name that the user typed; empty if that was all
    found: bool  # whether the router had sent it by then, or would have without its name


@dataclass(frozen=True, slots=True)
class Send:
    skill: str
    query: str
    loaded: bool  # anywhere in its session


@dataclass(slots=True)
class Replay:
    """The counts of use are left out, as they would include the very loads that are being predicted."""

    host: Host
    router_for: Callable[[Path], Router]
    sessions: int = 0
    prompts: int = 0
    spoken: int = 0  # the prompts with which something was sent
    sends: list[Send] = field(default_factory=list)
    loads: list[Load] = field(default_factory=list)
    offered: set[str] = field(default_factory=set)  # the skills that the router could have chosen
    unknown: Counter[str] = field(default_factory=Counter)  # loaded, but not among the host's skills now
    typed_in: defaultdict[str, set[Path]] = field(default_factory=lambda: defaultdict(set))  # by load's query
    _seen: set[object] = field(default_factory=set)
    _repeats: Counter[int] = field(default_factory=Counter)

    def add(self, transcript: Transcript) -> None:
        if not (new := self._new_prompts(transcript)):
            return
        router = self.router_for(cwd := Path(transcript.cwd).absolute())
        names = names_in(self.host, router.snapshot.library)
        self.offered.update(
            id for id, skill in names.skills.items() if skill.active and not skill.manual_only
        )
        sent: dict[str, str] = {}  # each skill's first prompt
        loaded: set[str] = set()
        query = ""
        for turn, outcome in self._outcomes(transcript.turns, new, router, cwd):
            if outcome:
                query = query_of(turn.text)
                self._repeats[_key(query)] += 1
                self.spoken += bool(outcome.sent)
                sent |= {id: query for id in outcome.sent if id not in sent}
            typed = outcome.typed if outcome else []
            by_agent = {name: names.loaded(name, cwd) for call in turn.loads.values() for name in call}
            self.unknown.update({short_name(name) for name, id in by_agent.items() if not id})
            for id in dict.fromkeys([*typed, *filter(None, by_agent.values())]):
                if id in self.offered and id not in loaded:
                    self.loads.append(
                        self._load_by_user(id, query, id in sent, router)
                        if id in typed
                        else Load(id, "agent", query, id in sent)
                    )
                    self.typed_in[self.loads[-1].query].add(cwd)
                loaded.add(id)
        self.sends += [Send(id, query, id in loaded) for id, query in sent.items()]
        self.sessions += 1
        self.prompts += len(new)

    def lessons(self) -> list[Lesson]:
        """For the loads that the router missed. Not for a "yes" or a "go on", which mostly load nothing."""
        times = Counter((_key(load.query), load.skill) for load in self.loads)
        missed = {load.query for load in self.loads if not load.found}
        return [
            Lesson(query, usual)
            for query, ids in self.loads_by_query().items()
            if query in missed
            and (usual := tuple(id for id in ids if 2 * times[_key(query), id] >= self._repeats[_key(query)]))
        ]

    def loads_by_query(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for load in self.loads:
            if load.query and load.skill not in ids.setdefault(load.query, []):
                ids[load.query].append(load.skill)
        return ids

    def _new_prompts(self, transcript: Transcript) -> set[str]:
        """The ids of those that no other transcript had. A fork starts with a copy of its parent's prompts.

        A copy has the original's id, or else the same prompts before it in a related session.
        """
        new, so_far = set(), 0
        for turn in (turn for turn in transcript.turns if turn.text):
            so_far = hash((so_far, turn.text))
            marks = {turn.id, *((session, so_far) for session in transcript.related_sessions)}
            if self._seen.isdisjoint(marks):
                new.add(turn.id)
            self._seen |= marks
        return new

    def _outcomes(
        self, turns: Sequence[Turn], new: set[str], router: Router, cwd: Path
    ) -> Iterator[tuple[Turn, HookDecision | None]]:
        """For the new prompts. A turn that a compaction opened has no outcome, and continues the last one."""
        names, folders = names_in(self.host, router.snapshot.library), [*project_folders(cwd)[:-1], cwd]
        markers, forgets, is_new = markers_in(folders), self.host.forgets_after_prompts, False
        remembered: deque[HookDecision] = deque(maxlen=forgets and forgets - 1)
        memory = SessionState()
        for place, turn in enumerate(turns):
            if turn.follows_compaction:
                remembered.clear()
            if not (is_new := turn.id in new if turn.text else is_new):
                continue
            if not turn.text:
                yield turn, None
                continue
            memory.forget_context()
            for earlier in remembered:
                memory.add_sent(earlier.sent)
            evidence = evidence_in(turns[:place], names, folders)
            remembered.append(
                outcome := decide(self.host, router, turn.text, memory, evidence, markers=markers)
            )
            if outcome.parsed:
                memory.refusal_history.append(outcome.parsed)
            yield turn, outcome

    def _load_by_user(self, id: str, query: str, is_sent: bool, router: Router) -> Load:
        assert self.host.typed_skill
        names = names_in(self.host, router.snapshot.library)
        rest = self.host.typed_skill.sub(lambda name: "" if names.typed(name[0]) else name[0], query).strip()
        found = is_sent or id in decide(self.host, router, rest, SessionState(), Evidence()).sent
        return Load(id, "user", rest, found)


def _key(query: str) -> int:
    return hash(fold(query).strip(" .!"))
