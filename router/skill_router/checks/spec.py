"""The Agent Skills spec's rules for names and descriptions. We load what breaks them; a host may not."""

import re
from collections.abc import Iterator

from skill_router.checks.finding import Finding
from skill_router.library.fields import as_text
from skill_router.library.files import Unusable, read_text
from skill_router.library.frontmatter import read_frontmatter, split_frontmatter
from skill_router.values.skill import Skill

MAX_NAME_CHARACTERS = 64
MAX_DESCRIPTION_CHARACTERS = 1024

_NAME = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


def spec_violations(skill: Skill) -> Iterator[Finding]:
    if not skill.path or skill.path.name.lower() != "skill.md":
        return
    try:  # a Skill no longer tells what was written from what stood in for it
        values = read_frontmatter(split_frontmatter(read_text(skill.path))[0]).values
    except Unusable:
        return  # it broke after loading, which the reading of its body reports
    name, description = as_text(values.get("name", "")), as_text(values.get("description", ""), prose=True)
    for cause, fix in _violations(name, description, skill.path.parent.name):
        yield Finding.about(skill, kind="spec", cause=cause, fix=fix)


def _violations(name: str, description: str, folder: str) -> Iterator[tuple[str, str]]:
    if not description:
        yield "it has no description", "add one that says what the skill does and when to use it"
    elif len(description) > MAX_DESCRIPTION_CHARACTERS:
        cause = f"its description has {len(description):,} characters"
        yield cause, f"shorten it to {MAX_DESCRIPTION_CHARACTERS:,}"
    if not name:
        yield "it has no name", "give it its folder's name"
    elif len(name) > MAX_NAME_CHARACTERS or name != name.lower() or not _NAME.fullmatch(name):
        fix = f"use up to {MAX_NAME_CHARACTERS} lower-case letters, digits and single hyphens"
        yield f"its name is {name[:100]!r}", fix
    elif name != folder:
        yield f"its name is {name!r}, in the folder {folder!r}", "give it its folder's name"
