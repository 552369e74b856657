"""Keywords and regexes that would select a skill for messages that have nothing to do with it."""

import re
from collections.abc import Iterator

from skill_router.checks.finding import Finding
from skill_router.index.rarity import rarity
from skill_router.index.terms import terms
from skill_router.library.patterns import regex
from skill_router.values.skill import Skill

# A keyword whose rarity is below either threshold is common. In 2,155 sample messages, they flag 1,112 of
# 4,040 words, including 287 of the 360 that occur in at least 0.5% of messages. "python" and "pdf" pass.
COMMON_IN_ENGLISH = 0.6
COMMON_IN_SKILLS = 0.2

EVERYDAY_MESSAGES = (
    "Thanks, that's all for today.",
    "yes, go ahead",
    "No, I meant the other one. Can you try that again please?",
    "hello, how are you?",
    "What is this, and how do I make it a bit shorter?",
    "ok, give me 5 more",
)


def loose_triggers(skill: Skill) -> Iterator[Finding]:
    if skill.always or skill.manual_only or not skill.active:
        return
    if common := list(filter(_is_common, dict.fromkeys(skill.keywords))):
        cause = f"the keyword{'s' if len(common) > 1 else ''} {', '.join(map(repr, common))}"
        fix = "use a longer phrase, or leave it to the description"
        yield Finding.about(skill, kind="trigger", cause=cause, fix=fix)
    for pattern in skill.regexes:
        if message := next(filter(regex(pattern).search, EVERYDAY_MESSAGES), None):
            cause = f"the regex {pattern} matches {message!r}"
            yield Finding.about(skill, kind="trigger", cause=cause, fix="narrow the regex")


def _is_common(keyword: str) -> bool:
    """One common word, alone or among function words. Two content words rarely match by accident."""
    content = terms(keyword)
    if len(content) > 1 or not re.fullmatch(r"[A-Za-z' -]+", keyword):
        return False
    in_english, in_skills = rarity(content)
    return bool(((in_english < COMMON_IN_ENGLISH) | (in_skills < COMMON_IN_SKILLS)).all())
