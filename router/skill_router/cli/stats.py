"""`skill-router stats`: what the hook has sent, and how much of it the agent loaded."""

import json
import shlex
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple, TypedDict

from skill_router.cli.terminal import counted, excerpt, print_table, say
from skill_router.configuration.config import discover_config, user_config_file
from skill_router.hook.skills import library_for
from skill_router.hook.usage import DAYS_KEPT, LOADS, Counts, Usage, UsageFile, key_of, new_counts
from skill_router.hosts.known import HOSTS
from skill_router.values.errors import RouterError
from skill_router.values.skill import Skill

LISTED = 5
LINE_WIDTH = 200


class Noisy(TypedDict):
    id: str
    ignored: int
    loaded: int
    command: str


class Stats(NamedTuple):
    days: int | None
    prompts: int
    pointers: int
    tokens: int
    pointers_observed: int  # a skill counts once in a session, and only where a transcript shows the outcome
    pointers_loaded: int
    share_loaded: float | None
    missed_loads: int
    missed: dict[str, int]
    loaded_by_name: int
    never_used: list[str]
    noisiest: list[Noisy]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--days", type=int, metavar="N", help="only the last N days, today included")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--json", action="store_true", help="print everything as JSON")
    action.add_argument("--clear", action="store_true", help="delete all counts, and so what was learned")


def run(arguments: Namespace) -> int:
    file = UsageFile()
    if arguments.days is not None and arguments.clear:
        raise RouterError("--clear deletes all counts: leave out --days")
    if arguments.days is not None and not 1 <= arguments.days <= DAYS_KEPT:
        raise RouterError(f"--days is {arguments.days}: give 1 to {DAYS_KEPT}, or leave it out for all time")
    if arguments.clear:
        file.clear()
        print("Cleared the counts of use.")
        return 0

    stats = _stats(file.read(), arguments.days)
    if arguments.json:
        print(json.dumps(stats._asdict(), indent=2))
    else:
        _report(stats)
    if file.is_damaged:
        say(f"{file.path} is damaged, so the counts start again from zero")
    if not discover_config(Path.cwd()).learn:
        say(f"nothing is being counted, as {user_config_file()} sets learn = false")
    return 0


def _stats(usage: Usage, days: int | None) -> Stats:
    counts = usage.since(date.today() - timedelta(days - 1)) if days else usage.total
    hosts = [host for name, host in HOSTS.items() if name in usage.started or name in usage.past]
    libraries = (library_for(host, Path.cwd()) for host in hosts)
    skills = {key_of(skill): skill for library in libraries for skill in library.skills.values()}
    ever = new_counts(usage.total, *usage.past.values())
    unused = (skill for key, skill in skills.items() if not any(ever[kind][key] for kind in LOADS))
    observed, loaded = counts["observed"].total(), counts["followed"].total()
    observed = max(observed, loaded)  # a pointer may have been observed on an earlier day
    missed = Counter[str]()
    for key, count in counts["unaided"].items():
        missed[_id_in(key, skills)] += count
    return Stats(
        days=days,
        prompts=counts["prompts"].total(),
        pointers=counts["pointers"].total(),
        tokens=counts["tokens"].total(),
        pointers_observed=observed,
        pointers_loaded=loaded,
        share_loaded=round(loaded / observed, 3) if observed else None,
        missed_loads=missed.total(),
        missed=dict(missed.most_common()),
        loaded_by_name=counts["named"].total(),
        never_used=sorted({skill.id for skill in unused if skill.active}),
        noisiest=_noisiest(counts, skills),
    )


def _noisiest(counts: Counts, skills: Mapping[str, Skill]) -> list[Noisy]:
    """Of the skills that can still be sent in this folder, those whose pointers were mostly ignored."""
    return [
        Noisy(
            id=skill.id, ignored=ignored, loaded=loaded, command=f"skill-router quiet {_argument(skill.id)}"
        )
        for key, ignored in (counts["observed"] - counts["followed"]).most_common()
        if (skill := skills.get(key)) and skill.active and not skill.manual_only
        if (loaded := counts["followed"][key]) < ignored
    ]


def _argument(id: str) -> str:
    return f"{'-- ' if id.startswith('-') else ''}{shlex.quote(id)}"


def _id_in(key: str, skills: Mapping[str, Skill]) -> str:
    return skills[key].id if key in skills else key.rpartition("@")[0] or key


def _report(stats: Stats) -> None:
    period = f"in the last {counted(stats.days, 'day')}" if stats.days else "so far"
    never_used = f"{len(stats.never_used):,}{_examples(stats.never_used)}"
    if not stats.prompts:
        print(f"The hook has counted no prompts {period}. skill-router doctor says whether it is working.")
        if stats.never_used:  # known from past sessions
            print_table([("Skills never used", never_used)])
        return
    share = "not known yet, as no transcript has shown it"
    if stats.share_loaded is not None:
        share = f"{stats.share_loaded:.0%} ({stats.pointers_loaded:,} of {stats.pointers_observed:,})"
    missed = [f"{id} ({count:,})" for id, count in stats.missed.items()]
    print_table(
        [
            ("Prompts seen", f"{stats.prompts:,} {period}"),
            ("Pointers sent", f"{stats.pointers:,}"),
            ("Then loaded by the agent", share),
            ("Loads that we missed", f"{stats.missed_loads:,}{_examples(missed)}"),
            ("Loaded by name", f"{stats.loaded_by_name:,}"),
            ("Tokens spent", f"{stats.tokens:,}, or {stats.tokens / stats.prompts:,.0f} a prompt"),
            ("Skills never used", never_used),
        ]
    )
    if stats.noisiest:
        print("\nThe noisiest skills, in sessions")
        rows = [
            (each["id"], f"{each['ignored']:,}", f"{each['loaded']:,}", each["command"])
            for each in stats.noisiest
        ]
        print_table([("SKILL", "IGNORED", "LOADED", "TO QUIET IT"), *rows[:LISTED]])
    if max(len(missed), len(stats.never_used), len(stats.noisiest)) > LISTED:
        print("\nAdd --json for the whole lists.")


def _examples(items: list[str]) -> str:
    shown = [*items[:LISTED], *["..."] * (len(items) > LISTED)]
    return excerpt(f": {', '.join(shown)}", LINE_WIDTH) if items else ""
