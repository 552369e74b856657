"""OpenCode. It has no command hooks, so a plugin, `opencode.js`, runs ours."""

import json
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from skill_router.hosts.deadline import DEFAULT_SECONDS
from skill_router.hosts.host import Event, Host
from skill_router.hosts.opencode_permissions import permission_switches
from skill_router.hosts.settings.files import Draft, SettingsFile, dig, system_folder
from skill_router.hosts.settings.registration import Command, Registration
from skill_router.hosts.survey import Layer, Survey, listed_roots
from skill_router.library.frontmatter import read_frontmatter, split_frontmatter
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.values.errors import RouterError

CONFIG_FILES = ("opencode.json", "opencode.jsonc")
AGENT_VARIABLE = "SKILL_ROUTER_OPENCODE_AGENT"  # our plugin sets it to the agent that gets the prompt
MANAGED = system_folder(
    linux="/etc/opencode", macos="/Library/Application Support/opencode", windows="%ProgramData%/opencode"
)

_HOOK = re.compile(r"^const hook = (.*)$", re.MULTILINE)


class OpenCode(Host):
    name = "opencode"
    title = "OpenCode"
    how_to_load = "A skill is loaded with the skill tool, or else by reading its file."
    typed_skill = re.compile(r"\A/(\S+)")
    after_install = "It takes effect when OpenCode next starts."

    def read_event(self, values: dict[str, Any]) -> Event:
        session, folder, prompt = (dig(values, [key], "") for key in ("session", "directory", "prompt"))
        return Event(session, Path(folder).absolute(), prompt, dig(values, ["compacted"], False))

    def write_reply(self, values: dict[str, Any], context: str) -> str:
        return context

    def registration(self, project: Path | None) -> Registration:
        folder = project / ".opencode" if project else home_folder()
        return Plugin(_Script(folder / "plugins" / "skill-router.js", project))

    def survey(self, cwd: Path) -> Survey:
        survey, folders = Survey(), project_folders(cwd)
        shared = [] if _is_set("DISABLE_EXTERNAL_SKILLS") else [".claude/skills", ".agents/skills"]
        if _is_set("DISABLE_CLAUDE_CODE") or _is_set("DISABLE_CLAUDE_CODE_SKILLS"):
            shared = shared[1:]
        survey.roots += [Root(Path.home() / name) for name in shared]
        survey.roots += [Root(home / name) for home in _user_folders() for name in ("skill", "skills")]
        own = [] if _is_set("DISABLE_PROJECT_CONFIG") else [".opencode/skill", ".opencode/skills"]
        survey.roots += [
            Root(folder / name, "project", project=folders[0]) for folder in folders for name in shared + own
        ]
        layers = survey.layers(_config_files(folders if own else []))
        # A later file's list replaces an earlier one's, but a project's cannot replace the user's.
        for layer in {layer.trusted: layer for layer in layers if _skill_paths(layer)}.values():
            survey.roots += listed_roots(_skill_paths(layer), layer.file, cwd)
        defaults = [name for layer in layers if layer.trusted for name in layer.strings("default_agent")]
        agent = os.environ.get(AGENT_VARIABLE) or (defaults or ["build"])[-1]
        layers += survey.layers(_agent_files(agent, folders if own else []))
        survey.switches += permission_switches(layers, agent)
        return survey


class _Variable(SettingsFile):
    """Config in the environment variable that `path` names."""

    def read(self) -> str:
        return os.environ.get(self.path.name, "")


class _PermissionVariable(_Variable):
    def parse(self, text: str) -> dict[str, Any]:
        return {"permission": super().parse(text)}


class _AgentFile(SettingsFile):
    """An agent that is defined in Markdown has its config in the frontmatter."""

    def parse(self, text: str) -> dict[str, Any]:
        values = read_frontmatter(split_frontmatter(text)[0]).values if text.strip() else {}
        return {"agent": {self.path.stem: values}}


class _Script(SettingsFile):
    def parse(self, text: str) -> dict[str, Any]:
        """What the plugin runs."""
        return super().parse(found[1]) if (found := _HOOK.search(text)) else {}


class _ScriptDraft(Draft):
    def save(self) -> None:
        if self.text:
            super().save()
        else:
            self.file.path.unlink()


class Plugin(Registration):
    def __init__(self, file: SettingsFile) -> None:
        self.file, self._draft = file, _ScriptDraft(file)
        self.command = Command.parse(dig(self._draft.values, ["command"], ""))

    @property
    def changes(self) -> list[Draft]:
        return [self._draft] if self._draft.text != self._draft.original else []

    def add(self, deadline: float | None, shrink: bool) -> None:
        if shrink:
            raise RouterError("OpenCode has no setting for its listing: leave out --shrink-listing")
        if self._draft.original and not self.command:
            raise RouterError(f"{self.file.path}: skill-router did not write it: rename it")
        before = self.command.deadline if self.command else DEFAULT_SECONDS
        self._draft.text = _script(Command(OpenCode.name, deadline or before))

    def remove(self) -> None:
        if self.command:
            self._draft.text = ""

    def problems(self, cwd: Path, reinstall: str) -> Iterator[str]:
        if self.command and self._draft.original != _script(self.command):
            yield f"the plugin was edited, or is from another release: {reinstall}"
        if _is_set("PURE"):
            yield "OPENCODE_PURE turns plugins off: unset it"


def _script(command: Command) -> str:
    hook = {key: getattr(command, key) for key in ("python", "arguments", "timeout")}
    line = f"const hook = {json.dumps(hook | {'command': command.line('bash')})}"
    return _HOOK.sub(lambda _: line, Path(__file__).with_suffix(".js").read_text("utf-8"))


def home_folder() -> Path:
    return absolute(os.environ.get("XDG_CONFIG_HOME") or "~/.config") / "opencode"


def _is_set(flag: str) -> bool:
    return os.environ.get(f"OPENCODE_{flag}", "").lower() in ("1", "true")


def _user_folders() -> list[Path]:
    extra = os.environ.get("OPENCODE_CONFIG_DIR")
    return [home_folder(), absolute("~/.opencode"), *([absolute(extra)] if extra else [])]


def _config_files(project: list[Path]) -> list[SettingsFile]:
    """From the lowest precedence to the highest."""
    file = partial(SettingsFile, comments=True, trailing_commas=True)
    home, *other_homes = _user_folders()
    named = os.environ.get("OPENCODE_CONFIG")
    places = [*project, *(folder / ".opencode" for folder in reversed(project))]
    return [
        *(file(home / name) for name in ("config.json", *CONFIG_FILES)),
        *([file(absolute(named))] if named else []),
        *(file(place / name, project[0]) for place in places for name in CONFIG_FILES),
        *(file(folder / name) for folder in other_homes for name in CONFIG_FILES),
        _Variable(Path("OPENCODE_CONFIG_CONTENT"), comments=True, trailing_commas=True),
        *(file(MANAGED / name) for name in CONFIG_FILES),
        _PermissionVariable(Path("OPENCODE_PERMISSION")),
    ]


def _agent_files(agent: str, project: list[Path]) -> list[SettingsFile]:
    places: list[tuple[Path, Path | None]] = [(home, None) for home in _user_folders()]
    places += [(folder / ".opencode", project[0]) for folder in project]
    return [
        _AgentFile(path, owner)
        for place, owner in places
        for name in ("agent", "agents")
        if os.path.exists(path := place / name / f"{agent}.md")
    ]


def _skill_paths(layer: Layer) -> list[str]:
    """`skills` is a list of folders and URLs, or has the folders under `paths`."""
    paths = layer.strings("skills", "paths") or layer.strings("skills")
    return [path for path in paths if not re.match("https?://", path, re.IGNORECASE)]
