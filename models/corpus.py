"""The work head's training data: texts as the encoder reads them, their kinds of work, and who needs whom."""

from random import Random
from typing import Any

from folds import Folds
from head_fit import Corpus, Texts
from labelled import Labelled, Source

from skill_router import Skill
from skill_router.evaluation import Case
from skill_router.index.passages import passages
from skill_router.index.work import FittedEncoder
from skill_router.routing.meaning import as_read

MOST_CASES = 400  # of a suite that is not sessions
# A message comes from a real session, one that we wrote, a tidy suite, or our prompts with no catalogue.
REAL, WRITTEN, TIDY, LOOSE = "real", "written", "tidy", "loose"
TIDY_WEIGHT = 0.5


def corpus_of(labelled: Labelled, folds: Folds, encoder: FittedEncoder) -> Corpus:
    messages: dict[str, Any] = {}
    skills: dict[str, Any] = {}

    def entry(table: dict[str, Any], text: str, hiding: frozenset[str], **rest: Any) -> Any:
        found = table.setdefault(text, {"text": text, "number": len(table), "hidden": set(), **rest})
        found["hidden"] |= hiding
        return found

    def message(text: str, origin: str) -> Any:
        return entry(messages, as_read(text), folds.hiding(text), origin=origin, cases={})

    def skill(each: Skill) -> Any:
        return entry(skills, passages(each).heading, folds.hiding_skill(each), skill=each)

    catalogues = {}
    for source in sorted(labelled.sources, key=lambda source: (not source.is_sessions, source.own)):
        number = {each.id: skill(each)["number"] for each in source.skills}
        catalogues[source.name] = list(number.values())
        origin = TIDY if not source.is_sessions else WRITTEN if source.own else REAL
        for case in _cases(source):
            message(case.query, origin)["cases"][source.name] = {
                "relevant": [number[id] for id in case.relevant or () if id in number],
                "acceptable": [number[id] for id in case.acceptable if id in number],
                "weight": TIDY_WEIGHT if origin == TIDY else 1,
            }
    for asking in labelled.askings:
        message(asking.message, LOOSE if asking.own else REAL)["kinds"] = [asking.asked, asking.nearby]
    for offering in labelled.offerings:
        skill(offering.skill)["kinds"] = [offering.general, offering.tied]

    kinds = sorted({kind for offering in labelled.offerings for kind in (*offering.general, *offering.tied)})
    offers = encoder.read_skills([each["skill"] for each in skills.values()])
    return Corpus(
        Texts.of(list(messages.values()), encoder.read(list(messages)), kinds),
        Texts.of(list(skills.values()), offers, kinds),
        catalogues,
    )


def _cases(source: Source) -> list[Case]:
    if source.is_sessions:
        return list(source.cases)
    cases = [case for case in source.cases if case.relevant is not None and not case.history]
    return Random(0).sample(cases, min(len(cases), MOST_CASES))
