"""What the hook would have sent in past sessions, beside the skills that were really loaded in them."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from skill_router.api.router import Router
from skill_router.cases.lessons import Lesson, query_of
from skill_router.hook.answer import decide, typed_skills
from skill_router.hosts.host import Host, declared_name
from skill_router.hosts.transcripts.transcript import Prompt, Transcript
from skill_router.library.names import fold
from skill_router.values.decision import Level
from skill_router.values.skill import Skill


@dataclass(frozen=True, slots=True)
class Load:
    """The first time in a session that a skill was really loaded."""

    skill: str
    by: Literal["user", "agent"]
    query: str  # less the name that the user typed; empty if that was all
    found: bool  # whether the router had sent it by then, or would have without its name


@dataclass(frozen=True, slots=True)
class Send:
    skill: str
    query: str
    loaded: bool  # anywhere in its session


@dataclass(slots=True)
class Replay:
    host: Host
    router_for: Callable[[Path], Router]
    sessions: int = 0
    prompts: int = 0
    spoken: int = 0  # the prompts with which something was sent
    sends: list[Send] = field(default_factory=list)
    loads: list[Load] = field(default_factory=list)
    offered: set[str] = field(default_factory=set)  # the skills that the router could have chosen
    unknown: Counter[str] = field(default_factory=Counter)  # loaded, but not among the host's skills now
    _seen: set[str] = field(default_factory=set)
    _repeats: Counter[int] = field(default_factory=Counter)

    def add(self, transcript: Transcript) -> None:
        if not (prompts := [prompt for prompt in transcript.prompts.values() if prompt.id not in self._seen]):
            return
        self._seen.update(prompt.id for prompt in prompts)
        router = self.router_for(Path(transcript.cwd).absolute())
        skills = router._snapshot.library.skills.values()
        self.offered.update(skill.id for skill in skills if skill.active and not skill.manual_only)
        named = {name: skill.id for naming in (_folder, declared_name, self.host.name_of)
                 for skill in skills if (name := naming(skill))}  # fmt: skip
        sent: dict[str, str] = {}  # each skill's first prompt
        loaded: set[str] = set()
        for prompt, ids in self._decisions(prompts, router):
            query, invoked = query_of(prompt.text), typed_skills(prompt.text, self.host, router)
            self._repeats[_key(query)] += 1
            self.spoken += bool(ids)
            sent |= {id: query for id in ids if id not in sent}
            names = dict.fromkeys(name for call in prompt.loads.values() for name in call)
            self.unknown.update(name for name in names if name not in named)
            for id in dict.fromkeys([*invoked, *filter(None, map(named.get, names))]):
                if id in self.offered and id not in loaded:
                    self.loads.append(
                        self._load_by_user(id, query, id in sent, router)
                        if id in invoked
                        else Load(id, "agent", query, id in sent)
                    )
                loaded.add(id)
        self.sends += [Send(id, query, id in loaded) for id, query in sent.items()]
        self.sessions += 1
        self.prompts += len(prompts)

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

    def _decisions(self, prompts: list[Prompt], router: Router) -> Iterator[tuple[Prompt, list[str]]]:
        """Like the hook, it sends a skill again once the host may have forgotten it."""
        forgets = self.host.forgets_after_prompts
        recent: deque[dict[str, Level]] = deque(maxlen=forgets and forgets - 1)
        for prompt in prompts:
            if prompt.follows_compaction:
                recent.clear()
            held = {id: level for new in recent for id, level in new.items()}
            decision, new = decide(self.host, router, prompt.text, held)
            recent.append(new)
            yield prompt, [skill.id for skill in decision.selected]

    def _load_by_user(self, id: str, query: str, is_sent: bool, router: Router) -> Load:
        assert self.host.typed_skill
        rest = self.host.typed_skill.sub(
            lambda name: "" if typed_skills(name[0], self.host, router) else name[0], query
        ).strip()
        found = is_sent or any(skill.id == id for skill in decide(self.host, router, rest, {})[0].selected)
        return Load(id, "user", rest, found)


def _folder(skill: Skill) -> str:
    return skill.path.parent.name if skill.path and skill.path.name == "SKILL.md" else ""


def _key(query: str) -> int:
    return hash(fold(query).strip(" .!"))
