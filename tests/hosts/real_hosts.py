"""End to end with the real hosts and a mock model. It runs only by name: see CONTRIBUTING.md."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from skill_router.hook.skills import locations_for
from skill_router.hosts.known import HOSTS
from skill_router.library.library import Library

from .mock_model import MockModel
from .samples import DOCKER, SQL, pointed_to, skill

RECORDED = Path(__file__).with_name("recorded")
CODEX_CONFIG = """\
model_provider = "mock"
check_for_update_on_startup = false

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
"""
FIRST_TURN = {
    "claude": ["-p"],
    "codex": ["exec"],
    "gemini": ["-m", "gemini-2.5-pro", "-p"],
    "copilot": ["-p"],
    "opencode": ["run"],
    "qwen": ["-p"],
}
NEXT_TURN = {
    "claude": ["-p", "--continue"],
    "codex": ["exec", "resume", "--last"],
    "gemini": ["-m", "gemini-2.5-pro", "--resume", "latest", "-p"],
}
SETTINGS = {
    "copilot": ".copilot/settings.json",
    "opencode": ".config/opencode/opencode.json",
    "qwen": ".qwen/settings.json",
}


class Agent:
    """A real host that can reach nothing but the mock, and inherits nothing from the tests' environment."""

    def __init__(self, name, model, home, project):
        if [name for _, name in socket.if_nameindex()] != ["lo"]:
            pytest.fail(
                "hosts run only in a network namespace with nothing but loopback: see CONTRIBUTING.md"
            )
        self.name, self.model, self.home, self.project = name, model, home, project
        program = shutil.which(name) or pytest.fail(f"{name} is not on PATH")
        variables = {
            "HOME": home,
            "PATH": f"{Path(program).parent}:/usr/bin:/bin",
            "TERM": "xterm-256color",
            "HF_HOME": os.environ["HF_HOME"],
            "SKILL_ROUTER_CACHE": os.environ["SKILL_ROUTER_CACHE"],
            "ANTHROPIC_BASE_URL": model.url,
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": 1,
            "DISABLE_AUTOUPDATER": 1,
            "MOCK_KEY": "dummy",
            "GOOGLE_GEMINI_BASE_URL": model.url,
            "GEMINI_API_KEY": "dummy",
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }
        self.clean = ["env", "-i", *(f"{key}={value}" for key, value in variables.items())]
        self.inputs = home / "inputs.jsonl"

    def run(self, *words):
        line = [*self.clean, *words]
        result = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def say(self, prompt, *options, resume=False):
        """All the text of the request that the model got. Exit statuses do not show a blocked prompt."""
        self.model.requests.clear()
        self.run(self.name, *(NEXT_TURN if resume else FIRST_TURN)[self.name], prompt, *options)
        return self.last_request()

    def last_request(self):
        """That of the turn itself, and not one for a title or a memory, which has fewer tools."""
        return "\n".join(
            strings(max(reversed(self.model.requests), key=lambda each: len(each.get("tools", []))))
        )

    def set(self, values):
        file = self.home / SETTINGS[self.name]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps((json.loads(file.read_text()) if file.exists() else {}) | values))

    def compact(self):
        if self.name == "claude":
            self.say("/compact", resume=True)
        else:
            session = json.loads(self.inputs.read_text().splitlines()[-1])["session_id"]
            self.in_terminal(
                f"codex resume {session} --no-daemon",
                ("Ask Codex", "/compact"),
                ("/compact", ""),
                until="compacted",
            )

    def trust_hooks(self):
        if self.name == "codex":
            self.in_terminal(
                "codex --no-daemon", ("Trust this folder", ""), ("Hooks need review", "2"), until="Ask Codex"
            )

    def in_terminal(self, line, *answers, until):
        """Enter each answer once its question shows. Several lines are pasted; a tuple is raw keys."""
        tmux = ["tmux", "-S", self.home / "tmux"]
        self.run(*tmux, "new", "-d", "-x", "150", "-y", "50", line)
        try:
            for question, answer in (*answers, (until, None)):
                for _ in range(120):
                    time.sleep(0.5)
                    if question in (screen := self.run(*tmux, "capture-pane", "-p")):
                        break
                assert question in screen
                time.sleep(1)  # it drops keys that come with a new screen
                if answer and "\n" in answer:
                    self.run(*tmux, "set-buffer", answer, ";", "paste-buffer", "-p")
                elif isinstance(answer, tuple):
                    self.run(*tmux, "send-keys", *answer)
                elif answer is not None:
                    self.run(*tmux, "send-keys", answer, "Enter")
        finally:
            self.run(*tmux, "kill-server")


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


@pytest.fixture
def installed(installed):
    """With a deadline that a busy machine meets too."""
    return lambda host, *options: installed(host, "--deadline", "90", *options)


@pytest.fixture
def agent(request, home, project, write, tmp_path_factory):
    with MockModel() as model:
        agent, url = Agent(request.param, model, home, project), f"{model.url}/v1"
        if agent.name in NEXT_TURN:
            record_events(agent, write)
            write({".codex/config.toml": CODEX_CONFIG.format(url=model.url)}, home)
        else:
            unpacked = tmp_path_factory.getbasetemp() / "unpacked"
            agent.clean += [f"XDG_CACHE_HOME={unpacked}", "SKILL_ROUTER_RESIDENT=off"]
        if agent.name == "copilot":
            agent.clean += [f"COPILOT_PROVIDER_BASE_URL={url}", "COPILOT_MODEL=mock"]
            agent.clean += ["COPILOT_OFFLINE=true", "COPILOT_ALLOW_ALL=true"]
        elif agent.name == "qwen":
            agent.clean += [f"OPENAI_BASE_URL={url}", "OPENAI_MODEL=mock", "OPENAI_API_KEY=dummy"]
            agent.set({"security": {"auth": {"selectedType": "openai"}}})
        elif agent.name == "opencode":
            agent.clean += ["OPENCODE_DISABLE_MODELS_FETCH=1", "npm_config_offline=true"]
            models = {"m": {"limit": {"context": 200_000, "output": 1000}}}
            provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": url}, "models": models}
            agent.set({"provider": {"mock": provider}, "model": "mock/m", "autoupdate": False})
        yield agent
        model.shutdown()


def record_events(agent, write):
    host = HOSTS[agent.name]
    recorder = [{"hooks": [{"type": "command", "command": f"awk 1 >> {shlex.quote(str(agent.inputs))}"}]}]
    settings = {
        "hooks": dict.fromkeys([host.prompt_event, "SessionStart", *host.compaction_events], recorder)
    }
    if host.name == "gemini":
        settings["security"] = {"auth": {"selectedType": "gemini-api-key"}}
    file = host.hooks_file(None).path
    write({file.name: "// mine\n" * (host.name == "gemini") + json.dumps(settings)}, file.parent)


@pytest.mark.parametrize("agent", NEXT_TURN, indirect=True)
def test_a_conversation(agent, installed, command, tmp_path):
    folder = installed(agent.name)
    if agent.name == "codex":
        assert "does not trust the hook yet" in command("doctor", "codex")[1]
    agent.trust_hooks()

    request = agent.say("thanks")
    assert "thanks" in request
    assert "skill-router" not in request
    request = agent.say(SQL, resume=True)
    assert SQL in request
    assert pointed_to(request) == ["sql-performance"]
    assert str(folder / "sql-performance" / "SKILL.md") in request
    assert pointed_to(agent.say(SQL, resume=True)) == ["sql-performance"] * 2  # it did not load the first

    if sign := {"claude": "/", "codex": "$"}.get(agent.name):
        request = agent.say(f"{sign}dockerfiles {DOCKER}", resume=True)
        assert (folder / "dockerfiles" / "SKILL.md").read_text().splitlines()[-1] in request
        assert "dockerfiles" not in pointed_to(request)
        agent.compact()
        assert pointed_to(agent.say(SQL, resume=True).rpartition("Done.")[2]) == ["sql-performance"]

    status, report = command("doctor", agent.name)
    assert status == 0, report
    served = re.search(r"running as process .* with (\d+) requests", report)
    assert served and int(served[1]) >= 3, report  # one resident process outlived each run of the host
    if os.environ.get("RECORD_HOOK_INPUTS"):
        events = map(json.loads, agent.inputs.read_text().splitlines())
        anywhere = {"cwd": "PROJECT", "transcript_path": "TRANSCRIPT"}
        lines = "".join(f"{json.dumps(event | anywhere)}\n" for event in events)
        assert tmp_path.name not in lines
        (RECORDED / f"{agent.name}.jsonl").write_text(lines)

    command("uninstall", agent.name)
    assert not pointed_to(agent.say(SQL))


@pytest.mark.parametrize("agent", NEXT_TURN, indirect=True)
def test_a_project_install_and_then_a_python_that_is_gone(agent, installed, project):
    installed(agent.name, "--project")
    agent.trust_hooks()
    assert pointed_to(agent.say(SQL)) == ["sql-performance"]

    file = HOSTS[agent.name].hooks_file(project).path
    file.write_text(file.read_text().replace(" -P -m", "-gone -P -m"))
    assert SQL in agent.say(SQL)


@pytest.mark.parametrize("scope", [[], ["--project"]], ids=["user", "project"])
@pytest.mark.parametrize("agent", ["claude", "codex"], indirect=True)
def test_a_shrunk_listing(agent, scope, installed, command):
    installed(agent.name, "--shrink-listing", *scope)
    agent.trust_hooks()
    shrunk = agent.say("thanks")
    assert pointed_to(agent.say(SQL)) == ["sql-performance"]
    command("uninstall", agent.name, *scope)
    assert len(agent.say("thanks")) > len(shrunk) + 500


@pytest.mark.parametrize("agent", ["claude", "codex"], indirect=True)
def test_plugins_are_seen_as_the_host_sees_them(agent, project, write, tmp_path, command):
    plugins = [
        {"name": "kit", "source": "./kit"},
        {"name": "docs", "source": "./", "strict": False, "skills": ["./skills/listed"]},
    ]
    folders = ("kit/skills/usual", "kit/more/declared", "skills/listed", "skills/unlisted")
    files = {f"{name}/SKILL.md": skill("Count zebras.", name=Path(name).name) for name in folders}
    files[".claude-plugin/marketplace.json"] = json.dumps(
        {"name": "m", "owner": {"name": "m"}, "plugins": plugins}
    )
    files["kit/.claude-plugin/plugin.json"] = json.dumps({"name": "kit", "skills": ["./more"]})
    agent.run(agent.name, "plugin", "marketplace", "add", write(files, tmp_path / "market"))
    for plugin in ("kit@m", "docs@m"):
        agent.run(agent.name, "plugin", "install" if agent.name == "claude" else "add", plugin)

    request, report = agent.say("thanks"), command("doctor", agent.name)[1]
    names = ("kit:usual", "kit:declared", "docs:listed", "docs:unlisted")
    assert "docs:listed" in request
    assert [name for name in names if name in report] == [name for name in names if name in request]


def described(*files):
    """Each skill's description is its file, so that a listing shows which one the host took."""
    return {file: skill(f"at:{file}", name=Path(file).parent.name) for file in files}


def seen_by_hook(host, project):
    skills = Library(locations_for(HOSTS[host], project).read()[1]).skills.values()
    return sorted((HOSTS[host].name_of(each), each.description) for each in skills)


@pytest.mark.parametrize("agent", ["claude"], indirect=True)
def test_claude_lists_what_the_hook_sees(agent, home, project, write, tmp_path):
    mine = described("skills/a/SKILL.md", "skills/off/SKILL.md", "commands/a.md", "commands/git/sync.md")
    write(mine, home / ".claude")
    write(described(".claude/skills/a/SKILL.md", ".claude/commands/notes.md"), project)
    local = {"skillOverrides": {"off": "off", "kit:b": "off"}}
    write({"settings.local.json": json.dumps(local)}, project / ".claude")
    files = described("one/SKILL.md", "one/commands/c.md", "kit/skills/b/SKILL.md", "kit/SKILL.md")
    files |= described("kit/commands/replaced.md", "kit/extra/d.md", "listed/x/SKILL.md", "listed/e.md")
    files["one/.claude-plugin/plugin.json"] = '{"name": "renamed"}'
    files["kit/.claude-plugin/plugin.json"] = '{"name": "kit", "commands": ["./extra"]}'
    plugins = [{"name": name, "source": f"./{name}"} for name in ("one", "kit", "listed")]
    plugins[-1] |= {"strict": False, "skills": ["./x"], "commands": ["./e.md"]}
    listing = {"name": "m", "owner": {"name": "m"}, "plugins": plugins}
    files[".claude-plugin/marketplace.json"] = json.dumps(listing)
    agent.run("claude", "plugin", "marketplace", "add", write(files, tmp_path / "market"))
    for plugin in plugins:
        agent.run("claude", "plugin", "install", f"{plugin['name']}@m")

    listed = re.findall(r"^- (\S+)(?: \(\S+\))?: (at:\S+)", agent.say("thanks"), re.MULTILINE)
    assert len(listed) == 9
    assert seen_by_hook("claude", project) == sorted(listed)


@pytest.mark.parametrize("agent", ["codex"], indirect=True)
def test_codex_lists_what_the_hook_sees(agent, home, project, write):
    write(described(".codex/skills/a/SKILL.md", ".agents/skills/b/SKILL.md"), home)
    write(described(".agents/skills/a/SKILL.md", ".codex/skills/b/SKILL.md"), project)
    for version in ("1.10.0", "1.9.0"):
        files = described(f"{version}/skills/v{version.replace('.', '-')}/SKILL.md")
        files[f"{version}/.codex-plugin/plugin.json"] = '{"name": "kit"}'
        write(files, home / ".codex/plugins/cache/m/kit")
    with (home / ".codex/config.toml").open("a") as config:
        config.write('[plugins."kit@m"]\n[[skills.config]]\nname = "b"\nenabled = false\n')

    listed = re.findall(r"^- (a|b|kit:\S+): .*\(file: ", agent.say("thanks"), re.MULTILINE)
    seen = [name for name, description in seen_by_hook("codex", project) if description.startswith("at:")]
    assert seen == sorted(listed) == ["a", "a", "kit:v1-10-0"]


@pytest.mark.parametrize("agent", ["gemini"], indirect=True)
def test_gemini_prefers_the_workspaces_skill_so_the_users_comes_by_path(agent, home, project, write, command):
    write(described(".gemini/skills/deploy/SKILL.md"), home)
    write(described(".agents/skills/deploy/SKILL.md"), project)
    assert command("install", "gemini", "--deadline", "90")[0] == 0
    request = agent.say("use @deploy")
    assert "<description>at:.agents/skills/deploy" in request
    assert "<description>at:.gemini/skills/deploy" not in request
    assert f"{home}/.gemini/skills/deploy/SKILL.md): Its name would load another skill" in request


@pytest.mark.parametrize("agent", ["gemini"], indirect=True)
def test_a_skill_that_was_just_typed_in_gemini_is_not_pointed_to(agent, installed):
    installed("gemini")
    keys = [("Type your message", ("/sql-perf",)), ("sql-performance", (f"ormance {SQL}",)), ("I add?", "")]
    agent.in_terminal("gemini --yolo -m gemini-2.5-pro", *keys, until="Done.")
    request = agent.last_request()
    assert '<activated_skill name="sql-performance">' in request
    assert "sql-performance" not in pointed_to(request)


@pytest.mark.skipif(not shutil.which("pwsh"), reason="it needs PowerShell")
@pytest.mark.parametrize("agent", ["claude"], indirect=True)
def test_claude_runs_the_command_for_windows_in_powershell(agent, installed, home, monkeypatch):
    installed("claude")
    (home / "my env").symlink_to(sys.prefix)
    registration = HOSTS["claude"].registration(None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "executable", str(home / "my env" / "bin" / "python"))
        registration.add(None, shrink=False)
    registration.changes[0].save()
    agent.clean.append(f"PATH={os.environ['PATH']}")
    assert "& '" in registration.file.read()
    assert pointed_to(agent.say(SQL)) == ["sql-performance"]
