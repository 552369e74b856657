"""`skill-router doctor`: for each host, where the hook is, which skills it sees and what is wrong."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from skill_router.cli.terminal import counted, one_line
from skill_router.configuration.locations import Locations
from skill_router.hook import background, state
from skill_router.hook.skills import locations_for, ready_router
from skill_router.hosts.host import Host
from skill_router.hosts.known import HOSTS
from skill_router.hosts.settings.registration import Registration
from skill_router.hosts.switches import TurnedOff
from skill_router.library.library import Library
from skill_router.library.roots import project_folders
from skill_router.resident import control
from skill_router.resident.address import SWITCH, Address, is_turned_off
from skill_router.system.storage import cache_folder
from skill_router.values.errors import RouterError

Finding = tuple[str, str]  # a label, and a line of text

PROBLEM = "problem"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("host", nargs="?", choices=HOSTS, help="only this one, with its skills by name")


def run(arguments: Namespace) -> int:
    labels: set[str] = set()

    def report(title: str, findings: list[Finding]) -> None:
        print(title)
        for label, text in findings:
            print(f"  {label}: {one_line(text)}")
            labels.add(label)

    for host in [HOSTS[arguments.host]] if arguments.host else HOSTS.values():
        report(host.title, list(_examine(host, Path.cwd(), in_detail=bool(arguments.host))))
    general = [("resident process", _resident()), *_general_problems()]
    if not labels & {"installed", PROBLEM}:
        general.append(
            (PROBLEM, f"no hook is installed: run skill-router install {arguments.host or 'HOST'}")
        )
    report("skill-router", general)
    return int(PROBLEM in labels)


def _examine(host: Host, cwd: Path, in_detail: bool) -> Iterator[Finding]:
    try:
        registrations = [host.registration(project) for project in (None, *project_folders(cwd))]
        installed = [registration for registration in registrations if registration.command]
        for registration in installed:
            yield "installed", str(registration.file.path)
            yield from ((PROBLEM, problem) for problem in _registration_problems(host, registration, cwd))
        if not installed:
            yield "not installed", f"skill-router install {host.name} adds it"
        yield from _history(host)
        locations = locations_for(host, cwd)
        yield from _skills(host, cwd, locations, in_detail)
        if installed:
            ready_router(locations)
    except state.NotReady as error:
        fix = f"skill-router install {host.name} prepares it"
        if background.is_running(locations):
            fix = "that is under way in the background"
        yield PROBLEM, f"the hook is silent, as {error}; {fix}"
    except RouterError as error:
        yield PROBLEM, str(error)


def _registration_problems(host: Host, registration: Registration, cwd: Path) -> Iterator[str]:
    again = f"run skill-router install {host.name}{' --project' if registration.file.project else ''}"
    if registration.command and not Path(python := registration.command.python).exists():
        yield f"its Python, {python}, is gone: {again}"
    yield from registration.problems(cwd, again)


def _history(host: Host) -> Iterator[Finding]:
    answer, failure = state.answered(host.name).read(), state.failed(host.name).read()
    if answer:
        yield "last answer", _when(answer.time)
    if warning := state.warned(host.name).read():
        yield "warning", f"for the prompt at {_when(warning.time)}, {warning.text}"
    if failure:
        label = "earlier" if answer and answer.time > failure.time else PROBLEM
        yield label, f"the hook failed at {_when(failure.time)}: {failure.text}"


def _skills(host: Host, cwd: Path, locations: Locations, in_detail: bool) -> Iterator[Finding]:
    config, scan = locations.read()
    library = Library(scan, overrides=config.overrides)
    active = [skill for skill in library.skills.values() if skill.active]
    notes = [note for note in (*config.diagnostics, *library.diagnostics) if not isinstance(note, TurnedOff)]
    off = [host.name_of(skill) for skill in library.skills.values() if not skill.active]
    off += [note.name for note in library.diagnostics if isinstance(note, TurnedOff)]
    summary = counted(len(active), "skill") + (f", and {len(off):,} turned off" if off else "")
    if not in_detail:
        more = f" ({counted(len(notes), 'note')} on loading)" if notes else ""
        yield "sees", f"{summary}{more}; skill-router doctor {host.name} has the details"
        return
    yield "sees", summary
    for root in (*host.survey(cwd).roots, *config.roots):
        if not (
            root.path.exists() or root.project or root in config.roots or Path.home() in root.path.parents
        ):
            continue  # an administrator's folder, which most machines lack
        inside = (skill for skill in active if skill.path and skill.path.is_relative_to(root.path))
        yield "looks in", f"{root.path}: {', '.join(map(host.name_of, inside)) or 'none'}"
    if off:
        yield "turned off", ", ".join(off)
    yield from (("note", str(note)) for note in notes)


def _resident() -> str:
    """No state of the resident process counts as a problem, because the hook answers without it."""
    slowly = "so each prompt loads the router afresh"
    if is_turned_off():
        return f"turned off by {SWITCH}, {slowly}"
    try:
        status = control.status(Address())
    except TimeoutError:
        return "running, but it does not answer; the next prompt replaces it"
    except (FileNotFoundError, ConnectionError):
        if failure := state.resident_failure().read():
            return f"it failed at {_when(failure.time)}, {slowly}: {failure.text}"
        return "not running; the next prompt starts it"
    except OSError as error:
        return f"it cannot run, {slowly}: {error}"
    since, requests = _when(status["started"]), counted(status["requests"], "request")
    return f"running as process {status['pid']} since {since}, with {requests} so far"


def _general_problems() -> Iterator[Finding]:
    if misuse := state.failed(None).read():
        yield PROBLEM, f"the hook failed at {_when(misuse.time)}: {misuse.text}; install clears this"
    for indexing in background.attempts():
        if indexing.text:
            yield PROBLEM, f"indexing in the background failed at {_when(indexing.time)}: {indexing.text}"
        else:
            yield "indexing", f"began in the background at {_when(indexing.time)}, and has not finished"
    if not (probe := state.Note("writable")).write():
        yield PROBLEM, f"{cache_folder('')} cannot be written: set SKILL_ROUTER_CACHE to a writable folder"
    probe.clear()


def _when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))
