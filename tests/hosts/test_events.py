"""Which part of a host's event is the user's own text."""

import json

import pytest

from skill_router.hosts.known import HOSTS
from skill_router.text.user_text import user_text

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


@pytest.mark.xfail(reason="the session does not yet remember the turn")
def test_a_stop_hooks_text_in_qwen_is_not_the_users(ask, write, home):
    write({"deploy/SKILL.md": skill("Deploy.")}, home / ".qwen/skills")
    assert ask("qwen", "thanks", submitted_prompt="thanks", prompt_id="one#0") == ""
    assert ask("qwen", "use @deploy now", prompt_id="one#0") == ""
    assert pointed_to(ask("qwen", "use @deploy now", prompt_id="one#1")) == ["deploy"]  # from the history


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
