"""Against the Agent Skills reference validator, `skills-ref`."""

import re

import pytest
from skills_ref.errors import ParseError
from skills_ref.parser import parse_frontmatter
from skills_ref.validator import validate_metadata

from skill_router import Skill
from skill_router.checks.spec import OUR_KEYS, spec_violations
from skill_router.library.fields import normal_key

HEAD = "---\nname: tides\ndescription: Tides.\n"
# The validator's words for each rule, and ours.
RULES = {
    "Unexpected fields": "it has the key",
    "exceeds 1024": "its description has",
    "exceeds 500": "its compatibility has",
    "(Skill|Directory) name": "its name is",
}


def refusals(file):
    try:
        values, _ = parse_frontmatter(file.read_text(encoding="utf-8"))
    except ParseError as error:
        return [str(error)], False
    others = {key: value for key, value in values.items() if normal_key(key) not in OUR_KEYS}
    return validate_metadata(others, file.parent), True


def agree(file):
    """On the verdict and, where the validator can read the file, on the rules that it breaks."""
    theirs, parsed = refusals(file)
    ours = [finding.cause for finding in spec_violations(Skill("any", "Any.", path=file))]
    rules = (
        (bool(re.search(their, str(theirs))), our in str(ours)) for their, our in RULES.items() if parsed
    )
    return bool(theirs) == bool(ours) and all(a == b for a, b in rules)


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        (f"{HEAD}license: MIT\nallowed-tools: Read\nmetadata:\n  risk: none\n---\n", True),
        (f"{HEAD}keywords: spring tide\nwhen_to_use: At sea.\n---\n", True),
        (f"{HEAD}---\n".replace("\n", "\r\n"), True),
        ("---\nname: ｔｉｄｅｓ\ndescription: '[Beta] a & b'\n---\n", True),
        (f"{HEAD}compatibility: {'a' * 500}\n---\n", True),
        (f"{HEAD}compatibility: {'a' * 501}\n---\n", False),
        (f"{HEAD}compatibility:\n  - linux\n---\n", False),
        (f"{HEAD}risk: none\n---\n", False),
        (f"{HEAD}tags: [sea]\n---\n", False),
        (f"{HEAD}metadata: {{a: b}}\n---\n", False),
        (f"{HEAD}license: &a MIT\n---\n", False),
        (f"{HEAD}license: !!str MIT\n---\n", False),
        (f"{HEAD}name: tides\n---\n", False),
        (f"\ufeff{HEAD}---\n", False),
        (f"\n{HEAD}---\n", False),
        ("---\nname: tides\ndescription: Use when: at sea\n---\n", False),
        ("---\nname: tides\ndescription: 'High --- low'\n---\n", False),
        ("---\nname: tides\ndescription: High --- low\n---\n", True),
        (f"---\nname: tides\ndescription: |\n  {'a' * 1024}\n---\n", False),
        ("---\nname: Tides\ndescription: Tides.\n---\n", False),
        ("", False),
    ],
)
def test_each_rule(write, text, valid):
    file = write({"tides/SKILL.md": f"{text}Name the harbour."}) / "tides" / "SKILL.md"
    assert (not refusals(file)[0], agree(file)) == (valid, True)


def test_the_whole_library(bench):
    files = sorted((bench / "library").rglob("SKILL.md"))
    assert len(files) > 1900
    assert [file for file in files if not agree(file)] == []
