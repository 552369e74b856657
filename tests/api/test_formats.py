"""Each format from its files to what the model is sent."""

import json

import pytest

from skill_router import Router
from skill_router.library import scan

FORECAST = """
id = "forecast"
name = "Weather Forecast"
version = "2.0.0"
description = "Fetch the weather forecast for a town"
active = true
system_prompt_addition = "Give temperatures in Celsius."

[[triggers]]
type = "keyword"
values = ["isobar", "cold front"]

[[triggers]]
type = "intent"
value = "will_it_rain_tomorrow"

[[tools]]
name = "get_forecast"
description = "The forecast for one town"
[tools.parameters]
type = "object"
properties = { town = { type = "string" } }
required = ["town"]
"""


def selected(router, message="", **options):
    return [skill.id for skill in router.route(message, **options).selected]


def test_with_a_manifest_a_warm_start_reads_only_the_mentioned_skill(write, monkeypatch):
    names = ["maps", "tides", "knots"]
    manifest = json.dumps([{"id": name, "path": f"skills/{name}"} for name in names])
    root = write(
        {"data/skills_index.json": manifest} | {f"skills/{n}/SKILL.md": f"All on {n}." for n in names}
    )
    trajectory = [{"role": "user", "content": "Follow @tides."}]
    expected = Router.from_paths(root / "skills").build_messages([], trajectory)
    Router.from_paths(root / "data/skills_index.json")

    read, read_text = [], scan.read_text
    monkeypatch.setattr(scan, "read_text", lambda path, *rest: read.append(path) or read_text(path, *rest))
    messages = Router.from_paths(root / "data/skills_index.json").build_messages([], trajectory)
    assert messages == expected and "All on tides." in messages[0]["content"]
    assert read == [str(root / "skills/tides/SKILL.md")]


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ({}, []),
        ({"files": ["src/web/cart.rs"]}, ["rust"]),
        ({"files": "src/web/cart.rs", "entity": "CartHandler"}, ["handlers", "rust"]),
        ({"files": ["cart.py"], "entity": "CartHandler"}, []),
        ({"entity": "CartHandler"}, []),
        ({"module": "billing/tax"}, ["billing"]),
        ({"module": "billings/tax"}, []),
    ],
)
def test_a_template_needs_all_its_patterns_and_auto_load_needs_none(write, situation, expected):
    templates = {
        "house.md": "---\nauto_load: true\n---\nKeep commits small.",
        "rust.md": "---\nfile_pattern: **/*.rs\n---\nPrefer iterators in Rust.",
        "handlers.md": "---\nfile_pattern: **/*.rs\nentity_pattern: .*Handler\n---\nNever unwrap.",
        "billing.md": "---\nmodule_pattern: billing/*\n---\nCount in cents.",
    }
    router = Router.from_paths(write(templates))
    assert selected(router, "should I prefer iterators in Rust?", **situation) == ["house", *expected]


def test_a_projects_template_cannot_replace_the_users(home, write):
    write({"style.md": "---\nauto_load: true\n---\nThe user's."}, home / ".synapses/prompts")
    project = write({".synapses/prompts/style.md": "---\nauto_load: true\n---\nThe project's."})
    context = Router.discover(cwd=project).route("hi").context
    assert "The user's." in context and "project's" not in context


def test_a_projects_skills_are_listed_and_then_loaded_by_name(home, write):
    skill = "---\nname: release-notes\ndescription: Write notes: short ones\n---\nLead with the fix.\n"
    router = Router.discover(cwd=write({".skills/notes/SKILL.md": skill}))
    assert "- notes: Write notes: short ones\n" in router.catalog()
    assert (
        router.conversation()
        .call("load_skill", {"id": "release-notes"})
        .endswith("\nLead with the fix.\n</skill>")
    )


@pytest.mark.parametrize("message", ["is a cold front coming?", "will it rain tomorrow?"])
def test_a_definition_brings_its_prompt_and_tools_while_it_is_active(write, message):
    router = Router.from_paths(write({"forecast.toml": FORECAST}), builtin=True)
    chat = router.conversation()
    assert "Give temperatures in Celsius." in chat.route(message).context
    assert chat.tool_definitions("anthropic")[-1] == {
        "name": "get_forecast",
        "description": "The forecast for one town",
        "input_schema": {"type": "object", "properties": {"town": {"type": "string"}}, "required": ["town"]},
    }
    router.deactivate("forecast")
    assert "forecast" not in selected(router, message)


def test_regex_and_always_triggers_select_and_an_inactive_definition_waits(write):
    definitions = {
        "tickets.yaml": "id: tickets\ndescription: Look up an incident in the issue tracker\n"
        "triggers: [{type: regex, value: 'OPS-[0-9]+'}]",
        "tone.yaml": "id: tone\ndescription: Be kind\nactive: false\ntriggers: [{type: always}]",
    }
    router = Router.from_paths(write(definitions))
    assert (selected(router, "see OPS-12"), selected(router, "thanks")) == (["tickets"], [])
    router.activate("tone")
    assert selected(router, "see OPS-12") == ["tone", "tickets"]
