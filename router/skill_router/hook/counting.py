"""From what happened in a session to counts of use, for live sessions and for past ones."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from skill_router.hook.evidence import loaded_by_agent
from skill_router.hook.names import SkillNames
from skill_router.hook.sessions import Session
from skill_router.hook.skills import library_for
from skill_router.hook.usage import Counts, LoadKind, UsageFile, counts_of, new_counts
from skill_router.hosts.host import Host
from skill_router.hosts.transcripts.known import ARCHIVES
from skill_router.hosts.transcripts.transcript import Turn
from skill_router.system.storage import LOCK_SECONDS


def loads_in(
    turns: Iterable[Turn], names: SkillNames, cwd: Path, pointed: Collection[str] = ()
) -> dict[str, LoadKind]:
    """How each skill was first loaded. `pointed` adds to the pointers that the transcript itself shows."""
    loads: dict[str, LoadKind] = {}
    pointed = set(pointed)
    for turn in turns:
        mentioned = filter(None, (names.named(name) for name, is_named in turn.pointers.items() if is_named))
        for id in (*names.typed(turn.text), *mentioned):
            loads.setdefault(id, "named")
        pointed.update(id for name in turn.pointers for id in names.pointed_to(name))
        for id in loaded_by_agent(turn, names, cwd):
            loads.setdefault(id, "followed" if id in pointed else "unaided")
    return loads


def count_session(
    session: Session,
    names: SkillNames,
    loads: Mapping[str, LoadKind],
    *,
    pointed_at: Mapping[str, int] = {},
    replied_at: int = 0,
) -> Counts:
    """The counts that a live session has not yet contributed, which it then remembers as counted.

    Positions are in the transcript. A pointer's outcome is observed once the agent has replied or loaded it.
    """
    memory = session.read()
    used = {id: load for id, load in loads.items() if id not in memory.used}
    done = memory.used | used.keys()
    pointed = {id: at for id, at in pointed_at.items() if id not in done and id not in memory.pointed_at}
    observed = {id for id, at in memory.pointed_at.items() if at < replied_at}
    observed = (observed | {id for id, load in used.items() if load == "followed"}) - memory.observed
    session.add_counted(pointed, observed, used)
    events = [(id, "pointed") for id in pointed] + [(id, "observed") for id in observed] + [*used.items()]
    return counts_of((kind, names.skills[id]) for id, kind in events if id in names.skills)


def count_past_sessions(host: Host, file: UsageFile, progress: Callable[[int, int], None]) -> Counts | None:
    """Start the counts from the transcripts that the hook has not seen. None if there are none to read."""
    usage = file.read()
    if host.name in usage.past or not (archive := ARCHIVES.get(host.name)):
        return None
    started = usage.started[host.name]
    if not (paths := [path for path, written in archive.files().items() if not started or written < started]):
        return None
    names_at = lru_cache(maxsize=16)(lambda cwd: SkillNames(host, library_for(host, cwd)))
    counts = new_counts()
    for done, path in enumerate(paths):
        progress(done, len(paths))
        with suppress(OSError, ValueError, RuntimeError):  # an unusable file or folder, as `replay` reports
            transcript = archive.read(path)
            names = names_at(cwd := Path(transcript.cwd or Path.home()).absolute())
            loads = loads_in(transcript.turns, names, cwd)
            counts = new_counts(counts, counts_of((load, names.skills[id]) for id, load in loads.items()))
            counts["sessions"][host.name] += 1
    progress(len(paths), len(paths))
    with file.editing(LOCK_SECONDS) as usage:
        usage.past[host.name] = counts
    return counts
