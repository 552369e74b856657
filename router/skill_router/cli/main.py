"""`skill-router COMMAND`. A command is a module here with `add_arguments` and `run`, imported when used."""

import sys
from collections.abc import Sequence

COMMANDS = {
    "route": "pick the skills for a message",
    "list": "list the skills",
    "show": "show one skill",
    "index": "fetch the model and build the index",
    "check": "find what is wrong with a skill library",
    "eval": "measure routing accuracy on labelled cases",
    "tune": "fit the thresholds to your own labelled cases",
    "teach": "say which skills a message should get",
    "lessons": "list or remove what was taught",
    "replay": "show what the hook would have sent in a host's past sessions",
    "stats": "show what the hook has sent, and how much of it the agent loaded",
    "quiet": "send a skill only when you mention it",
    "log": "show, export or clear the hook's decisions",
    "install": "register the hook with Claude Code, Codex or another coding agent",
    "uninstall": "undo install",
    "doctor": "say what is installed and what is wrong",
    "hook": "answer a host's prompt hook",
    "mcp": "serve the skills over MCP, on stdio",
    "serve": "serve routing over HTTP, with a playground",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["hook"]:  # it has no time for a parser, whose status 2 would also reject the prompt
        from skill_router.cli.hook import run

        run(words[1:])
    from skill_router.cli.dispatch import dispatch

    return dispatch(words, COMMANDS)
