"""`skill-router replay`: what the hook would have sent for the prompts in a host's transcripts."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from skill_router.api.router import Router
from skill_router.cases.case import Case
from skill_router.cases.export import check_new, write_cases
from skill_router.cases.lessons import Lesson, LessonsText, add_lessons, is_in_config_folder
from skill_router.cli.log import say_left_out
from skill_router.cli.options import add_routing_options, lessons_file_of, router_at
from skill_router.cli.terminal import counted, excerpt, one_line, print_table, say
from skill_router.configuration.config import LessonsFile
from skill_router.hook.replay import Replay
from skill_router.hook.skills import locations_for
from skill_router.hosts.known import HOSTS
from skill_router.hosts.transcripts.known import ARCHIVES
from skill_router.library.roots import absolute, named_roots
from skill_router.system.storage import may_store_prompt, repository_of
from skill_router.values.errors import RouterError

LISTED = 10
PROGRESS_SECONDS = 10  # between two lines, where stderr is no terminal

Labelled = TypeVar("Labelled", Case, Lesson)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("host", choices=ARCHIVES)
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="transcripts or their folders (default: all)"
    )
    parser.add_argument("--days", type=int, metavar="N", help="only the sessions of the last N days")
    parser.add_argument("--skills", nargs="+", action="extend", metavar="PATH", help="in place of the host's")
    add_routing_options(parser)
    outputs = parser.add_argument_group("what to report")
    outputs.add_argument("--all", action="store_true", help=f"list everything, not the first {LISTED}")
    outputs.add_argument("--json", action="store_true", help="print everything as JSON")
    outputs.add_argument("--save-cases", metavar="FILE", help="write the real loads to a new .jsonl file")
    outputs.add_argument("--save-lessons", action="store_true", help="teach the loads that the router missed")
    parser.set_defaults(model=None, config=None)


def run(arguments: Namespace) -> int:
    if arguments.save_cases:
        check_new(absolute(arguments.save_cases))  # refuse before the slow work
    replay = Replay(HOSTS[arguments.host], lru_cache(maxsize=8)(partial(_router, arguments)))
    damaged = _read(_files(arguments), replay)
    if not replay.prompts:
        raise RouterError(f"the transcripts hold no prompts: check that they are {replay.host.title}'s")
    if not replay.offered:
        raise RouterError(f"{replay.host.title} has no skills to choose from: try some with --skills PATH")

    never_sent = sorted(replay.offered - {send.skill for send in replay.sends})
    if arguments.json:
        counts = {name: getattr(replay, name) for name in ("sessions", "prompts", "spoken")}
        lists = {name: list(map(asdict, getattr(replay, name))) for name in ("sends", "loads")}
        rest = {"never_sent": never_sent, "unknown": replay.unknown, "damaged_lines": damaged}
        print(json.dumps(counts | lists | rest, indent=2))
    else:
        _report(replay, never_sent, None if arguments.all else LISTED)
    sys.stdout.flush()
    if damaged:
        say(f"skipped {counted(damaged, 'damaged line')}")
    if arguments.save_cases:
        _save_cases(replay, absolute(arguments.save_cases))
    if arguments.save_lessons:
        _teach(replay, LessonsFile(lessons_file_of(arguments)))
    return 0


def _router(arguments: Namespace, cwd: Path) -> Router:
    locations = locations_for(HOSTS[arguments.host], cwd)
    if arguments.skills:
        locations = replace(locations, roots=named_roots(arguments.skills))
    return router_at(locations, arguments)


def _files(arguments: Namespace) -> list[Path]:
    """The oldest first."""
    archive, places = ARCHIVES[arguments.host], list(map(absolute, arguments.paths))
    times = archive.files(places)
    if arguments.days is not None:
        times = {file: at for file, at in times.items() if (time.time() - at) / 86400 < arguments.days}
    if not times:
        where = ", ".join(map(str, places or [archive.home() / archive.pattern]))
        when = "" if arguments.days is None else f" of the last {counted(arguments.days, 'day')}"
        raise RouterError(f"no transcripts{when} were found at {where}: name their files or folder")
    return list(times)


def _read(files: Sequence[Path], replay: Replay) -> int:
    """Returns how many lines were damaged."""
    damaged, unread, reported = 0, [], time.monotonic()
    for done, file in enumerate(files):
        progress = (
            f"replaying {done:,}/{counted(len(files), 'transcript')}, {counted(replay.prompts, 'prompt')}"
        )
        if sys.stderr.isatty():
            print(progress, end="\r", file=sys.stderr, flush=True)
        elif time.monotonic() - reported > PROGRESS_SECONDS:
            say(progress)
            reported = time.monotonic()
        try:
            transcript = ARCHIVES[replay.host.name].read(file)
            damaged += transcript.damaged_lines
            replay.add(transcript)
        except OSError as error:
            unread.append(f"{file}: {error.strerror or error}")
        except (ValueError, RuntimeError) as error:  # a name that no folder can have, or a loop of symlinks
            unread.append(f"{file}: its working folder is unusable ({error})")
    if sys.stderr.isatty():
        print(" " * len(progress), end="\r", file=sys.stderr, flush=True)
    if unread:
        say(f"skipped {counted(len(unread), 'file')}, such as {unread[0]}")
    return damaged


def _report(replay: Replay, never_sent: Sequence[str], most: int | None) -> None:
    print(f"{counted(replay.prompts, 'prompt')} in {counted(replay.sessions, 'session')}.")
    print(
        f"The router would have spoken at {replay.spoken:,} of them ({replay.spoken / replay.prompts:.0%})."
    )
    # A bare /name holds no words for the router to go by.
    if loads := [load for load in replay.loads if load.query]:
        found = sum(load.found for load in loads)
        print(f"It would have found {found:,} of the {counted(len(loads), 'skill')} really loaded.")

    def section(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        if rows:
            print(f"\n{title}")
            print_table([("", *row) for row in (header, *rows[:most])])
            if hidden := len(rows) - len(rows[:most]):
                print(f"  and {hidden:,} more: see them with --all")

    sent, used = Counter(each.skill for each in replay.sends), Counter(each.skill for each in replay.loads)
    counts = [(id, f"{count:,}", f"{used[id]:,}") for id, count in sent.most_common()]
    section("Sent most, in sessions", ("SKILL", "SENT", "LOADED"), counts)
    idle = sorted(never_sent, key=lambda id: -used[id])
    section(f"Never sent: {len(idle):,}", ("SKILL", "LOADED"), [(id, f"{used[id]:,}") for id in idle])
    missed = [(each.skill, each.by, excerpt(each.query)) for each in reversed(loads) if not each.found]
    section(f"Loaded, but not sent: {len(missed):,}", ("SKILL", "BY", "MESSAGE"), missed)
    extra = [(each.skill, excerpt(each.query)) for each in reversed(replay.sends) if not each.loaded]
    section(f"Sent, but not loaded: {len(extra):,}", ("SKILL", "MESSAGE"), extra)
    unknown = [(name, f"{count:,}") for name, count in replay.unknown.most_common()]
    section("Loaded, but built into the host or gone since", ("SKILL", "LOADED"), unknown)


def _save_cases(replay: Replay, file: Path) -> None:
    cases = [Case(query, ids, group=replay.host.name) for query, ids in replay.loads_by_query().items()]
    count = write_cases(file, _storable(cases, replay, repository_of(file.parent)))
    say(f"wrote {counted(count, 'case')} to {file}" if count else "no prompt makes a case, so none is saved")


def _teach(replay: Replay, file: LessonsFile) -> None:
    taught = {lesson.query for lesson in LessonsText.read(file).lessons([])}  # never overrule the user's own
    lessons = [lesson for lesson in replay.lessons() if lesson.query not in taught]
    repository = None if is_in_config_folder(file) else repository_of(file.path.parent)
    if new := _storable(lessons, replay, repository):
        add_lessons(file, new)
    say(one_line(f"added {counted(len(new), 'lesson')} to {file.path}: skill-router lessons lists them"))


def _storable(rows: list[Labelled], replay: Replay, repository: Path | None) -> list[Labelled]:
    kept = [row for row in rows if any(may_store_prompt(at, repository) for at in replay.typed_in[row.query])]
    say_left_out(len(rows) - len(kept), repository)
    return kept
