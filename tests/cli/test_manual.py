"""What docs/cli.md says of the commands is what they do."""

import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from skill_router.cli.main import COMMANDS

PAGE = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")


def options_of(command):
    parser = ArgumentParser(add_help=False)
    if command != "hook":  # it has no parser
        import_module(f"skill_router.cli.{command}").add_arguments(parser)
    return set(re.findall(r"--[\w-]+", parser.format_usage()))


def section(title):
    return PAGE.partition(f"## {title}\n")[2].partition("\n## ")[0]


def test_the_table_of_shared_options():
    lines = [line for line in section("Which command takes which").splitlines() if line.startswith("|")]
    (_, *shared), _, *rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]
    stated = {
        command: {option for option, cell in zip(shared, cells, strict=True) if cell}
        for commands, *cells in rows
        for command in re.findall(r"\w+", commands)
    }
    assert stated == {command: options_of(command) & set(shared) for command in COMMANDS}


def test_every_option_of_route_is_named_and_no_other():
    text = "".join(map(section, ["Which skills", "Which command takes which", "route"]))
    assert set(re.findall(r"--\w[\w-]*", text)) == options_of("route")
