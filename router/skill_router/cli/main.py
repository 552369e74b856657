"""`skill-router COMMAND`. Each command is a module here with `add_arguments` and `run`, imported when used."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from skill_router.errors import RouterError

COMMANDS = {
    "route": "pick the skills for a message",
    "list": "list the skills",
    "show": "show one skill",
    "index": "fetch the model and build the index",
    "check": "find what is wrong with a skill library",
    "eval": "measure routing accuracy on labelled cases",
    "tune": "fit the thresholds to your own labelled cases",
    "install": "register the hook with Claude Code, Codex or Gemini CLI",
    "uninstall": "undo install",
    "doctor": "say what is installed and what is wrong",
    "hook": "answer a host's prompt hook",
    "mcp": "serve the skills over MCP, on stdio",
    "serve": "serve routing over HTTP, with a playground",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="skill-router", description="Pick the right agent skills for each message."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:
            module = import_module(f"skill_router.cli.{name}")
            if name == "hook":  # a usage error's exit status would make the host reject the prompt
                return int(module.run(words[1:]))
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except RouterError as error:
        print(f"skill-router: {error}", file=sys.stderr)
        return 2
