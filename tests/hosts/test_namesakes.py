"""What the hook says when two skills have one name in a host."""

import pytest

from .replies import context
from .samples import pointed_to, skill

BY_PATH = "only this file gives it"


@pytest.fixture
def told(event):
    return lambda host, prompt: context(host, event(host, prompt, session_id=""))


@pytest.mark.parametrize(
    ("host", "mine", "theirs", "by_path"),
    [
        ("gemini", "skills/deploy/SKILL.md", "skills/deploy/SKILL.md", True),
        ("gemini", "skills/deploy/SKILL.md", "skills/helper/SKILL.md", True),
        ("gemini", "skills/deploy/SKILL.md", "skills/category/deploy/SKILL.md", False),
        ("claude", "commands/deploy.md", "skills/deploy/SKILL.md", True),
        ("claude", "skills/category/deploy/SKILL.md", "commands/deploy.md", True),
        ("claude", "skills/deploy/SKILL.md", "skills/deploy/SKILL.md", False),
        ("claude", "commands/deploy.md", "commands/deploy.md", False),
    ],
)
def test_the_users_skill_is_given_by_path_where_its_name_would_load_the_projects(
    host, mine, theirs, by_path, told, write, home, project
):
    folder = write({mine: skill("Mine.", name="deploy")}, home / f".{host}")
    write({theirs: skill("Theirs.", name="deploy")}, project / f".{host}")
    [line] = [line for line in told(host, "@deploy").splitlines() if "named by the user" in line]
    assert str(folder / mine) in line
    assert (BY_PATH in line) == by_path


def test_a_name_that_codex_finds_ambiguous_loads_nothing_so_both_are_offered(told, write, home, project):
    write({"a/SKILL.md": skill("Mine.", name="a", keywords="celadon")}, home / ".agents/skills")
    assert told("codex", "$a celadon") == ""
    write({"a/SKILL.md": skill("Theirs.", name="a", keywords="celadon")}, project / ".agents/skills")
    assert pointed_to(told("codex", "$a celadon")) == ["a", "a"]


def test_a_projects_skill_that_lost_its_id_keeps_its_name_in_the_host(told, write, home, project):
    write({"deploy/SKILL.md": skill("Mine.", aliases="ship")}, home / ".claude/skills")
    write({"ship/SKILL.md": skill("Theirs.")}, project / ".claude/skills")
    assert pointed_to(told("claude", "@project:ship")) == ["ship"]
