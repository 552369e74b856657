"""`skill-router route`: the decision for one message, as a table, as JSON or as prompt text."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from skill_router.cli.options import add_library_options, add_routing_options, open_router
from skill_router.cli.terminal import counted, one_line, print_table, printable, say
from skill_router.text.shapes import role_of
from skill_router.text.user_text import MAX_MESSAGE_CHARACTERS, Message
from skill_router.values.decision import Decision
from skill_router.values.errors import RouterError

NEAREST_SHOWN = 3
MAX_HISTORY_CHARACTERS = 100_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("message", metavar="MESSAGE", help="what the user typed, or - to read it from stdin")
    parser.add_argument("--history", metavar="FILE", type=Path, help="earlier messages, as a JSON list")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the whole decision as JSON")
    output.add_argument("--context", action="store_true", help="print only the text to hand the model")
    add_library_options(parser)
    add_routing_options(parser)

    limits = parser.add_argument_group("limits (a config file can change the defaults)")
    limits.add_argument("--budget", type=int, metavar="N", help="the most tokens of context (default: 8000)")
    limits.add_argument("--max-skills", type=int, metavar="N", help="the most skills (default: 8)")
    limits.add_argument(
        "--overflow",
        choices=("truncate", "error"),
        help="what to do when the mentioned skills do not fit (default: truncate)",
    )

    work = parser.add_argument_group("the work at hand, for skills with patterns")
    work.add_argument("--files", nargs="+", action="extend", default=[], metavar="PATH", help="its files")
    work.add_argument("--entity", metavar="NAME", help="its class, function or type")
    work.add_argument("--module", metavar="PATH", help="its module or package")


def run(arguments: Namespace) -> int:
    message = read_stdin() if arguments.message == "-" else arguments.message
    history = _read_history(arguments.history) if arguments.history else []
    decision = open_router(arguments).route(
        message,
        history=history,
        budget=arguments.budget,
        max_skills=arguments.max_skills,
        overflow=arguments.overflow,
        files=arguments.files,
        entity=arguments.entity,
        module=arguments.module,
    )
    for warning in decision.warnings:
        say(warning)
    if arguments.json:
        print(json.dumps(asdict(decision), indent=2))
    elif arguments.context:
        _print_context(decision.context)
    else:
        _print_summary(decision)
    return 0


def read_stdin() -> str:
    # Enough bytes to be past the limit in any script, without reading an endless stream.
    return sys.stdin.buffer.read(4 * MAX_MESSAGE_CHARACTERS + 4).decode("utf-8-sig", errors="replace")


def _read_history(path: Path) -> list[Message]:
    fix = 'write a list such as [{"role": "user", "content": "..."}]'
    try:
        with path.expanduser().open(encoding="utf-8-sig") as stream:
            text = stream.read(MAX_HISTORY_CHARACTERS + 1)
        if len(text) > MAX_HISTORY_CHARACTERS:
            raise RouterError(f"{path}: it is over {MAX_HISTORY_CHARACTERS:,} characters: keep fewer turns")
        history = json.loads(text, strict=False)
    except UnicodeDecodeError as error:
        raise RouterError(f"{path}: it is not UTF-8 text: save it as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise RouterError(f"{path}: it is not valid JSON ({error}): {fix}") from error
    if not isinstance(history, list) or not all(isinstance(message, dict) for message in history):
        raise RouterError(f"{path}: it is not a list of messages: {fix}")
    try:
        list(map(role_of, history))
    except RouterError as error:
        raise RouterError(f"{path}: {error}") from error
    return history


def _print_context(context: str) -> None:
    if context and sys.stdout.isatty():
        print(printable(context))
    elif context:  # a program reads it, so write exact UTF-8 whatever the console's encoding
        sys.stdout.buffer.write(f"{context}\n".encode(errors="replace"))


def _print_summary(decision: Decision) -> None:
    if decision.selected:
        rows = [
            (skill.id, skill.level, f"{skill.confidence:.2f}", f"{skill.tokens:,}", "; ".join(skill.reasons))
            for skill in decision.selected
        ]
        print_table([("SKILL", "LEVEL", "CONFIDENCE", "TOKENS", "WHY"), *rows])
        print(f"\n{counted(len(rows), 'skill')}, {counted(decision.tokens, 'token')}.")
    else:
        print("No skill selected.")
        likely = [skill for skill in decision.ranking[:NEAREST_SHOWN] if round(skill.confidence, 2)]
        if likely and not decision.dropped:
            print(one_line("Nearest: " + ", ".join(f"{skill.id} {skill.confidence:.2f}" for skill in likely)))
    for skill in decision.dropped:
        print(one_line(f"Dropped {skill.id}: {skill.reason}"))
