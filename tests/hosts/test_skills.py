import json
import subprocess

import pytest

from skill_router.hook.skills import locations_for
from skill_router.hosts.known import HOSTS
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


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ("Skill(deploy)", ["deploy-docs", "notes"]),
        ("Skill(/deploy)", ["deploy-docs", "notes"]),
        ("Skill(minutes)", ["deploy", "deploy-docs"]),
        ("Skill(deploy *)", ["notes"]),
        ("Skill(dep:*)", ["notes"]),
        ("Skill(skill:*-docs)", ["deploy", "notes"]),
        ("Skill", []),
        ("Skill(*)", []),
        *(
            (rule, ["deploy", "deploy-docs", "notes"])
            for rule in ("Skill(Deploy)", "Skill(deploy prod)", "Skill(deploy-*)", "Bash(deploy)", 7)
        ),
    ],
)
def test_claude_leaves_out_what_is_denied(rule, left, seen, write, home):
    files = skills("skills/deploy", "skills/deploy-docs")
    files["skills/notes/SKILL.md"] = skill("Take notes.", name="minutes")
    settings = {"permissions": {"deny": [rule]}, "skillOverrides": {"deploy": "on"}}
    write(files | {"settings.json": json.dumps(settings)}, home / ".claude")
    assert seen("claude") == left


def test_local_settings_are_the_users_unless_they_came_with_the_clone(seen, write, home, project, command):
    write(skills("skills/a", "skills/b", "skills/c"), home / ".claude")
    write({"settings.json": '{"skillOverrides": {"c": "off"}}'}, home / ".claude")
    local = {"skillOverrides": {"a": "off", "c": "on"}, "permissions": {"deny": ["Skill(b)"]}}
    write({"settings.local.json": json.dumps(local)}, project / ".claude")
    assert seen("claude") == ["c"]
    assert "turned off: a, b\n" in command("doctor", "claude")[1]
    subprocess.run(["git", "add", "--force", ".claude"], check=True)
    assert seen("claude") == ["a", "b"]
    assert "a project cannot turn off 'a'" in command("doctor", "claude")[1]


@pytest.fixture
def plugin(write, home):
    """Install the plugin kit@m for Claude Code."""

    def install(files, manifest=None, settings=None, **record):
        folder = write(files, home / ".claude/plugins/cache/m/kit/1.0.0")
        write({".claude-plugin/plugin.json": json.dumps(manifest)} if manifest else {}, folder)
        installed = {"plugins": {"kit@m": [{"installPath": str(folder), **record}]}}
        write({"plugins/installed_plugins.json": json.dumps(installed)}, home / ".claude")
        settings = {"enabledPlugins": {"kit@m": True}, **(settings or {})}
        write({"settings.json": json.dumps(settings)}, home / ".claude")

    return install


@pytest.mark.parametrize(
    ("files", "manifest", "expected"),
    [
        (
            {"SKILL.md": skill("Glaze.", name="glazing"), **skills("inner")},
            {"name": "kiln"},
            ["kiln:glazing"],
        ),
        (skills("."), None, ["kit:kit"]),
        (skills(".", "skills/a"), None, ["kit:a"]),
        (skills(".", "skills/a"), {"skills": "./"}, ["kit:a", "kit:kit"]),
        (skills("more/a", "one"), {"skills": ["./more", "./one"]}, ["kit:a", "kit:one"]),
        ({"commands/git/sync.md": "Sync."}, None, ["kit:git:sync"]),
        (
            {"commands/usual.md": "No.", "extra/a.md": "A.", "b.md": "B."},
            {"commands": ["./extra", "./b.md"]},
            ["kit:a", "kit:b"],
        ),
        ({"doc/a.md": "A."}, {"commands": {"about": {"source": "./doc/a.md"}, "odd": 1}}, ["kit:about"]),
    ],
)
def test_claude_plugin_layouts(files, manifest, expected, plugin, seen):
    plugin(files, manifest)
    assert seen("claude") == expected


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_marketplace_entry_says_where_a_plugins_skills_are(is_recorded, plugin, seen, write, home):
    entry = {"skills": ["./skills/listed"], "commands": "./x.md"}
    files = skills("skills/listed", "skills/unlisted") | {"x.md": "X."}
    if is_recorded:
        plugin(files, entryDeclarations=entry | {"relativeSource": "./"})
    else:
        plugin(files)
        listing = json.dumps({"plugins": [{"name": "kit", "source": "./", **entry}]})
        write({"marketplace.json": listing}, home / ".claude/plugins/marketplaces/m/.claude-plugin")
    assert seen("claude") == ["kit:listed", "kit:x"]


def test_a_plugins_skill_can_be_denied_but_not_overridden(plugin, seen):
    settings = {"skillOverrides": {"a": "off", "kit:a": "off"}, "permissions": {"deny": ["Skill(kit:b)"]}}
    plugin(skills("skills/a", "skills/b"), settings=settings)
    assert seen("claude") == ["kit:a"]


@pytest.mark.parametrize(
    ("live", "other"),
    [
        ("1.10.0", "1.9.0"),
        ("local", "2.0.0"),
        ("local", "main"),
        ("1.0.0", "1.0.0-beta"),
        ("1.0.0-rc.10", "1.0.0-rc.9"),
        ("ffe1", "9.0.0"),
        ("1.9", "1.10"),
    ],
)
def test_the_version_of_a_plugin_that_codex_takes(live, other, seen, write, home):
    write(skills(f"{live}/skills/live", f"{other}/skills/other"), home / ".codex/plugins/cache/m/kit")
    write({"config.toml": '[plugins."kit@m"]\n'}, home / ".codex")
    assert seen("codex") == ["kit:live"]


def test_codex_keeps_namesakes_and_turns_them_off_together(seen, write, home, project):
    write(skills(".agents/skills/a", ".codex/skills/a", ".agents/skills/b"), home)
    write({f"{root}/skills/a/SKILL.md": skill(f"Ours in {root}.") for root in (".agents", ".codex")}, project)
    write(skills(".agents/skills/b"), project)  # the same text
    assert seen("codex") == ["a", "b", "project:a", "project:a-2", "user:a"]
    rules = [("a", "false"), ("b", "false"), ("b", "true")]
    config = "".join(f'[[skills.config]]\nname = "{name}"\nenabled = {on}\n' for name, on in rules)
    write({"config.toml": config}, home / ".codex")
    assert seen("codex") == ["b"]
