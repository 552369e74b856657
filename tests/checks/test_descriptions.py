from dataclasses import replace

import pytest

from skill_router import Skill
from skill_router.checks.requests import OwnRequests

BODY = """\
## When to use

- "When is high water at the harbour tomorrow?"
- Look up the tide table for a port. Give local times.
- Not for river levels.

## Steps

Find the harbour in the tide table. Read high water and low water from the tide table of that harbour.
Say whether it is a spring tide or a neap tide, as a neap is lower than a spring.

## When not to use

- Baking sourdough bread, or any other sourdough.
"""
VAGUE = Skill("helper", "A handy assistant.", BODY)
RIVAL = Skill("sailing", "Plan a sailing passage between harbours, with the tides and the wind.")
BREAD = Skill("bread", "Bake sourdough bread. Feed the starter, shape the loaf and steam the oven.")


def test_requests_come_from_examples_and_the_body():
    requests = OwnRequests.of(replace(VAGUE, examples=["is the tide in?"]), BODY)
    assert requests.stated == (
        "is the tide in?",
        "When is high water at the harbour tomorrow?",
        "Look up the tide table for a port.",
    )
    assert {"tide", "harbour"} <= set(requests.key_words[:3])
    assert "sourdough" not in requests.key_words


@pytest.mark.parametrize(
    "exclusion",
    [
        "**Don't create for:**\n- {0}\n- {0}",
        "Do NOT use this skill for the following.\n\n1. {0}\n\n2. {0}",
        "**Avoid**\n* {0},\n  {0}",
        "- Skip it for:\n  - {0}\n  - {0}",
        "__Not__ a fit:\n{0}\n{0}",
        "### Poor fit\n- {0}\n#### More\n- {0}\n### Good fit",
        '| Not for | Use |\n|---|---|\n| "{0}" | other |\n| "{0}" | other |',
        "> Out of scope:\n> - {0}\n> - {0}",
        '- Never for "{0}"',
        "- ❌ {0}",
    ],
)
def test_what_a_body_rules_out_is_no_request(exclusion):
    ruled_out = exclusion.format("Baking sourdough bread")
    body = f'## When to use\n- Find the tide table\n\n{ruled_out}\n\nAlso for:\n- "the tide doesn\'t turn"'
    requests = OwnRequests.of(VAGUE, body)
    assert requests.stated == ("Find the tide table", "the tide doesn't turn")
    assert requests.key_words == ("tide",)


def test_a_weak_description_names_the_winner_and_words_that_cure_it(found):
    [finding] = found("weak", VAGUE, RIVAL, BREAD)
    assert finding.skills == ("helper",)
    assert "sailing" in finding.cause
    words = finding.fix.partition("such as ")[2]
    assert "tide" in words
    assert found("weak", replace(VAGUE, description=f"Look up {words}."), RIVAL, BREAD) == []


@pytest.mark.parametrize("flag", ["manual_only", "always"])
def test_a_skill_that_meaning_does_not_select_is_not_rated(found, flag):
    assert found("weak", replace(VAGUE, **{flag: True}), RIVAL, BREAD) == []
