"""The manual names every command and option, shows none that does not exist, and its example files load."""

import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

from skill_router import Router
from skill_router.cli.main import COMMANDS
from skill_router.configuration.config import read_config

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


def test_the_example_files_load_without_a_diagnostic(write, tmp_path, home):
    def example(page, language):
        return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]

    files = {
        "sql-tuning/SKILL.md": example("skills.md", "markdown"),
        "tides.toml": example("formats.md", "toml"),
    }
    router = Router.from_paths([write(files)])
    assert not router.diagnostics
    assert {skill.id: skill.keywords for skill in router.skills} == {
        "sql-tuning": ("explain analyze", "seq scan"),
        "tides": ("tide", "high water"),
    }

    (home / "team-skills").mkdir()
    write({"skill-router.toml": example("configuration.md", "toml")}, tmp_path)
    config = read_config(tmp_path / "skill-router.toml")
    assert (config.budget, config.diagnostics) == (4000, ())
