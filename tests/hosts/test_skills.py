import json

import pytest

from skill_router.hosts.known import HOSTS
from skill_router.hosts.skills import locations_for
from skill_router.library.library import Library

from .samples import skill


@pytest.fixture
def seen(project):
    def active_ids(host):
        config, scan = locations_for(HOSTS[host], project).read()
        return [id for id, found in Library(scan, overrides=config.overrides).skills.items() if found.active]

    return active_ids


def skills(*folders):
    return {f"{folder}/SKILL.md": skill(f"All about {folder}.") for folder in folders}


@pytest.mark.parametrize(
    ("host", "expected"),
    [("claude", ["claude"]), ("codex", ["agents", "codex"]), ("gemini", ["agents", "gemini"])],
)
def test_each_host_has_its_own_folders(host, expected, seen, write, home, project):
    for name in ("claude", "codex", "gemini", "agents"):
        write(skills(f".{name}/skills/my-{name}"), home)
        write(skills(f".{name}/skills/our-{name}"), project)
    assert seen(host) == [f"{scope}-{name}" for scope in ("my", "our") for name in expected]


@pytest.mark.parametrize(
    ("host", "variable", "folder"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "."),
        ("codex", "CODEX_HOME", "."),
        ("gemini", "GEMINI_CLI_HOME", ".gemini"),
    ],
)
def test_a_moved_home(host, variable, folder, seen, write, monkeypatch):
    moved = write(skills(f"{folder}/skills/moved"))
    monkeypatch.setenv(variable, str(moved))
    assert seen(host) == ["moved"]
    assert HOSTS[host].hooks_file(None).path.parent == moved / folder


def test_claude_plugins_come_from_the_record_and_a_project_switches_only_its_own(seen, write, home, project):
    places = {"on": None, "off": None, "ours": project, "theirs": home / "other"}
    cache = write(skills("on/old/skills/stale", *(f"{name}/new/skills/a" for name in places)))
    record = {
        f"{name}@m": [
            {"installPath": str(cache / name / "new")} | ({"projectPath": str(place)} if place else {})
        ]
        for name, place in places.items()
    }
    write({"plugins/installed_plugins.json": json.dumps({"plugins": record})}, home / ".claude")
    write({"settings.json": '{"enabledPlugins": {"on@m": true, "off@m": false}}'}, home / ".claude")
    assert seen("claude") == ["on:a"]
    switches = {"on@m": False, "off@m": True, "ours@m": True, "theirs@m": True}
    write({"settings.json": json.dumps({"enabledPlugins": switches})}, project / ".claude")
    assert seen("claude") == ["on:a", "ours:a"]


def test_claude_opt_outs_and_a_project_turns_off_only_its_own(seen, write, home, project):
    mine = {"a": "off", "b": "user-invocable-only", "c": "name-only"}
    ours = {"a": "on", "c": "off", "d": "off", "e": "off"}
    write(skills("skills/a", "skills/b", "skills/c"), home / ".claude")
    write({"settings.json": json.dumps({"skillOverrides": mine})}, home / ".claude")
    write(skills("skills/d", "skills/e"), project / ".claude")
    write({"settings.json": json.dumps({"skillOverrides": ours})}, project / ".claude")
    write({"settings.local.json": '{"skillOverrides": {"e": "on"}}'}, project / ".claude")
    assert seen("claude") == ["c", "e"]


def test_codex_opt_outs_by_name_path_and_plugin(seen, write, home):
    write(skills(*(f".agents/skills/{name}" for name in "abcd"), ".codex/skills/c"), home)
    write(skills("on/1/skills/x", "off/1/skills/x"), home / ".codex/plugins/cache/m")
    rules = ['name = "a"', 'path = "~/.agents/skills/b"', f'path = "{home}/.agents/skills/c/SKILL.md"']
    config = "".join(f"[[skills.config]]\n{rule}\nenabled = false\n" for rule in rules)
    config += '[plugins."on@m"]\nenabled = true\n[plugins."off@m"]\nenabled = false\n'
    write({"config.toml": config}, home / ".codex")
    assert seen("codex") == ["c", "d", "on:x"]


def test_gemini_opt_outs_and_extensions(seen, write, home, project):
    files = skills("skills/a", "skills/b", "extensions/on/skills/c", "extensions/off/skills/d")
    files |= {f"extensions/{name}/gemini-extension.json": f'{{"name": "{name}"}}' for name in ("on", "off")}
    switches = {"on": {"overrides": ["!/*", f"{project}/"]}, "off": {"overrides": [f"!{project.parent}/*"]}}
    files["extensions/extension-enablement.json"] = json.dumps(switches)
    write(files | {"settings.json": '{"skills": {"disabled": ["A"]}} // mine'}, home / ".gemini")
    write({"settings.json": '{"skills": {"enabled": false, "disabled": ["b"]}}'}, project / ".gemini")
    assert seen("gemini") == ["b", "c"]


@pytest.mark.parametrize("settings", ["{", "[]", '{"skillOverrides": 1, "enabledPlugins": [], "skills": 2}'])
@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_a_projects_broken_settings_and_stray_links_change_nothing(
    host, settings, seen, write, home, project
):
    write(skills(f".{host}/skills/mine", "private/secret"), home)
    write({"settings.json": settings}, project / f".{host}")
    (project / f".{host}" / "skills").symlink_to(home / "private")
    assert seen(host) == ["mine"]
