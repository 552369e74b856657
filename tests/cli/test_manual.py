"""The manual names every command and option, and none that does not exist."""

import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

from skill_router.cli.main import COMMANDS

ROOT = Path(__file__).parents[2]
MEASUREMENTS = ("accuracy.md", "speed.md")  # these show the options of the scripts in eval/
PAGES = [ROOT / "README.md", *(page for page in ROOT.glob("docs/*.md") if page.name not in MEASUREMENTS)]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
OPTION = re.compile(r"(?<![\w-])--\w[\w-]*")


def options_of(command):
    parser = ArgumentParser(add_help=False)
    if command != "hook":  # it has no parser
        import_module(f"skill_router.cli.{command}").add_arguments(parser)
    return set(OPTION.findall(parser.format_usage()))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_named_with_its_options(command):
    assert re.search(rf'skill-router {command}\b|`{command}[` ]|\["{command}"', MANUAL)
    assert options_of(command) <= set(OPTION.findall(MANUAL))


def test_the_command_lines_shown_have_real_commands_and_options():
    lines = re.findall(r"(?:^|`|\$ |run: )skill-router (\w+)([^`#\n]*)", MANUAL.partition("\n## ")[2], re.M)
    assert lines
    for command, arguments in lines:
        assert command in COMMANDS
        assert set(OPTION.findall(re.sub('".*"', "", arguments))) <= options_of(command), command
