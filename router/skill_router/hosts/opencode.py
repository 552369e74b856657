"""OpenCode. It has no command hooks, so a plugin, `opencode.js`, runs ours."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skill_router.hosts.deadline import DEFAULT_SECONDS
from skill_router.hosts.host import Event, Host, Survey, listed_roots
from skill_router.hosts.settings.files import Draft, SettingsFile, dig
from skill_router.hosts.settings.registration import Command, Registration
from skill_router.hosts.switches import Switch, by_name
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.values.errors import RouterError

CONFIG_FILES = ("opencode.json", "opencode.jsonc")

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
        folder = project / ".opencode" if project else _home()
        return Plugin(_Script(folder / "plugins" / "skill-router.js", project))

    def survey(self, cwd: Path) -> Survey:
        survey, folders = Survey(), project_folders(cwd)
        shared = [] if _is_set("DISABLE_EXTERNAL_SKILLS") else [".claude/skills", ".agents/skills"]
        if _is_set("DISABLE_CLAUDE_CODE") or _is_set("DISABLE_CLAUDE_CODE_SKILLS"):
            shared = shared[1:]
        homes = [_home(), absolute("~/.opencode")]
        homes += [absolute(extra)] if (extra := os.environ.get("OPENCODE_CONFIG_DIR")) else []
        survey.roots += [Root(Path.home() / name) for name in shared]
        survey.roots += [Root(home / name) for home in homes for name in ("skill", "skills")]
        survey.roots += [
            Root(folder / name, "project", project=folders[0])
            for folder in folders
            for name in (*shared, ".opencode/skill", ".opencode/skills")
        ]
        places = [(home, None) for home in homes] + [
            (folder / name, folders[0]) for folder in folders for name in ("", ".opencode")
        ]
        for place, project in places:
            for file in (SettingsFile(place / name, project, comments=True) for name in CONFIG_FILES):
                config = survey.read(file)
                survey.roots += listed_roots(dig(config, ["skills", "paths"], list[Any]()), file, cwd)
                survey.switches += _permissions(config, file)
        return survey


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


def _home() -> Path:
    return absolute(os.environ.get("XDG_CONFIG_HOME") or "~/.config") / "opencode"


def _is_set(flag: str) -> bool:
    return os.environ.get(f"OPENCODE_{flag}", "").lower() in ("1", "true")


def _permissions(config: dict[str, Any], file: SettingsFile) -> Iterator[Switch]:
    """`permission.skill` is an action, or one for each pattern. The last that matches wins."""
    rules = dig(config, ["permission", "skill"], object()) or {}
    for pattern, action in (rules if isinstance(rules, dict) else {"*": rules}).items():
        yield Switch(by_name, pattern, str(file.path), not file.project, action != "deny", is_glob=True)
