"""Extensions, as Gemini CLI and Qwen Code both keep them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skill_router.hosts.host import Survey
from skill_router.hosts.settings.files import SettingsFile, dig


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
