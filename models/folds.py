"""Which messages and skills each fit must not see, so that it can be scored on them."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from labelled import LIBRARY, Labelled, Source

from skill_router import Skill
from skill_router.evaluation import Case
from skill_router.evaluation.runner import OFF_TOPIC_STEP
from skill_router.index.terms import fold as fold_case

FOLDS = ("a", "b", "c")
SHIPPED = "shipped"  # the fit that leaves out no fold
HELD_OUT = Path(__file__).with_name("held-out")
# A suite stays with the sessions that use its skills, and with any suite of the same origin.
SUITES = {
    "a": ("nvidia", "sdd", "toole", "uipath", "amd"),
    "b": ("addy", "golang", "pm", "clinc150", "mongodb", "gbrain"),
    "c": ("magnus919", "salesforce", "buildkite", "dialogues", "ruby-rails", "elixir", "confluent"),
}
NEVER_FITTED = ("multilingual",)
LENDERS = ("nvidia", "pm", "salesforce", "buildkite")  # no skill of one serves the cases of another


def fold_of(name: str) -> str:
    """Of a suite. Session suites are named FAMILY-CATALOGUE, and a family of people stays together."""
    family = name.partition("-")[0]
    listed = (fold for fold, names in SUITES.items() if name in names or family == fold)
    return next(listed, _dealt(family))


class Folds:
    def __init__(self, labelled: Labelled) -> None:
        self._of_message: dict[str, set[str]] = defaultdict(set)
        self._of_skill: dict[str, set[str]] = defaultdict(set)
        public = [source for source in labelled.sources if not source.own]
        self.scored_suites = {source.name for source in public}
        for source in public:
            for case in filter(labelled.is_public, source.cases):
                self._of_message[_key(case.query)].add(fold_of(source.name))
            for skill in source.skills:
                for key in (skill.id, _key(skill.description)):
                    self._of_skill[key].add(fold_of(source.name))
        everywhere = (case for source in public for case in _scored_everywhere(source, labelled))
        for case in [*labelled.no_skill, *everywhere]:
            self._of_message[_key(case.query)].update([*FOLDS, SHIPPED])
        self.overlap = sorted({text for text in _own_messages(labelled) if _key(text) in self._of_message})

        # The ranker must learn from work heads that never saw a message, so ours are dealt to folds too.
        for source in labelled.sources:
            for case in source.cases:
                by_source = source.name != LIBRARY
                fold = fold_of(source.name) if by_source else _dealt(case.query)
                self._of_message.setdefault(_key(case.query), {fold})

    def refuse_overlap(self) -> None:
        if self.overlap:
            listed = "\n".join(f"  {text[:100]!r}" for text in self.overlap)
            raise SystemExit(f"Our labels hold messages that the fit is scored on. Remove them:\n{listed}")

    def hiding(self, message: str) -> frozenset[str]:
        """The fits that must not see a message, whatever its case and punctuation."""
        return frozenset(self._of_message.get(_key(message), ()))

    def hiding_skill(self, skill: Skill) -> frozenset[str]:
        """A scored skill is hidden wherever its id or its description turns up."""
        return frozenset(self._of_skill[skill.id] | self._of_skill[_key(skill.description)])


def _scored_everywhere(source: Source, labelled: Labelled) -> list[Case]:
    cases = list(filter(labelled.is_public, source.cases))
    if source.name in LENDERS:
        return [case for case in cases if case.relevant][::OFF_TOPIC_STEP]
    return cases if source.name in NEVER_FITTED else []


def _own_messages(labelled: Labelled) -> Iterator[str]:
    cases = [case for source in labelled.sources for case in source.cases if not labelled.is_public(case)]
    yield from (case.query for case in [*cases, *labelled.chatter, *labelled.closings])
    yield from (asking.message for asking in labelled.askings if asking.own)
    yield from labelled.replies


def _key(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold_case(text))) or text


def _dealt(text: str) -> str:
    return FOLDS[zlib.crc32(text.encode()) % len(FOLDS)]
