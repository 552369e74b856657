"""The rules with which Gemini CLI's policy engine allows or denies a call of its skill tool."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skill_router.hosts.settings.files import SettingsFile, dig
from skill_router.hosts.survey import Layer, Survey, strings
from skill_router.hosts.switches import Switch, by_name
from skill_router.library.roots import absolute

SKILL_TOOL = "activate_skill"

# A rule's rank is its tier plus a thousandth of its priority. These are the host's own numbers.
_USER_TIER, _ADMIN_TIER = 4, 5
_EXCLUDED_TOOLS_RANK, _CORE_TOOLS_RANK = 4.4, 4.24
_KEYS_FOR_OTHER_CALLS = ("mcpName", "subagent", "commandPrefix", "commandRegex", "toolAnnotations")

Rule = tuple[float, Switch]  # with its rank


def policy_switches(survey: Survey, layers: list[Layer], home: Path, managed: Path) -> list[Switch]:
    """From the lowest rank to the highest."""
    trusted = [layer for layer in layers if layer.trusted]
    users = [absolute(path) for layer in trusted for path in layer.strings("policyPaths")]
    admins = [absolute(path) for layer in trusted for path in layer.strings("adminPolicyPaths")]
    rules = [
        *_tool_rules(layers),
        *_file_rules(survey, users or [home / "policies"], _USER_TIER),
        *_file_rules(survey, [managed / "policies", *admins], _ADMIN_TIER),
    ]
    return [switch for _, switch in sorted(rules, key=lambda rule: (rule[0], not rule[1].is_on))]


def _tool_rules(layers: list[Layer]) -> Iterator[Rule]:
    for layer in layers:
        if SKILL_TOOL in layer.strings("tools", "exclude"):
            yield _EXCLUDED_TOOLS_RANK, _switch("", layer.file, is_on=False)
    with_core = [
        layer for layer in layers if isinstance(dig(layer.values, ["tools", "core"], object()), list)
    ]
    for layer in {layer.trusted: layer for layer in with_core}.values():  # a later list replaces an earlier
        if not any(tool.partition("(")[0] == SKILL_TOOL for tool in layer.strings("tools", "core")):
            yield _CORE_TOOLS_RANK, _switch("", layer.file, is_on=False)


def _file_rules(survey: Survey, places: list[Path], tier: int) -> Iterator[Rule]:
    paths = [path for place in places for path in (sorted(place.glob("*.toml")) or [place])]
    for layer in survey.layers(SettingsFile(path) for path in paths if path.suffix == ".toml"):
        for rule in dig(layer.values, ["rule"], list[Any]()):
            if _governs_skills(rule):
                switch = _switch(dig(rule, ["argsPattern"], ""), layer.file, rule.get("decision") != "deny")
                yield tier + min(max(dig(rule, ["priority"], 0), 0), 999) / 1000, switch


def _governs_skills(rule: Any) -> bool:
    """The hook is not told the approval mode, so it assumes the default one."""
    return (
        not {SKILL_TOOL, "*"}.isdisjoint(strings(dig(rule, ["toolName"], object())))
        and not any(key in rule for key in _KEYS_FOR_OTHER_CALLS)
        and "default" in (strings(rule.get("modes")) or ["default"])
        and rule.get("interactive") is not False
    )


def _switch(arguments_pattern: str, file: SettingsFile, is_on: bool) -> Switch:
    return Switch(by_name, arguments_pattern, str(file.path), not file.project, is_on, _matches_arguments)


def _matches_arguments(name: str, pattern: str) -> bool:
    """The host searches the call's arguments as JSON, with a NUL on either side of each member."""
    try:
        return bool(re.search(pattern, f'{{\0"name":{json.dumps(name, ensure_ascii=False)}\0}}'))
    except re.error:
        return False
