"""Each labelled message, set against many catalogues: its own, parts of it, and ones where nothing fits."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from catalogues import (
    OTHER_SUITES,
    SKILL_SUITES,
    Catalogue,
    chatter,
    large_library,
    own_catalogues,
    public_suite,
    turns,
)

from skill_router.evaluation import Case
from skill_router.evaluation.runner import OFF_TOPIC_STEP
from skill_router.routing.features import Evidence

UNRELATED = ("nvidia", "pm", "salesforce", "buildkite")  # no skill of one serves the cases of another
SUBSET_SIZES = (1, 2, 3, 5, 10, 30, 100, 300)
CASES_PER_SUBSET = 6
SEVERAL = ("several", "long", "multi")  # in other groups, several relevant ids are alternatives
JOINS = (" Also, ", " and ", ", then ", ". ", "\n- ")
KIND_WEIGHTS = {"chatter": 3.0, "several": 1.0}
# Real skill suites count most, and the small ones for more than their size.
SOURCE_WEIGHTS = {"nvidia": 2.0, "pm": 2.0, "salesforce": 2.5, "addy": 3.5, "sdd": 3.5, "buildkite": 3.5}


@dataclass(frozen=True)
class Episode:
    kind: str
    source: str  # the suite that the message comes from
    catalogue: Catalogue
    case: Case
    foreign: bool = False  # the words match nothing, as when a multilingual model meets another language

    @property
    def weight(self) -> float:
        return KIND_WEIGHTS.get(self.kind, 1.0) * SOURCE_WEIGHTS.get(self.source, 1.0)

    @property
    def is_single(self) -> bool:
        return not self.case.history and self.case.group not in SEVERAL

    @cached_property
    def relevant(self) -> list[int]:
        return self.catalogue.rows(self.case.relevant or ())

    @cached_property
    def forbidden(self) -> list[int]:
        return self.catalogue.rows(self.case.forbidden)

    def evidence(self, text: str | None = None) -> Evidence:
        return self.catalogue.evidence(self.case.query if text is None else text, self.foreign)


def episodes(bench: Path, encoder) -> list[Episode]:
    chance = random.Random(0)
    suites = {name: public_suite(bench, name, encoder) for name in SKILL_SUITES + OTHER_SUITES}
    library, own = large_library(bench, encoder), own_catalogues(encoder)
    clinc = suites["clinc150"]
    suites["clinc150"] = replace(clinc, cases=clinc.cases[::3])  # it would outnumber the skill suites
    rich = [*(suites[name] for name in SKILL_SUITES), library]
    bare = [catalogue.without_bodies() for catalogue in rich]
    unrelated = [suites[name] for name in UNRELATED]

    found = [
        Episode("labelled", c.name, c, case) for c in [*suites.values(), library, *own] for case in c.cases
    ]
    for catalogue in bare:
        found += [Episode("varied", catalogue.name, catalogue, case) for case in _single(catalogue)[::3]]
    for catalogue in rich[:-1]:
        padded = catalogue.padded(library)
        found += [Episode("padded", catalogue.name, padded, case) for case in _single(catalogue)[::2]]
    for catalogue in [*rich, bare[-1], suites["toole"], *own]:
        found += _in_subsets(catalogue, chance)

    # Real tasks for which the catalogue has no skill. The benchmark's off-topic cases are left for scoring.
    for source in [*unrelated, library]:
        cases = [case for number, case in enumerate(_single(source)) if number % OFF_TOPIC_STEP]
        found += _strays(source.name, cases, [c for c in unrelated if c is not source], chance)
    for source in own:
        found += _strays("own", _single(source), [c for c in own if c is not source], chance)
    scraps = [
        _subset(chance.choice([library, bare[-1]]), chance.choice(SUBSET_SIZES[:6]), chance)
        for _ in range(200)
    ]
    for source in rich[:-1]:
        found += _strays(source.name, _single(source)[::3], scraps, chance)
    for targets in (rich[:-1], rich[:-1], [library], [library], [*own, *scraps, *bare]):
        found += [Episode("chatter", "own", chance.choice(targets), case) for case in chatter()]
    found += [replace(episode, foreign=True) for episode in found[::15] if episode.is_single]

    for catalogue in [*rich, *own, suites["toole"], suites["clinc150"]]:
        found += _joined(catalogue, chance)
    replies = [case for catalogue in own for case in catalogue.cases if case.group in ("followup", "idle")]
    for catalogue in [*rich, *bare]:
        found += _continued(catalogue, replies, chance)
    return found


def _single(catalogue: Catalogue) -> list[Case]:
    return [c for c in catalogue.cases if c.relevant and not c.history and c.group not in SEVERAL]


def _subset(catalogue, size, chance, needed=()):
    rows = {row for row, skill in enumerate(catalogue.skills) if skill.id in needed}
    others = [row for row in range(len(catalogue.skills)) if row not in rows]
    return catalogue.subset(
        sorted([*rows, *chance.sample(others, min(max(size - len(rows), 0), len(others)))])
    )


def _in_subsets(catalogue, chance) -> Iterator[Episode]:
    """Smaller catalogues that hold a case's skill; in broad ones, also cases whose skills are all absent."""
    cases = _single(catalogue)
    broad = catalogue.name in ("library", "toole", "own")
    for _ in range(len(cases) // CASES_PER_SUBSET):
        size = min(chance.choice(SUBSET_SIZES), len(catalogue.skills) // 2)
        subset = _subset(catalogue, size, chance, needed=chance.choice(cases).relevant[:1])
        ids = {skill.id for skill in subset.skills}
        served = [case for case in cases if not ids.isdisjoint(case.relevant)]
        unserved = [replace(case, relevant=()) for case in cases if broad and ids.isdisjoint(case.relevant)]
        for kind, pool in (("varied", served), ("stray", unserved)):
            yield from (
                Episode(kind, catalogue.name, subset, case) for case in chance.sample(pool, min(3, len(pool)))
            )


def _strays(source, cases, targets, chance) -> list[Episode]:
    return [Episode("stray", source, chance.choice(targets), Case(case.query, ())) for case in cases]


def _joined(catalogue, chance) -> Iterator[Episode]:
    """Two or three requests in one message."""
    cases = _single(catalogue)
    for _ in range(min(len(cases) // 6, 150)):
        parts = chance.sample(cases, chance.choice([2, 2, 3]))
        query = chance.choice(JOINS).join(part.query for part in parts)
        relevant = [id for part in parts for id in part.relevant]
        yield Episode("several", catalogue.name, catalogue, Case(query, relevant, group="several"))


def _continued(catalogue, replies, chance) -> Iterator[Episode]:
    """A request, and after it a follow-up, a goodbye or a new request."""
    cases = _single(catalogue)
    for first in chance.sample(cases, 50):
        history, reply = turns([first.query]), chance.choice(replies)
        for case in (Case(reply.query, reply.relevant and first.relevant), chance.choice(cases)):
            yield Episode("continued", catalogue.name, catalogue, replace(case, history=history))
