"""Parsing the words, running a command, and turning whatever stops it into one line and a status."""

import argparse
import io
import os
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import NoReturn

from skill_router.cli.terminal import say
from skill_router.values.errors import RouterError

FAILED, INTERRUPTED, PIPE_CLOSED = 2, 130, 141  # the last two as a shell reports SIGINT and SIGPIPE


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{message}: see {self.prog} --help")
        sys.exit(FAILED)


def dispatch(words: list[str], summaries: Mapping[str, str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe would get a legacy code page
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    try:
        status = _run(words, summaries)
        sys.stdout.flush()  # while a failure can still be reported
        return status
    except RouterError as error:
        say(error)
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            print(file=sys.stderr)  # past the ^C, or a progress bar
        say("interrupted")
        return INTERRUPTED
    except BrokenPipeError:  # as in `list | head`: the reader has all it wants
        _flush_or_drop_output()
        return PIPE_CLOSED
    except OSError as error:
        _flush_or_drop_output()
        say(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        say(f"unexpected {type(error).__name__}: {error} (PYTHONDEVMODE=1 shows where)")
    return FAILED


def _run(words: list[str], summaries: Mapping[str, str]) -> int:
    parser = _Parser(prog="skill-router", description="Pick the right agent skills for each message.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in summaries.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:
            module = import_module(f"skill_router.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    if "run" in arguments:
        return int(arguments.run(arguments))
    if arguments.version:
        from importlib.metadata import version

        print(f"skill-router {version('semantic-skill-router')}")
    else:
        parser.print_help()
    return 0


def _flush_or_drop_output() -> None:
    """Drop output that cannot be written, or Python would fail on it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
