"""One labelled message, set against one catalogue."""

from dataclasses import dataclass
from functools import cached_property

from catalogues import Catalogue

from skill_router.evaluation import Case
from skill_router.index.index import Index
from skill_router.index.postings import TEXT
from skill_router.routing.features import Evidence

ONE_LINE_TERMS, LONG_SKILL_TERMS = 100, 330  # skills with less text than the first are tools or intents
# With short skills, and with long ones: a wrong pick of those wastes more, so caution counts for more.
KIND_WEIGHTS = {
    "chatter": (3.0, 3.0),
    "continued": (0.5, 0.5),
    "several": (3.0, 0.8),
    "part": (1.0, 1.0),
    "stray": (1.0, 1.25),
    "session": (3.0, 3.0),
}
ONE_LINE_WEIGHT = 1.5  # of a request among tools or bare descriptions, or the gate grows too shy with them
EXAMPLES_WEIGHT = 1.5  # of a stray among skills with examples; at 3, clinc150 loses 6 points of served
# Real skill suites count most, and the small ones for more than their size.
SOURCE_WEIGHTS = {"nvidia": 2.0, "pm": 2.0, "salesforce": 2.5, "addy": 3.5, "sdd": 3.5, "buildkite": 3.5}


@dataclass(frozen=True)
class Episode:
    kind: str
    source: str  # the suite that the message comes from
    catalogue: Catalogue
    case: Case
    foreign: bool = False  # the words match nothing, as when a multilingual model meets another language
    is_need: bool = False  # in a session, it has relevant skills, and none was relevant earlier
    fold: str = ""  # one whose work head never saw the message
    hidden: frozenset[str] = frozenset()  # the fits that must not see it

    @property
    def weight(self) -> float:
        terms = self.catalogue.index.mean_lengths[TEXT]
        usual = ONE_LINE_WEIGHT if terms < ONE_LINE_TERMS and not self.catalogue.has_examples else 1.0
        of_kind = KIND_WEIGHTS.get(self.kind, (usual, usual))[int(terms > LONG_SKILL_TERMS)]
        if self.kind == "stray" and self.catalogue.has_examples:
            of_kind *= EXAMPLES_WEIGHT
        return of_kind * SOURCE_WEIGHTS.get(self.source, 1.0)

    @property
    def index(self) -> Index:
        return self.catalogue.index_for(self.fold)

    @cached_property
    def relevant(self) -> list[int]:
        return self.catalogue.rows(self.case.relevant)

    @cached_property
    def acceptable(self) -> list[int]:
        return self.catalogue.rows(self.case.acceptable)

    def evidence(self, text: str | None = None) -> Evidence:
        return self.catalogue.evidence(self.case.query if text is None else text, self.fold, self.foreign)
