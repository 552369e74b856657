"""The conditions that a skill declares: keywords, regexes, commands, and patterns over the work at hand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from skill_router.index.rarity import is_everyday
from skill_router.index.terms import fold
from skill_router.library.patterns import globs_match, regex
from skill_router.routing.mentions import LETTER
from skill_router.text.user_text import ends
from skill_router.values.reasons import Reason, Why
from skill_router.values.skill import Skill

SEARCHED_CHARACTERS = 20_000

_SEPARATORS = re.compile(r"[\s\u2010-\u2015-]+")


@dataclass(frozen=True, slots=True)
class Situation:
    """What the agent is working on."""

    files: Sequence[str] = ()
    entity: str | None = None
    module: str | None = None

    def rules_out(self, skill: Skill) -> bool:
        """Whether the skill is restricted to paths, and none of the files is among them."""
        return bool(self.files and skill.paths) and not self._has_file(*skill.paths)

    def fits_patterns(self, skill: Skill) -> bool:
        entity = (self.entity or "").encode(errors="replace").decode()  # RE2 refuses half a surrogate pair
        return (
            skill.has_patterns
            and (not skill.file_pattern or self._has_file(skill.file_pattern))
            and (not skill.entity_pattern or bool(entity and regex(skill.entity_pattern).search(entity)))
            and (not skill.module_pattern or globs_match([skill.module_pattern], self.module or ""))
        )

    def _has_file(self, *patterns: str) -> bool:
        return any(globs_match(patterns, file) for file in self.files)


@dataclass(frozen=True, slots=True)
class Fired:
    skill: Skill
    reasons: tuple[Reason, ...]
    weak: bool  # the only evidence is one everyday word


def has_triggers(skill: Skill) -> bool:
    return bool(skill.keywords or skill.regexes or skill.commands or skill.has_patterns)


def fired(skills: Iterable[Skill], message: str, situation: Situation) -> Iterator[Fired]:
    text = ends(message, SEARCHED_CHARACTERS)
    plain = _plain(text)
    for skill in skills:
        keywords = [key for key in dict.fromkeys(map(_plain_keyword, skill.keywords)) if _holds(plain, key)]
        reasons = [
            Reason(Why.COMMAND, (command,)) for command in skill.commands if _starts_with(text, command)
        ]
        reasons += [
            Reason(Why.REGEX, (pattern,)) for pattern in skill.regexes if text and regex(pattern).search(text)
        ]
        reasons += [Reason(Why.KEYWORD, (keyword,)) for keyword in keywords]
        if situation.fits_patterns(skill):
            patterns = filter(None, (skill.file_pattern, skill.entity_pattern, skill.module_pattern))
            reasons.append(Reason(Why.PATTERNS, tuple(patterns)))
        if reasons:
            weak = len(reasons) == len(keywords) == 1 and is_everyday(keywords[0])
            yield Fired(skill, tuple(reasons), weak)


def _plain(text: str) -> str:
    return _SEPARATORS.sub(" ", fold(text).replace("’", "'")).strip()


_plain_keyword = lru_cache(maxsize=65_536)(_plain)


def _holds(text: str, keyword: str) -> bool:
    return bool(keyword) and keyword in text and bool(_whole(keyword).search(text))


@lru_cache(maxsize=1024)
def _whole(keyword: str) -> re.Pattern[str]:
    """Only an edge that is a letter or digit needs a boundary: `c++`, `.net` and CJK words have none."""
    before = rf"(?<!{LETTER}|_)" if re.match(LETTER, keyword[0]) else ""
    after = rf"(?!{LETTER}|_|[+#]++(?!\w))" if re.match(LETTER, keyword[-1]) else ""
    return re.compile(before + re.escape(keyword) + after)


def _starts_with(text: str, command: str) -> bool:
    return bool(re.match(rf"{re.escape(command)}(?![\w/-])", text, re.IGNORECASE))
