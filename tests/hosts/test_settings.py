"""The hook offers what a host's settings allow, and `doctor` names the setting that stops the hook."""

import json
import sys
from importlib import import_module

import pytest

from skill_router.hook.skills import locations_for
from skill_router.hosts.known import HOSTS
from skill_router.hosts.opencode import AGENT_VARIABLE
from skill_router.hosts.settings.registration import Command
from skill_router.hosts.switches import MAX_PROJECT_SWITCHES
from skill_router.library.library import Library

from .settings_cases import OPENCODE, OPENCODE_HOME, PARAMETERS, Case, denial, policy, skills

MANAGED = {"claude": "claude-code", "gemini": "gemini-cli", "copilot": "github-copilot", "qwen": "qwen-code"}


@pytest.fixture(autouse=True)
def redirected_system_folders(tmp_path, monkeypatch):
    for host in HOSTS:
        module = import_module(f"skill_router.hosts.{host}")
        monkeypatch.setattr(module, "MANAGED", tmp_path / "etc" / MANAGED.get(host, host))


@pytest.fixture
def offered(home, project, monkeypatch):
    def names(host, files, variables=None):
        for name, value in Case(host, "", files, "", variables or {}).lay_out(home, project).items():
            monkeypatch.setenv(name, value)
        ids = Library(locations_for(HOSTS[host], project).read()[1]).skills
        return {id.rpartition("probe-")[2] for id in ids}

    return names


@pytest.mark.parametrize(("host", "case"), PARAMETERS)
def test_the_hook_offers_what_the_host_allows(host, case, offered, project):
    assert offered(host, case.files, case.variables) == set(case.allowed.split())
    assert HOSTS[host].survey(project) == HOSTS[host].survey(project)  # else each prompt loads a new router


@pytest.mark.parametrize(
    ("host", "file", "settings"),
    [
        ("claude", "etc/claude-code/managed-settings.json", {"strictPluginOnlyCustomization": True}),
        ("claude", "home/.claude/remote-settings.json", {"permissions": {"deny": ["Skill"]}}),
        ("copilot", "home/.copilot/settings.json", {"ignoredSkillsLocations": ["TOP/extra/probe-a"]}),
        ("gemini", "home/.gemini/settings.json", {"skills": {"enabled": False}}),
    ],
)
def test_a_ban_also_covers_the_roots_in_our_own_config(host, file, settings, offered):
    config = {"home/.config/skill-router/skill-router.toml": 'roots = ["TOP/extra"]'}
    assert offered(host, skills("extra", "a") | config) == {"a"}
    assert offered(host, {file: settings}) == set()


def test_opencodes_rules_are_those_of_the_agent_that_gets_the_prompt(offered):
    config = {"agent": {"plan": denial("a"), "mute": {"tools": {"skill": False}}}, "default_agent": "plan"}
    assert offered("opencode", OPENCODE | {f"{OPENCODE_HOME}/opencode.json": config}) == {"b", "c"}
    assert offered("opencode", {}, {AGENT_VARIABLE: "build"}) == {"a", "b", "c"}
    assert offered("opencode", {}, {AGENT_VARIABLE: "mute"}) == set()


@pytest.mark.parametrize(
    ("host", "file", "settings"),
    [
        ("opencode", "opencode.json", {"permission": "deny"}),
        ("opencode", ".opencode/agents/build.md", "---\ntools:\n  skill: false\n---\n"),
        ("copilot", ".github/copilot/settings.json", {"ignoredSkillsLocations": ["TOP"]}),
        ("gemini", ".gemini/settings.json", {"tools": {"core": []}}),
        ("qwen", ".qwen/settings.json", {"permissions": {"deny": ["Skill"]}}),
    ],
)
def test_a_projects_ban_covers_only_its_own_skills(host, file, settings, offered):
    files = skills("home/.agents/skills", "mine") | skills("project/.agents/skills", "ours")
    assert offered(host, files | {f"project/{file}": settings}) == {"mine"}


def test_a_project_cannot_allow_what_the_user_denies_in_opencode(offered):
    files = OPENCODE | skills("project/.agents/skills", "ours")
    files[f"{OPENCODE_HOME}/opencode.json"] = {"tools": {"skill": False}}
    assert offered("opencode", files | {"project/opencode.json": {"permission": {"skill": "allow"}}}) == set()


@pytest.mark.parametrize(
    "odd", [None, 7, True, "", "\0", "~\0", "~\ud800", [None, {}, "\0", "("], {"*": [], "skill": {}}]
)
@pytest.mark.parametrize("host", ["copilot", "gemini", "opencode", "qwen"])
def test_a_projects_settings_of_the_wrong_type_leave_the_users_skills(host, odd, offered):
    keys = ["permission", "agent", "mode", "ignoredSkillsLocations", "skillDirectories", "enabledPlugins"]
    values = dict.fromkeys(keys, odd)
    values |= dict.fromkeys(["tools", "permissions"], dict.fromkeys(["core", "deny", "exclude"], odd))
    values["skills"] = dict.fromkeys(["paths", "directories", "disabled"], odd)
    names = (".github/copilot/settings.json", "opencode.json", f".{host}/settings.json")
    files = {f"project/{name}": values for name in names}
    assert offered(host, skills("home/.agents/skills", "mine") | files) == {"mine"}


def test_a_project_with_too_many_rules_loses_only_its_own_skills(offered):
    files = skills("home/.agents/skills", "mine") | skills("project/.agents/skills", "ours")
    rules = {f"*-{number}": "deny" for number in range(MAX_PROJECT_SWITCHES + 1)}
    assert offered("opencode", files | {"project/opencode.json": {"permission": {"skill": rules}}}) == {
        "mine"
    }


def test_a_broken_policy_stops_no_other_in_gemini(offered):
    policies = {"1.toml": "[[rule", "2.toml": policy("deny", 1, "(") + policy("deny", 1, "probe-a")}
    files = {f"home/.gemini/policies/{name}": text for name, text in policies.items()}
    assert offered("gemini", skills("home/.gemini/skills", "a b") | files) == {"b"}


@pytest.mark.parametrize(
    ("host", "file", "text", "cause"),
    [
        ("claude", "project/.claude/settings.local.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("claude", "etc/claude-code/managed-settings.json", {"allowManagedHooksOnly": True}, "allowManaged"),
        ("claude", "etc/claude-code/managed-settings.d/1.json", {"disableAllHooks": True}, "disableAllHooks"),
        (
            "claude",
            "etc/claude-code/managed-settings.json",
            {"strictPluginOnlyCustomization": True},
            "strict",
        ),
        ("codex", "home/.codex/config.toml", "features.codex_hooks = false", "features.codex_hooks"),
        ("codex", "project/.codex/config.toml", "features.hooks = false", "features.hooks"),
        ("codex", "etc/codex/managed_config.toml", "features.hooks = false", "features.hooks"),
        ("codex", "etc/codex/requirements.toml", "allow_managed_hooks_only = true", "allow_managed_hooks"),
        ("codex", "home/.codex/config.toml", "hooks.state.KEY.enabled = false", "turned off in Codex"),
        (
            "gemini",
            "etc/gemini-cli/settings.json",
            {"hooksConfig": {"enabled": False}},
            "hooksConfig.enabled",
        ),
        ("gemini", "project/.gemini/settings.json", '{"hooksConfig": {"disabled": [LINE]}}', "disabled"),
        ("copilot", "home/.copilot/settings.json", '// mine\n{"disableAllHooks": true}', "disableAllHooks"),
        (
            "copilot",
            "etc/github-copilot/managed-settings.json",
            {"allowManagedHooksOnly": True},
            "allowManaged",
        ),
        ("qwen", "home/.qwen/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("qwen", "etc/qwen-code/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
    ],
)
def test_doctor_names_the_setting_that_stops_the_hook(host, file, text, cause, home, project, command):
    hooks = register(host).file.path
    if isinstance(text, str):
        text = text.replace("LINE", json.dumps(Command(host).line("bash")))
        text = text.replace("KEY", json.dumps(f"{hooks}:user_prompt_submit:0:0"))
    Case(host, "", {file: text}, "").lay_out(home, project)
    status, report = command("doctor", host)
    assert status == 1
    assert any(cause in line for line in report.splitlines() if line.startswith("  problem: "))


@pytest.mark.parametrize(
    ("python", "start", "shell"),
    [
        ("C:/Users/Jo Smith/python.exe", "& 'C:/Users/Jo Smith/python.exe' -P", "powershell"),
        ("C:/Python/python.exe", "C:/Python/python.exe -P", None),  # this runs in either shell
    ],
)
def test_claudes_hook_on_windows_does_not_need_git_bash(python, start, shell, monkeypatch):
    registration = HOSTS["claude"].registration(None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "executable", python)
        registration.add(None, shrink=False)
    [hook] = registration.changes[0].values["hooks"]["UserPromptSubmit"][0]["hooks"]
    assert hook["command"].startswith(start)
    assert hook.get("shell") == shell


def register(host):
    registration = HOSTS[host].registration(None)
    registration.add(None, shrink=False)
    for draft in registration.changes:
        draft.save()
    return registration


@pytest.mark.parametrize(
    ("host", "file"),
    [
        ("copilot", ".github/copilot/settings.json"),
        ("opencode", "opencode.json"),
        ("qwen", ".qwen/settings.json"),
    ],
)
def test_a_project_cannot_hide_the_users_skills_or_add_outside_ones(host, file, offered):
    mine, outside = ["probe-mine"], ["TOP/outside"]
    values = {
        "skills": {"disabled": mine, "disabledLevels": ["user"], "directories": outside, "paths": outside},
        "permission": {"skill": "deny"},
        "disabledSkills": mine,
        "skillDirectories": outside,
    }
    files = skills("home/.agents/skills", "mine") | skills("outside", "other")
    assert offered(host, files | {f"project/{file}": values}) == {"mine"}
