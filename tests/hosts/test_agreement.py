"""What the hook says where a host has its own idea of a name, a project or a hook."""

import json

import pytest

from skill_router.hook import state
from skill_router.hook.answer import answer
from skill_router.hook.skills import locations_for, prepare
from skill_router.hosts.known import HOSTS

from .samples import pointed_to, skill

BY_PATH = "only this file gives it"


@pytest.fixture
def told(event):
    def context(host, prompt, **fields):
        values = json.loads(event(host, prompt, **fields))
        reply = answer(HOSTS[host], values, lambda host, cwd: prepare(locations_for(host, cwd))).reply
        return reply and json.loads(reply)["hookSpecificOutput"]["additionalContext"]

    return context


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


def test_claudes_project_is_where_it_was_started(told, write, project, monkeypatch):
    write({".claude/skills/glazing/SKILL.md": skill("Glaze."), "vendor/kiln/.git": "gitdir: x"}, project)
    shell = str(project / "vendor" / "kiln")
    assert told("claude", "@glazing", cwd=shell) == ""
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    assert pointed_to(told("claude", "@glazing", cwd=shell)) == ["glazing"]


@pytest.mark.parametrize(
    "fields",
    [
        {"hook_event_name": "beforeSubmitPrompt", "cursor_version": "2.4.0", "workspace_roots": []},
        {"timestamp": "2026-02-09T10:30:00.000Z"},
    ],
    ids=["Cursor", "VS Code"],
)
def test_an_editor_that_runs_claudes_hooks_is_not_taken_for_it(fields, told, write, home):
    write({"glazing/SKILL.md": skill("Glaze.")}, home / ".claude/skills")
    assert told("claude", "@glazing", **fields) == ""
    assert not state.failed("claude").read()
    assert told("claude", "@glazing", permission_mode="default", timestamp="now")
