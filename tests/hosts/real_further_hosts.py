"""End to end with Copilot CLI, OpenCode and Qwen Code. It runs only by name: see docs/hosts.md."""

import json
import re
import sys

import pytest

from skill_router.hosts.known import HOSTS

from .mock_model import MockModel
from .real_hosts import Agent, described, seen_by_hook, strings
from .samples import DOCKER, SQL, pointed_to, skill

TURN = {"copilot": "-p", "opencode": "run", "qwen": "-p"}
SETTINGS = {
    "copilot": ".copilot/settings.json",
    "opencode": ".config/opencode/opencode.json",
    "qwen": ".qwen/settings.json",
}
SKILLS = {
    "sql-performance/SKILL.md": skill("Speed up slow SQL queries with indexes.", name="sql-performance"),
    "dockerfiles/SKILL.md": skill("Write Dockerfiles for small images.", name="dockerfiles"),
}


class FurtherAgent(Agent):
    def say(self, prompt, *options):
        """All the text of the turn's own request, and not of one for a title or a memory."""
        self.model.requests.clear()
        self.run(self.name, TURN[self.name], prompt, *options)
        return "\n".join(strings(max(self.model.requests, key=lambda each: len(each.get("tools", [])))))

    def set(self, values):
        file = self.home / SETTINGS[self.name]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps((json.loads(file.read_text()) if file.exists() else {}) | values))


@pytest.fixture
def agent(request, home, project, tmp_path_factory):
    with MockModel() as model:
        agent, url = FurtherAgent(request.param, model, home, project), f"{model.url}/v1"
        agent.clean += [
            f"XDG_CACHE_HOME={tmp_path_factory.getbasetemp() / 'unpacked'}",
            "SKILL_ROUTER_RESIDENT=off",
        ]
        if agent.name == "copilot":
            agent.clean += [f"COPILOT_PROVIDER_BASE_URL={url}", "COPILOT_MODEL=mock"]
            agent.clean += ["COPILOT_OFFLINE=true", "COPILOT_ALLOW_ALL=true"]
        elif agent.name == "qwen":
            agent.clean += [f"OPENAI_BASE_URL={url}", "OPENAI_MODEL=mock", "OPENAI_API_KEY=dummy"]
            agent.set({"security": {"auth": {"selectedType": "openai"}}})
        else:
            agent.clean += ["OPENCODE_DISABLE_MODELS_FETCH=1", "npm_config_offline=true"]
            models = {"m": {"limit": {"context": 200_000, "output": 1000}}}
            provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": url}, "models": models}
            agent.set({"provider": {"mock": provider}, "model": "mock/m", "autoupdate": False})
        yield agent
        model.shutdown()


@pytest.mark.parametrize("agent", TURN, indirect=True)
def test_a_conversation(agent, command, write, home):
    folder = write(SKILLS, home / ".agents" / "skills")
    assert command("install", agent.name, "--deadline", "90")[0] == 0
    assert "skill-router matched" not in agent.say("thanks")
    request = agent.say(SQL, "--continue")
    assert SQL in request and pointed_to(request) == ["sql-performance"]
    assert str(folder / "sql-performance" / "SKILL.md") in request.replace("&#39;", "'")
    assert pointed_to(agent.say(SQL, "--continue")) == ["sql-performance"]  # only the one in its history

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
