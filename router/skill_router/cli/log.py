"""`skill-router log`: show the hook's decisions, export them as cases, or clear them."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from skill_router.cases.case import Case
from skill_router.cases.export import write_cases
from skill_router.cli.terminal import counted, excerpt, one_line, print_table, say
from skill_router.configuration.config import discover_config, user_config_file
from skill_router.hook.decision_log import DecisionLog, LoggedDecision
from skill_router.library.roots import absolute
from skill_router.system.storage import may_store_prompt, repository_of

SHOWN = 20


def add_arguments(parser: ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--all", action="store_true", help=f"show every decision, not the last {SHOWN}")
    action.add_argument("--json", action="store_true", help="print every decision whole, as JSON")
    action.add_argument("--export", metavar="FILE", help="write them as cases, to a new .jsonl file")
    action.add_argument("--clear", action="store_true", help="delete the log")


def run(arguments: Namespace) -> int:
    log = DecisionLog()
    entries, unreadable = log.read()
    if arguments.clear:
        log.clear()
        print(f"Cleared {counted(len(entries), 'decision')}.")
        return 0

    if arguments.json:
        print(json.dumps(entries, indent=2))
    elif not entries:
        print("No decisions are logged.")
    elif arguments.export:
        _export(entries, absolute(arguments.export))
    else:
        shown = entries if arguments.all else entries[-SHOWN:]
        print_table([("TIME", "HOST", "MESSAGE", "SENT"), *map(_row, shown)])
        print("\n" + one_line(f"{len(shown):,} of {counted(len(entries), 'decision')} in {log.path}"))
    if unreadable:
        say(f"skipped {counted(unreadable, 'line')}: damaged, or written by another release")
    if not discover_config(Path.cwd()).log:
        say(f"the log is off, as it holds your prompts: {how_to_turn_on()}")
    return 0


def how_to_turn_on() -> str:
    return f"put log = true at the top of {user_config_file()}"


def say_left_out(count: int, repository: Path | None) -> None:
    if count:
        say(f"left out {counted(count, 'prompt')} of other projects: to keep them, save outside {repository}")


def _export(entries: Sequence[LoggedDecision], file: Path) -> None:
    repository = repository_of(file.parent)
    kept = [entry for entry in entries if may_store_prompt(entry["cwd"], repository)]
    if count := write_cases(file, map(_case, kept)):
        print(one_line(f"Wrote {counted(count, 'case')} to {file}"))
        print("Their labels are what the router chose: correct them before you measure with them.")
    say_left_out(len(entries) - len(kept), repository)


def _row(entry: LoggedDecision) -> tuple[str, ...]:
    sent = [f"{each['id']} {each['confidence']:.2f} ({'; '.join(each['reasons'])})" for each in entry["sent"]]
    held = [f"{id} (sent earlier)" for id in entry["held"]]
    held += [f"not {id} ({reason})" for id, reason in entry.get("dropped", {}).items()]
    time = entry["time"][:16].replace("T", " ")
    return time, entry["host"], excerpt(entry["query"], 50), ", ".join([*sent, *held]) or "-"


def _case(entry: LoggedDecision) -> Case:
    chosen = sorted([*(each["id"] for each in entry["sent"]), *entry["held"]])
    return Case(entry["query"], chosen, group=entry["host"])
