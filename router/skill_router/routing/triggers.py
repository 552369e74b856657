"""The conditions that a skill declares: keywords, regexes, commands, and patterns over the work at hand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from skill_router.index.rarity import is_everyday
from skill_router.library.patterns import globs_match, regex
from skill_router.routing.keywords import SEARCHED_CHARACTERS, KeywordSearch
from skill_router.text.user_text import ends
from skill_router.values.reasons import Reason, Why
from skill_router.values.skill import Skill
from skill_router.values.unicode import fold, without_surrogates

_MORE_OF_COMMAND = re.compile(r"[\w/-]")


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
        entity = without_surrogates(self.entity or "")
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
    """A skill whose triggers match, with a reason for each."""

    skill: Skill
    reasons: tuple[Reason, ...]
    weak: bool  # the only evidence is one everyday word


def has_triggers(skill: Skill) -> bool:
    return bool(skill.keywords or skill.regexes or skill.commands or skill.has_patterns)


def fired(skills: Iterable[Skill], message: str, situation: Situation) -> Iterator[Fired]:
    text = ends(message, SEARCHED_CHARACTERS)
    search = KeywordSearch(message)
    for skill in skills:
        keywords = list(dict.fromkeys(filter(None, map(search.find, skill.keywords))))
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


def _starts_with(text: str, command: str) -> bool:
    return fold(text[: len(command)]) == fold(command) and not _MORE_OF_COMMAND.match(text, len(command))
