"""End to end with Copilot CLI, OpenCode and Qwen Code. It runs only by name: see CONTRIBUTING.md."""
# ruff: noqa: F811

import re
import sys

import pytest

from skill_router.hosts.known import HOSTS

from .real_hosts import agent, described, seen_by_hook  # noqa: F401
from .samples import DOCKER, SQL, pointed_to, skill

TURN = ["copilot", "opencode", "qwen"]
SKILLS = {
    "sql-performance/SKILL.md": skill("Speed up slow SQL queries with indexes.", name="sql-performance"),
    "dockerfiles/SKILL.md": skill("Write Dockerfiles for small images.", name="dockerfiles"),
}


@pytest.mark.parametrize("agent", TURN, indirect=True)
def test_a_conversation(agent, command, write, home):
    folder = write(SKILLS, home / ".agents" / "skills")
    assert command("install", agent.name, "--deadline", "90")[0] == 0
    assert "skill-router matched" not in agent.say("thanks")
    request = agent.say(SQL, "--continue")
    assert SQL in request and pointed_to(request) == ["sql-performance"]
    assert str(folder / "sql-performance" / "SKILL.md") in request.replace("&#39;", "'")
    # Only Qwen Code's transcript shows the hook that the first pointer was ignored.
    assert pointed_to(agent.say(SQL, "--continue")) == ["sql-performance"] * (1 + (agent.name == "qwen"))

    typed = [DOCKER, "--command", "dockerfiles"] if agent.name == "opencode" else [f"/dockerfiles {DOCKER}"]
    assert "dockerfiles" not in pointed_to(agent.say(*typed, "--continue"))
    if compact := {"copilot": "/compact", "qwen": "/compress"}.get(agent.name):
        agent.say(compact, "--continue")
        assert pointed_to(agent.say(SQL, "--continue").rpartition(SQL)[2]) == ["sql-performance"]

    status, report = command("doctor", agent.name)
    assert status == 0, report
    command("uninstall", agent.name)
    assert not pointed_to(agent.say(SQL))


@pytest.mark.parametrize("agent", ["opencode"], indirect=True)
def test_opencode_is_told_again_after_it_compacts(agent, command, write, home):
    write(SKILLS, home / ".agents" / "skills")
    assert command("install", agent.name, "--deadline", "90")[0] == 0
    agent.model.prompt_tokens = [10**7]  # a full context
    agent.say(SQL, "--title", "set")
    assert pointed_to(agent.say(SQL, "--continue").rpartition(SQL)[2]) == ["sql-performance"]


@pytest.mark.parametrize("agent", TURN, indirect=True)
def test_a_project_install_and_then_a_python_that_is_gone(agent, command, write, project):
    write(SKILLS, project / ".agents" / "skills")
    assert command("install", agent.name, "--project", "--deadline", "90")[0] == 0
    assert pointed_to(agent.say(SQL)) == ["sql-performance"]
    file = HOSTS[agent.name].registration(project).file.path
    file.write_text(file.read_text().replace(sys.executable, f"{sys.executable}-gone"))
    request = agent.say(SQL)
    assert SQL in request and not pointed_to(request)
    assert "is gone" in command("doctor", agent.name)[1]


@pytest.mark.parametrize("agent", TURN, indirect=True)
def test_it_lists_what_the_hook_sees(agent, write, home, project, tmp_path):
    places = (".agents", ".claude", ".copilot", ".github", ".opencode", ".config/opencode", ".qwen")
    for scope, folder in (("my", home), ("our", project)):
        write(described(*(f"{place}/skills/{scope}-{n}/SKILL.md" for n, place in enumerate(places))), folder)
    write(described(".agents/skills/off/SKILL.md", "more/extra/SKILL.md"), home)
    more, manifest = [str(home / "more")], '{"name": "kit", "version": "1.0.0"}'
    kit = write(described("skills/tool/SKILL.md") | {"plugin.json": manifest}, tmp_path / "kit")
    if agent.name == "copilot":
        agent.set({"disabledSkills": ["off"], "skillDirectories": more})
        agent.run("copilot", "plugin", "install", kit)
    elif agent.name == "qwen":
        agent.set({"skills": {"disabled": ["off"], "directories": more}})
        (kit / "plugin.json").rename(kit / "qwen-extension.json")
        agent.run("qwen", "extensions", "install", kit, "--consent")
    else:
        agent.set({"permission": {"skill": {"*": "allow", "of*": "deny"}}, "skills": {"paths": more}})
    listed = set(re.findall(r"at:\S+SKILL\.md", agent.say("thanks")))
    assert len(listed) >= 5
    assert {description for _, description in seen_by_hook(agent.name, project)} == listed


@pytest.mark.parametrize("agent", ["qwen"], indirect=True)
def test_a_long_paste_into_qwen_is_routed(agent, command, write, home):
    write(SKILLS, home / ".agents" / "skills")
    assert command("install", "qwen", "--deadline", "90")[0] == 0
    paste = f"{SQL}\nSELECT\n" + "".join(f"  column_{number},\n" for number in range(12)) + "  id FROM orders"
    agent.in_terminal("qwen", ("Type your message", paste), ("Pasted Content", ""), until="Done.")
    assert pointed_to(agent.last_request()) == ["sql-performance"]


@pytest.mark.parametrize("agent", ["copilot"], indirect=True)
def test_the_body_of_a_skill_typed_in_copilot_is_not_routed(agent, command, write, home):
    write(
        SKILLS | {"ship/SKILL.md": skill("Ship.", name="ship") + " Ask @dockerfiles."},
        home / ".agents/skills",
    )
    assert command("install", "copilot", "--deadline", "90")[0] == 0
    agent.in_terminal(
        "copilot", ("commands", (f"use /ship on this. {SQL}",)), ("use /ship", ""), until="Done."
    )
    request = agent.last_request()
    assert "Ask @dockerfiles." in request
    assert pointed_to(request) == ["sql-performance"]


@pytest.mark.parametrize("agent", ["opencode"], indirect=True)
def test_a_skill_that_one_of_opencodes_agents_denies_is_offered_to_the_others(agent, command, write, home):
    write(SKILLS, home / ".agents" / "skills")
    agent.set({"agent": {"plan": {"permission": {"skill": {"sql-*": "deny"}}}}})
    assert command("install", "opencode", "--deadline", "90")[0] == 0
    assert "sql-performance" not in agent.say(SQL, "--agent", "plan")
    assert pointed_to(agent.say(SQL)) == ["sql-performance"]
