"""How often each skill was used and pointed to, and the prior that follows. Ids and counts only, no text."""

import json
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal

from skill_router.hosts.settings.files import dig
from skill_router.system.storage import atomic_write, digest, writing_alone
from skill_router.system.versions import version_mismatch
from skill_router.values.errors import RouterError
from skill_router.values.skill import Skill

VERSION = 1
DAYS_KEPT = 366  # of counts by day; the totals go back further
LOCK_SECONDS = 1  # the longest that a prompt waits to be counted
MAX_COUNT = 1 << 53  # anything larger is damage

# Shifts of a skill's log-odds. eval/accuracy.py measures their effect.
RAISE_PER_LOG_LOAD, MAX_RAISE = 0.7, 1.0
IGNORED_FREELY, LOWERING_PER_POINTER, MAX_LOWERING = 4, 0.3, 1.5

# How a skill came to be loaded: the user typed its name, the agent chose it, or it followed a pointer.
LoadKind = Literal["named", "unaided", "followed"]
LOADS: tuple[LoadKind, ...] = ("named", "unaided", "followed")

# By kind, then by skill. Each of these counts sessions: the loads, "pointed", and "observed", which are the
# pointers whose outcome a transcript showed. The kinds "prompts", "pointers" and "tokens" are by host.
Counts = defaultdict[str, Counter[str]]


def prior(independent_loads: int, ignored_in_a_row: int) -> float:
    """What use adds to a skill's log-odds.

    Loads that followed a pointer are not among `independent_loads`, so pointers never lead to more pointers.
    """
    raised = min(RAISE_PER_LOG_LOAD * math.log1p(independent_loads), MAX_RAISE)
    lowered = min(LOWERING_PER_POINTER * max(0, ignored_in_a_row - IGNORED_FREELY), MAX_LOWERING)
    return raised - lowered


def new_counts(*parts: Counts) -> Counts:
    """The sum of the parts."""
    total: Counts = defaultdict(Counter)
    for part in parts:
        for kind, counter in part.items():
            total[kind].update(counter)
    return total


def key_of(skill: Skill) -> str:
    """A project's skill is counted apart from its namesakes, under a digest of its path."""
    return f"{skill.id}@{digest(str(skill.path))[:12]}" if skill.scope == "project" else skill.id


def skill_for(key: str, skills: Mapping[str, Skill]) -> Skill | None:
    candidates = filter(None, map(skills.get, (key, key.rpartition("@")[0])))
    return next((skill for skill in candidates if key_of(skill) == key), None)


@dataclass(slots=True)
class Usage:
    total: Counts = field(default_factory=new_counts)  # what the hook has seen
    past: dict[str, Counts] = field(default_factory=dict)  # by host: the loads in transcripts from before
    ignored_in_a_row: Counter[str] = field(default_factory=Counter)
    started: Counter[str] = field(default_factory=Counter)  # by host: the Unix time of its first count
    days: dict[str, Any] = field(default_factory=dict)  # by ISO date, as stored: a prompt needs only today's

    def add(self, counts: Counts) -> None:
        self.total = new_counts(self.total, counts)
        today = date.today().isoformat()
        self.days[today] = new_counts(_counts_in(self.days.get(today)), counts)
        self.days = dict(sorted(self.days.items())[-DAYS_KEPT:])
        self.ignored_in_a_row.update(counts["observed"])
        for key in (key for kind in LOADS for key in counts[kind]):
            del self.ignored_in_a_row[key]
        for host in counts["prompts"].keys() - self.started.keys():
            self.started[host] = int(time.time())

    def since(self, first_day: date) -> Counts:
        return new_counts(*(_counts_in(each) for day, each in self.days.items() if day >= str(first_day)))

    def priors(self, skills: Mapping[str, Skill]) -> dict[str, float]:
        """By id, for those of these skills that have any."""
        counts = new_counts(self.total, *self.past.values())
        loads, ignored = counts["named"] + counts["unaided"], self.ignored_in_a_row
        return {
            skill.id: shift
            for key in loads.keys() | ignored.keys()
            if (shift := prior(loads[key], ignored[key])) and (skill := skill_for(key, skills))
        }


class UsageFile:
    def __init__(self) -> None:
        from platformdirs import user_state_path

        self.path: Path = user_state_path("skill-router", appauthor=False) / "usage.json"
        self.is_damaged = False

    def read(self) -> Usage:
        """Counts that are damaged start again from zero. Raises RouterError for another release's file."""
        try:
            values = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return Usage()
        except (ValueError, RecursionError):
            values = None
        self.is_damaged = not isinstance(values, dict)
        if cause := version_mismatch(dig(values, ["version"], VERSION), VERSION):
            raise RouterError(
                f"{self.path}: {cause}: upgrade skill-router, or run skill-router stats --clear"
            )
        return Usage(
            total=_counts_in(dig(values, ["total"], dict[str, Any]())),
            past={host: _counts_in(each) for host, each in dig(values, ["past"], dict[str, Any]()).items()},
            ignored_in_a_row=_counter_in(dig(values, ["ignored_in_a_row"], dict[str, Any]())),
            started=_counter_in(dig(values, ["started"], dict[str, Any]())),
            days=dig(values, ["days"], dict[str, Any]()),
        )

    @contextmanager
    def editing(self, seconds: float = LOCK_SECONDS) -> Iterator[Usage]:
        with writing_alone(self.path, seconds, trusted=True):
            yield (usage := self.read())
            values = {name: getattr(usage, name) for name in Usage.__dataclass_fields__}
            with atomic_write(self.path, trusted=True) as stream:
                stream.write(json.dumps({"version": VERSION} | values).encode())

    def add(self, counts: Counts) -> None:
        if any(counts.values()):
            with self.editing() as usage:
                usage.add(counts)

    def priors(self, skills: Mapping[str, Skill]) -> dict[str, float]:
        with suppress(OSError, RouterError):  # counting the prompt reports it
            return self.read().priors(skills)
        return {}

    def clear(self) -> None:
        if self.path.exists():
            with writing_alone(self.path, trusted=True):
                self.path.unlink(missing_ok=True)


def counts_of(events: Iterable[tuple[str, Skill]]) -> Counts:
    counts = new_counts()
    for kind, skill in events:
        counts[kind][key_of(skill)] += 1
    return counts


def _counts_in(values: object) -> Counts:
    items = values.items() if isinstance(values, dict) else ()
    return defaultdict(Counter, {kind: _counter_in(each) for kind, each in items})


def _counter_in(values: object) -> Counter[str]:
    items = values.items() if isinstance(values, dict) else ()
    return Counter({key: count for key, count in items if type(count) is int and 0 < count < MAX_COUNT})
