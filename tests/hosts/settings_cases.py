"""Settings that add or forbid skills, for `test_settings.py` (the hook) and `real_settings.py` (the hosts).

A path starts with `home`, `project`, `etc` (which stands for /etc) or another folder of the test's own.
`TOP` in a text is the folder above those. Every skill is named `probe-NAME`.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from skill_router.hosts.settings.json_text import without_comments

from .samples import skill


@dataclass
class Case:
    host: str
    title: str
    files: dict
    allowed: str  # names, separated by spaces
    variables: dict = field(default_factory=dict)
    refused: str = ""  # those that the host lists, but refuses to load

    def lay_out(self, home, project, etc=None):
        """Write the files, adding to those that are there, and return the environment variables."""
        top = home.parent
        for name, content in self.files.items():
            first, *rest = Path(name).parts
            file = {"home": home, "project": project}.get(first, top / first).joinpath(*rest)
            file.parent.mkdir(parents=True, exist_ok=True)
            old = file.read_text() if file.exists() else ""
            text = (
                old + content
                if isinstance(content, str)
                else json.dumps(json.loads(without_comments(old) or "{}") | content)
            )
            file.write_text(text.replace("TOP", str(top)))
        return {
            name: value.replace("TOP/etc", etc or "TOP/etc").replace("TOP", str(top))
            for name, value in self.variables.items()
        }


def skills(folder, names):
    return {f"{folder}/probe-{n}/SKILL.md": skill("Count zebras.", name=f"probe-{n}") for n in names.split()}


def commands(folder, names):
    return {f"{folder}/probe-{name}.md": skill("Count zebras.") for name in names.split()}


def overrides(state, name):
    return {"skillOverrides": {f"probe-{name}": state}}


def denial(name):
    return {"permission": {"skill": {f"probe-{name}": "deny"}}}


def policy(decision, priority, pattern=None, tool="activate_skill"):
    rule = f'[[rule]]\ntoolName = "{tool}"\ndecision = "{decision}"\npriority = {priority}\n'
    return rule + (f"argsPattern = '{pattern}'\n" if pattern else "")


def codex_plugin(name):
    folder = f"home/.codex/plugins/cache/m/{name}/1"
    return skills(f"{folder}/skills", name) | {f"{folder}/.codex-plugin/plugin.json": {"name": name}}


CLAUDE = skills("home/.claude/skills", "a b c d") | skills("project/.claude/skills", "ours")
CLAUDE |= skills("etc/claude-code/.claude/skills", "admin") | commands(
    "etc/claude-code/.claude/commands", "run"
)
CODEX = skills("home/.agents/skills", "a") | codex_plugin("on") | codex_plugin("off")
GEMINI = skills("home/.gemini/skills", "a b c")
QWEN = skills("home/.qwen/skills", "a b c d")
OPENCODE, OPENCODE_HOME = skills("home/.agents/skills", "a b c"), "home/.config/opencode"
COPILOT_PLUGINS = {
    **skills("market/declared/skills", "replaced"),
    **skills("market/declared/own", "declared"),
    **commands("market/declared/more", "more"),
    "market/declared/plugin.json": {"name": "declared", "skills": ["./own"], "commands": "./more"},
    **skills("market/usual/skills", "usual"),
    **commands("market/usual/commands", "command"),
    "market/usual/.claude-plugin/plugin.json": {"name": "usual"},
    "market/single/SKILL.md": skill("Count zebras.", name="probe-single"),
    "market/single/.github/plugin/plugin.json": {"name": "single"},
    "market/.github/plugin/marketplace.json": {
        "name": "m",
        "owner": {"name": "m"},
        "plugins": [{"name": name, "source": f"./{name}"} for name in ("declared", "usual", "single")],
    },
    "home/.copilot/settings.json": {
        "extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "TOP/market"}}},
        "enabledPlugins": {"declared@m": True, "usual@m": True, "single@m": True},
    },
}

CASES = [
    Case(
        "claude",
        "managed settings beat the user's",
        CLAUDE
        | {
            "etc/claude-code/managed-settings.json": overrides("off", "a")
            | {"permissions": {"deny": ["Skill(probe-b)"]}},
            "etc/claude-code/managed-settings.d/1.json": overrides("off", "c"),
            "home/.claude/settings.json": overrides("on", "a"),
        },
        "d ours admin run",
        refused="b",
    ),
    Case(
        "claude",
        "only plugins may add skills",
        CLAUDE | {"etc/claude-code/managed-settings.json": {"strictPluginOnlyCustomization": ["skills"]}},
        "admin",
    ),
    Case(
        "codex",
        "an administrator adds skills and turns a plugin off",
        CODEX
        | skills("etc/codex/skills", "admin")
        | {
            "etc/codex/config.toml": '[plugins."on@m"]\nenabled = true\n',
            "etc/codex/managed_config.toml": '[plugins."off@m"]\nenabled = false\n',
            "home/.codex/config.toml": '[plugins."off@m"]\nenabled = true\n',
        },
        "a admin on",
    ),
    Case(
        "codex",
        "plugins and bundled skills are off",
        CODEX
        | skills("home/.codex/skills/.system", "bundled")
        | {
            "etc/codex/requirements.toml": "[features]\nplugins = false\n",
            "home/.codex/config.toml": '[plugins."on@m"]\n[skills.bundled]\nenabled = false\n',
        },
        "a",
    ),
    Case(
        "gemini",
        "system settings beat the user's",
        GEMINI
        | {
            "etc/gemini-cli/settings.json": {"skills": {"disabled": ["probe-a"], "enabled": True}},
            "etc/gemini-cli/system-defaults.json": {"skills": {"disabled": ["probe-b"]}},
            "home/.gemini/settings.json": {"skills": {"enabled": False}},
        },
        "c",
    ),
    Case(
        "gemini",
        "moved system settings turn skills off",
        GEMINI | {"etc/moved/system.json": {"skills": {"enabled": False}}},
        "",
        {
            "GEMINI_CLI_SYSTEM_SETTINGS_PATH": "TOP/etc/moved/system.json"
        },  # it skips one that others can write
    ),
    Case(
        "gemini",
        "an administrator's policy outranks the user's",
        GEMINI
        | {
            "home/.gemini/policies/mine.toml": policy("allow", 900, "probe-[ab]")
            + policy("deny", 1, "probe"),
            "etc/gemini-cli/policies/ours.toml": policy("deny", 1, r'\x00"name":"probe-b"'),
        },
        "a",
        refused="b c",
    ),
    Case(
        "gemini",
        "the skill tool is excluded",
        GEMINI | {"home/.gemini/settings.json": {"tools": {"exclude": ["activate_skill"]}}},
        "",
    ),
    Case(
        "gemini",
        "the skill tool is no core tool",
        GEMINI | {"etc/gemini-cli/settings.json": {"tools": {"core": ["read_file"]}}},
        "",
    ),
    Case(
        "qwen",
        "system settings turn off and deny",
        QWEN
        | {
            "etc/qwen-code/settings.json": {
                "skills": {"disabled": [" Probe-A "]},
                "permissions": {"deny": ["Skill(probe-c)"]},
            },
            "etc/qwen-code/system-defaults.json": {"skills": {"disabled": ["probe-b"]}},
        },
        "d",
        refused="c",
    ),
    Case(
        "qwen",
        "a pattern is denied in moved system settings",
        QWEN | {"moved/system.json": {"permissions": {"deny": ["Skill(skill:*-A)", "Skill(probe-*)"]}}},
        "b c d",
        {"QWEN_CODE_SYSTEM_SETTINGS_PATH": "TOP/moved/system.json"},
        refused="a",
    ),
    Case(
        "qwen",
        "the skill tool is disabled",
        QWEN | {"home/.qwen/settings.json": {"tools": {"disabled": ["skill"]}}},
        "",
    ),
    Case(
        "opencode",
        "every source of config can deny",
        skills("home/.agents/skills", "a b c d e f g h")
        | {
            f"{OPENCODE_HOME}/config.json": denial("a"),
            "named/config.json": denial("b"),
            "etc/opencode/opencode.json": denial("c"),
            f"{OPENCODE_HOME}/opencode.json": {"agent": {"build": denial("f"), "plan": denial("h")}},
            f"{OPENCODE_HOME}/agents/build.md": "---\npermission:\n  skill:\n    probe-g: deny\n---\n",
        },
        "h",
        {
            "OPENCODE_CONFIG": "TOP/named/config.json",
            "OPENCODE_CONFIG_CONTENT": json.dumps(denial("d")),
            "OPENCODE_PERMISSION": json.dumps(denial("e")["permission"]),
        },
    ),
    Case(
        "opencode",
        "a merged pattern keeps its first place",
        OPENCODE
        | {
            f"{OPENCODE_HOME}/opencode.json": {"permission": {"skill": {"probe-b": "allow"}}},
            f"{OPENCODE_HOME}/opencode.jsonc": {"permission": {"skill": {"*": "deny", "probe-b": "allow"}}},
        },
        "",
    ),
    Case(
        "opencode",
        "everything is denied, with a trailing comma",
        OPENCODE | {f"{OPENCODE_HOME}/opencode.jsonc": '{"permission": "deny", // all of it\n}'},
        "",
    ),
    Case(
        "opencode",
        "one skill is allowed after everything is denied",
        OPENCODE | {f"{OPENCODE_HOME}/opencode.json": {"permission": {"*": "deny", "skill": {"*-b": "ask"}}}},
        "b",
    ),
    Case(
        "opencode",
        "the skill tool is off",
        OPENCODE | {f"{OPENCODE_HOME}/opencode.json": {"tools": {"skill": False}}},
        "",
    ),
    Case(
        "opencode",
        "a plain list of folders replaces an earlier one",
        skills("old", "a")
        | skills("new", "b")
        | {
            f"{OPENCODE_HOME}/config.json": {"skills": {"paths": ["TOP/old"]}},
            f"{OPENCODE_HOME}/opencode.json": {"skills": ["TOP/new"]},
        },
        "b",
    ),
    Case(
        "copilot",
        "further folders and ignored ones",
        skills("home/.agents/skills", "a")
        | skills("home/.copilot/skills", "b")
        | skills("one", "c")
        | skills("two", "d")
        | skills("three", "e")
        | commands("project/.claude/commands", "ours")
        | commands("home/.claude/commands", "mine")
        | {"home/.copilot/settings.json": '{"ignoredSkillsLocations": ["~/.agents", "TOP/two/",],}'},
        "b c e ours",
        {"COPILOT_SKILLS_DIRS": "TOP/one,TOP/two, TOP/three"},
    ),
    Case("copilot", "layouts of plugins", COPILOT_PLUGINS, "declared more usual command single"),
    Case(
        "copilot",
        "only plugins that an administrator leaves on may add skills",
        COPILOT_PLUGINS
        | skills("home/.agents/skills", "a")
        | skills("project/.github/skills", "ours")
        | {
            "etc/github-copilot/managed-settings.json": {
                "strictPluginOnlyCustomization": True,
                "enabledPlugins": {"declared@m": False},
            }
        },
        "usual command single",
    ),
]
PARAMETERS = [pytest.param(case.host, case, id=f"{case.host}: {case.title}") for case in CASES]
