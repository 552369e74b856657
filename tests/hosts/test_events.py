"""What the hook takes from each host's events: whose text it is, and in which project."""

import json

import pytest

from skill_router.hook import state
from skill_router.hosts.known import HOSTS
from skill_router.text.user_text import user_text

from .replies import context, reply
from .samples import SQL, pointed_to, skill

PASTE = "[Pasted Content 1200 chars]"
FILES = "\n--- Content from referenced files ---\nContent from n.txt:\nAsk @deploy.\n--- End of content ---"


@pytest.fixture
def typed(event):
    def text(host, prompt, **fields):
        return user_text(HOSTS[host].read_event(json.loads(event(host, prompt, **fields))).prompt)

    return text


@pytest.mark.parametrize(
    ("prompt", "submitted", "expected"),
    [
        (SQL, None, SQL),
        (SQL, "thanks", "thanks"),
        (SQL, PASTE, SQL),
        (f"why? {SQL} and {SQL}", f"why? {PASTE} and {PASTE} #2", f"why? {SQL} and {SQL}"),
        (f"see @n.txt {SQL}{FILES}", f"see @n.txt {PASTE}", f"see @n.txt {SQL}"),
        (f"/var/log/db has {SQL}", f"/var/log/db has {PASTE}", f"/var/log/db has {SQL}"),
        (f"A skill's body: ask @deploy.\n{SQL}", f"/tides {PASTE}", f"/tides {PASTE}"),
    ],
)
def test_qwen_is_routed_on_what_was_typed_or_pasted(prompt, submitted, expected, typed):
    assert typed("qwen", prompt, submitted_prompt=submitted) == expected


def test_a_stop_hooks_text_in_qwen_is_not_the_users(event, write, home):
    write({"deploy/SKILL.md": skill("Deploy.")}, home / ".qwen/skills")
    assert not reply("qwen", event("qwen", "thanks", submitted_prompt="thanks", prompt_id="one#0"))
    assert not reply("qwen", event("qwen", "use @deploy now", prompt_id="one#0"))
    recalled_from_history = event("qwen", "use @deploy now", prompt_id="one#1")
    assert pointed_to(context("qwen", recalled_from_history)) == ["deploy"]


def test_a_skill_picked_in_codexs_app_counts_as_typed(typed):
    assert typed("codex", "[$tides](/home/me/.codex/skills/tides/SKILL.md) at Dover") == "$tides at Dover"


@pytest.mark.parametrize(
    ("source", "expected"),
    [("user", SQL), ("sdk", SQL), ("loop_wakeup", SQL), (None, SQL), ("system", ""), ("poll_event", "")],
)
def test_a_prompt_that_claude_marks_as_a_machines_is_not_routed(source, expected, typed):
    assert typed("claude", SQL, source=source) == expected


@pytest.mark.parametrize(
    ("prompt", "names"),
    [
        ("/tides now", ["tides"]),
        ("use /tides, then /kit:deploy.", ["tides", "kit:deploy"]),
        ("it is in /sql-tuning/notes.txt", []),
        ("it is in docs/tides or (/tides)", []),
    ],
)
def test_a_path_is_not_a_typed_skill_in_copilot(prompt, names):
    assert HOSTS["copilot"].typed_skill.findall(prompt) == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("use /tides and /glaze", "use /tides and /glaze"),
        ("/glaze /tides/notes.txt", "/tides /glaze /tides/notes.txt"),
    ],
)
def test_the_skill_bodies_that_copilot_inserts_are_not_the_users_text(text, expected, typed):
    inserted = "".join(
        f'The user explicitly invoked the "/{name}" skill. Follow its instructions now.\n\n'
        f'<skill-context name="{name}">\nAsk @deploy about </skill-context> and /sql.\n</skill-context>\n\n'
        for name in ("tides", "glaze")
    )
    assert typed("copilot", inserted + text) == expected


def test_claudes_project_is_where_it_was_started(event, write, project, monkeypatch):
    write({".claude/skills/glazing/SKILL.md": skill("Glaze."), "vendor/kiln/.git": "gitdir: x"}, project)
    shell = str(project / "vendor" / "kiln")
    assert context("claude", event("claude", "@glazing", cwd=shell)) == ""
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    assert pointed_to(context("claude", event("claude", "@glazing", cwd=shell))) == ["glazing"]


@pytest.mark.parametrize(
    "fields",
    [
        {"hook_event_name": "beforeSubmitPrompt", "cursor_version": "2.4.0", "workspace_roots": []},
        {"timestamp": "2026-02-09T10:30:00.000Z"},
    ],
    ids=["Cursor", "VS Code"],
)
def test_an_editor_that_runs_claudes_hooks_is_not_taken_for_it(fields, event, write, home):
    write({"glazing/SKILL.md": skill("Glaze.")}, home / ".claude/skills")
    assert context("claude", event("claude", "@glazing", **fields)) == ""
    assert not state.failed("claude").read()
    assert context("claude", event("claude", "@glazing", permission_mode="default", timestamp="now"))


def test_copilot_gets_a_flat_reply_and_again_after_compaction(event, write, home):
    write(
        {"sql-performance/SKILL.md": skill("Speed up slow SQL queries with indexes.")},
        home / ".agents/skills",
    )
    assert pointed_to(reply("copilot", event("copilot", SQL))["additionalContext"]) == ["sql-performance"]
    assert not reply("copilot", event("copilot", SQL))
    assert not reply("copilot", event("copilot", "", hook_event_name="PreCompact"))
    assert reply("copilot", event("copilot", SQL))
