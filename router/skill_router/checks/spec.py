"""What the Agent Skills reference validator rejects, except our own keys. A host may reject it too."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from skill_router.checks.finding import Finding
from skill_router.library.fields import as_text, normal_key
from skill_router.library.files import Unusable, read_text
from skill_router.library.frontmatter import Frontmatter, read_frontmatter, split_frontmatter
from skill_router.values.skill import Skill

MAX_NAME_CHARACTERS = 64
MAX_CHARACTERS = {"description": 1024, "compatibility": 500}
SPEC_KEYS = ("name", "description", "license", "allowed-tools", "metadata", "compatibility")
OUR_KEYS = frozenset(
    normal_key(key)
    for key in """display_name aliases when_to_use examples tags threshold keywords triggers always auto_load
    priority_weight paths disable-model-invocation active depends-on toolsets files version file_pattern
    entity_pattern module_pattern""".split()  # noqa: SIM905
)

Violations = Iterator[tuple[str, str]]  # cause and fix

_NAME = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_IN_BLOCKS = "write each item on a line of its own, or put the text in quotes"
_NOT_STRICT = {  # the validator reads a subset of YAML
    yaml.FlowSequenceStartToken: ("a list in [brackets]", _IN_BLOCKS),
    yaml.FlowMappingStartToken: ("a mapping in {braces}", _IN_BLOCKS),
    yaml.AnchorToken: ("an &anchor", "write the value out, or put the text in quotes"),
    yaml.TagToken: ("a !tag", "delete it, or put the text in quotes"),
}


def spec_violations(skill: Skill) -> Iterator[Finding]:
    if not skill.path or skill.path.name.lower() != "skill.md":
        return
    try:  # the file is read again, because a Skill does not show which values are defaults
        frontmatter = read_frontmatter(split_frontmatter(read_text(skill.path))[0])
        fenced = skill.path.read_bytes().startswith(b"---")
    except (Unusable, OSError):
        return  # it changed after loading, and the size check reports that
    values = frontmatter.values
    for cause, fix in (*_syntax(frontmatter, fenced), *_keys(values), *_name(values, skill.path.parent.name)):
        yield Finding.about(skill, kind="spec", cause=cause, fix=fix)


def _syntax(frontmatter: Frontmatter, fenced: bool) -> Violations:
    if frontmatter.text and not fenced:
        yield "it does not start with ---", "delete what comes first, and save it without a byte order mark"
    if frontmatter.repairs:
        yield "its frontmatter is not valid YAML", "correct it, or put the text in quotes"
        return
    if "---" in frontmatter.text and not _is_complete_frontmatter(frontmatter.text.partition("---")[0]):
        yield "its frontmatter has ---, which the validator takes for its end", "use another dash"
    with suppress(yaml.YAMLError):
        tokens: Iterator[Any] = yaml.scan(frontmatter.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for form, fix in dict.fromkeys(_NOT_STRICT[type(t)] for t in tokens if type(t) in _NOT_STRICT):
            yield f"its frontmatter has {form}", fix


def _is_complete_frontmatter(text: str) -> bool:
    start = read_frontmatter(text)
    return not start.repairs and {"name", "description"} <= start.values.keys()


def _keys(values: dict[str, Any]) -> Violations:
    if others := sorted(key for key in values if key not in SPEC_KEYS and normal_key(key) not in OUR_KEYS):
        cause = f"it has the key{'s' * (len(others) > 1)} {', '.join(key[:40] for key in others[:20])}"
        yield cause, "move other keys than the spec's under metadata, unless your host reads them"
    if not as_text(values.get("description", ""), prose=True):
        yield "it has no description", "add one that says what the skill does and when to use it"
    for key, limit in MAX_CHARACTERS.items():
        if not isinstance(value := values.get(key, ""), str):
            yield f"its {key} is not text", "put it on one line, in quotes"
        elif len(value) > limit:
            yield f"its {key} has {len(value):,} characters", f"shorten it to {limit:,}"


def _name(values: dict[str, Any], folder: str) -> Violations:
    if not (name := unicodedata.normalize("NFKC", as_text(values.get("name", "")))):
        yield "it has no name", "give it its folder's name"
    elif len(name) > MAX_NAME_CHARACTERS or name != name.lower() or not _NAME.fullmatch(name):
        fix = f"use up to {MAX_NAME_CHARACTERS} lower-case letters, digits and single hyphens"
        yield f"its name is {name[:100]!r}", fix
    elif name != unicodedata.normalize("NFKC", folder):
        yield f"its name is {name!r}, in the folder {folder!r}", "give it its folder's name"
