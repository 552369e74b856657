"""OpenCode's permissions: the last rule that matches the tool and the skill's name decides."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from skill_router.hosts.settings.files import dig
from skill_router.hosts.survey import Layer
from skill_router.hosts.switches import Switch, by_name


class _Action(NamedTuple):
    is_allowed: bool
    layer: Layer


_Rules = dict[str, _Action | dict[str, _Action]]  # by pattern of tools, then by pattern of skills


def permission_switches(layers: list[Layer], agent: str) -> Iterator[Switch]:
    """An agent's rules follow the general ones. A project's are merged apart, so they reorder none."""
    general: list[list[str]] = [[]]
    of_agent = [["agent", agent], ["mode", agent]]
    for trusted in (True, False):
        own = [layer for layer in layers if layer.trusted == trusted]
        for sections in (general, of_agent):
            yield from _switches(
                _merged((layer, dig(layer.values, keys, {})) for keys in sections for layer in own)
            )


def _merged(sections: Iterable[tuple[Layer, dict[str, Any]]]) -> _Rules:
    """As the host merges them: a pattern keeps its first place, and takes its last value."""
    tools: _Rules = {}
    permissions: _Rules = {}
    for layer, section in sections:
        for tool, is_on in dig(section, ["tools"], dict[str, Any]()).items():
            tools[tool] = _Action(str(is_on).lower() != "false", layer)  # frontmatter gives it as text
        for tool, rule in _by_pattern(section.get("permission")).items():
            if isinstance(rule, dict):
                actions = {pattern: _Action(action != "deny", layer) for pattern, action in rule.items()}
                earlier = permissions.get(tool)
                permissions[tool] = earlier | actions if isinstance(earlier, dict) else actions
            else:
                permissions[tool] = _Action(rule != "deny", layer)
    return tools | permissions


def _switches(rules: _Rules) -> Iterator[Switch]:
    for tool, rule in rules.items():
        if _matches("skill", tool):
            for pattern, (is_allowed, layer) in _by_pattern(rule).items():
                yield Switch(by_name, pattern, str(layer.file.path), layer.trusted, is_allowed, _matches)


def _by_pattern(rule: Any) -> dict[str, Any]:
    """A bare action applies to everything."""
    return rule if isinstance(rule, dict) else {"*": rule} if rule else {}


def _matches(name: str, pattern: object) -> bool:
    """Only `*` and `?` are wildcards, and a final ` *` may match nothing."""
    glob = str(pattern).replace("[", "[[]")
    return fnmatchcase(name, glob) or fnmatchcase(name, glob.removesuffix(" *"))
