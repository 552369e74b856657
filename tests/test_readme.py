import re
import shlex
from pathlib import Path

import pytest

from skill_router.cli.main import main

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "models" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture
def empty_machine(home, monkeypatch):
    monkeypatch.chdir(home)


def without_figures(text):
    """Confidences move a little with the processor, and token counts with the path of the checkout."""
    return re.sub(r"[\d.,]*\d", "N", text).split()


def test_the_output_shown_is_what_the_commands_print(empty_machine, capsys):
    console = re.search(r"```console\n(.*?)```", README, re.S)[1]
    runs = re.findall(r"^\$ skill-router (.*)\n((?:(?!\$).*\n)*)", console, re.M)
    assert runs
    for command, shown in runs:
        assert main(shlex.split(command)) == 0
        assert without_figures(capsys.readouterr().out) == without_figures(shown)


def test_the_python_example_runs(empty_machine, capsys):
    exec(re.search(r"```python\n(.*?)```", README, re.S)[1])
    assert capsys.readouterr().out.startswith("sql-performance full")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
