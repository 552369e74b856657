"""What Qwen Code shares with Gemini CLI, from which it was forked."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.standard_hooks import StandardHost
from skill_router.hosts.survey import Survey
from skill_router.library.roots import project_folder


def settings_files(host: StandardHost, cwd: Path, managed: Path, variable_prefix: str) -> list[SettingsFile]:
    """From the lowest precedence to the highest. The workspace is the working folder alone."""
    system = Path(os.environ.get(f"{variable_prefix}_SYSTEM_SETTINGS_PATH") or managed / "settings.json")
    defaults = os.environ.get(f"{variable_prefix}_SYSTEM_DEFAULTS_PATH")
    return [
        SettingsFile(Path(defaults or system.parent / "system-defaults.json"), comments=True),
        host.hooks_file(None),
        *([host.hooks_file(cwd)] if project_folder(cwd) else []),
        SettingsFile(system, comments=True),
    ]


def enabled_extensions(survey: Survey, extensions: Path, brand: str, cwd: Path) -> Iterator[tuple[str, Path]]:
    """The name of each, and its folder of skills."""
    switches = survey.read(SettingsFile(extensions / "extension-enablement.json"))
    for folder in sorted(extensions.glob("*/")):
        origin = survey.read(SettingsFile(folder / f".{brand}-extension-install.json"))
        place = folder / dig(origin, ["source"], "") if origin.get("type") == "link" else folder
        name = dig(survey.read(SettingsFile(place / f"{brand}-extension.json")), ["name"], "")
        if name and _is_enabled(dig(switches, [name, "overrides"], list[Any]()), cwd):
            yield name, place / "skills"


def _is_enabled(rules: list[Any], cwd: Path) -> bool:
    """A rule is `/folder/`, with `*` after it for all below and `!` before it for off. The last one wins."""
    here = f"/{cwd.as_posix().strip('/')}/"
    for rule in map(str, reversed(rules)):
        folder = rule.removeprefix("!")
        if here.startswith(folder[:-1]) if folder.endswith("*") else here == folder:
            return not rule.startswith("!")
    return True
