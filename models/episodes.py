"""Each labelled message, set against many catalogues: its own, parts of it, and ones where nothing fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random

import labelled
import numpy as np
from catalogues import Catalogue, is_single

from skill_router import Encoder
from skill_router.evaluation import Case
from skill_router.evaluation.runner import OFF_TOPIC_STEP
from skill_router.index.postings import TEXT
from skill_router.routing.features import Evidence

SUBSET_SIZES = (1, 2, 3, 5, 10, 30, 100, 300)
CASES_PER_SUBSET = 6
FIELDS = 120
LONG_SKILL_TERMS = 330
JOINS = (" Also, ", " and ", ", then ", ". ", "\n- ")
# With short skills, and with long ones: a wrong pick of those wastes more, so caution counts for more.
KIND_WEIGHTS = {"chatter": (3.0, 3.0), "continued": (0.5, 0.5), "several": (2.0, 0.6), "stray": (1.0, 1.25)}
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
        is_long = self.catalogue.index.mean_lengths[TEXT] > LONG_SKILL_TERMS
        return KIND_WEIGHTS.get(self.kind, (1.0, 1.0))[int(is_long)] * SOURCE_WEIGHTS.get(self.source, 1.0)

    def involves(self, suite: str) -> bool:
        return suite in (self.source, self.catalogue.name, self.catalogue.padding)

    @cached_property
    def relevant(self) -> list[int]:
        return self.catalogue.rows(self.case.relevant or ())

    def evidence(self, text: str | None = None) -> Evidence:
        return self.catalogue.evidence(self.case.query if text is None else text, self.foreign)


def episodes(bench: Path, encoder: Encoder) -> list[Episode]:
    chance = Random(0)
    real = [labelled.public_suite(bench, name, encoder) for name in labelled.SKILL_SUITES]
    tools, intents, services = (labelled.public_suite(bench, name, encoder) for name in labelled.OTHER_SUITES)
    intents = replace(intents, cases=intents.cases[::3])  # it would outnumber the skill suites
    library, own = labelled.large_library(bench, encoder), labelled.own_catalogues(encoder)
    bare = [catalogue.without_bodies() for catalogue in [*real, library]]
    unrelated = [catalogue for catalogue in real if catalogue.name in labelled.UNRELATED]

    # Catalogues of every size and richness.
    found = []
    for catalogue in [*real, tools, intents, services, library, *own]:
        found += _against(catalogue, catalogue.cases, "labelled")
    for catalogue in bare:
        found += _against(catalogue, catalogue.requests[::3])
    for catalogue in real:
        found += _against(catalogue.padded(library), catalogue.requests[::2])
    for catalogue in [*real, library, bare[-1], tools, *own]:
        found += _in_subsets(catalogue, chance)

    # Real tasks for which the catalogue has no skill.
    for source in [*unrelated, library]:
        found += _strays(source.name, _unlent(source), [c for c in unrelated if c is not source], chance)
    for source in own:
        found += _strays("own", source.requests, [c for c in own if c is not source], chance)
    scraps = [
        chance.choice([library, bare[-1]]).sample(chance.choice(SUBSET_SIZES[:6]), chance) for _ in range(200)
    ]
    for source in real:
        found += _strays(source.name, _unlent(source)[::2], scraps, chance)
    for _ in range(FIELDS):
        found += _in_one_field(library, chance)

    # Examples raise every cosine, the wrong ones too.
    shown = [c.with_examples(chance.choice([2, 4, 8]), chance) for c in [*own, *real[1:], tools]]
    for catalogue in shown:
        cases = [case for case in catalogue.cases if not case.history]
        found += _against(catalogue, cases[:: 1 + len(cases) // 300])
        found += _in_subsets(catalogue, chance) if catalogue.name == tools.name else []
        found += _strays(real[0].name, chance.sample(_unlent(real[0]), 30), [catalogue], chance)

    for catalogue in [*own, *own, *real[1:], tools]:
        excluding = catalogue.with_exclusions(chance)
        found += _against(excluding, _some(excluding.cases, 150, chance))

    for targets in (real, real, [library], [library], [*own, *scraps, *bare], shown):
        found += _strays("own", labelled.no_skill("chatter"), targets, chance, "chatter")
    found += [replace(episode, foreign=True) for episode in found[::15] if is_single(episode.case)]

    for catalogue in [*real, library, *own, tools, intents]:
        found += _joined(catalogue, chance)
    replies = [case.query for catalogue in own for case in catalogue.cases if case.group == "followup"]
    for catalogue in [*real, library, *bare, *own]:
        elsewhere = chance.choice([c for c in own if c is not catalogue]).requests
        found += _continued(catalogue, replies, [] if catalogue.name == library.name else elsewhere, chance)
    return found


def _against(catalogue: Catalogue, cases: Sequence[Case], kind: str = "varied") -> list[Episode]:
    return [Episode(kind, catalogue.name, catalogue, case) for case in cases]


def _strays(
    source: str, cases: Sequence[Case], targets: Sequence[Catalogue], chance: Random, kind: str = "stray"
) -> list[Episode]:
    return [Episode(kind, source, chance.choice(targets), Case(case.query, ())) for case in cases]


def _unlent(catalogue: Catalogue) -> list[Case]:
    """The requests that the benchmark does not lend to other suites, to score them as off-topic."""
    return [case for number, case in enumerate(catalogue.requests) if number % OFF_TOPIC_STEP]


def _in_subsets(catalogue: Catalogue, chance: Random) -> Iterator[Episode]:
    """Smaller catalogues that hold a case's skill; in broad ones, also cases whose skills are all absent."""
    cases = catalogue.requests
    broad = catalogue.name in ("library", "toole", "own")
    for _ in range(len(cases) // CASES_PER_SUBSET):
        size = min(chance.choice(SUBSET_SIZES), len(catalogue.skills) // 2)
        subset = catalogue.sample(size, chance, holding=chance.choice(cases).relevant[:1])
        ids = {skill.id for skill in subset.skills}
        served = [case for case in cases if not ids.isdisjoint(case.relevant)]
        unserved = [replace(case, relevant=()) for case in cases if broad and ids.isdisjoint(case.relevant)]
        yield from _against(subset, _some(served, 3, chance))
        yield from _against(subset, _some(unserved, 3, chance), "stray")


def _in_one_field(library: Catalogue, chance: Random) -> Iterator[Episode]:
    """A skill and its neighbours, as in one vendor's catalogue."""
    size, centre = chance.choice([8, 25, 60, 150, 300]), chance.randrange(len(library.skills))
    near = library.index.nearest(library.index.centroids_at(np.array([centre]))[0], 2 * size)
    field = library.subset(near[:size])
    inside, around = ({library.skills[row].id for row in rows} for rows in (near[:size], near))
    served = [case for case in library.requests if not inside.isdisjoint(case.relevant)]
    yield from _against(field, _some(served, 8, chance))
    far = [case for case in library.requests if around.isdisjoint(case.relevant)]
    yield from _strays(library.name, _some(far, 24, chance), [field], chance)


def _joined(catalogue: Catalogue, chance: Random) -> Iterator[Episode]:
    """Two or three requests in one message."""
    cases = catalogue.requests
    for _ in range(min(len(cases) // 6, 150)):
        parts = chance.sample(cases, chance.choice([2, 2, 3]))
        query = chance.choice(JOINS).join(part.query for part in parts)
        relevant = [id for part in parts for id in part.relevant]
        yield from _against(catalogue, [Case(query, relevant, group="several")], "several")


def _continued(
    catalogue: Catalogue, replies: Sequence[str], elsewhere: Sequence[Case], chance: Random
) -> Iterator[Episode]:
    """A request, and after it a follow-up, a new request, a goodbye, or a task that no skill fits."""
    cases, steering, closings = catalogue.requests, labelled.replies(), labelled.no_skill("closings")
    for first in chance.sample(cases, min(len(cases) // 2, 50)):
        sequels = [Case(chance.choice(texts), first.relevant) for texts in (replies, steering)]
        sequels += [chance.choice(cases), chance.choice(closings)]
        sequels += [Case(chance.choice(elsewhere).query, ())] if elsewhere else []
        history = labelled.turns([first.query])
        yield from _against(catalogue, [replace(case, history=history) for case in sequels], "continued")


def _some(cases: Sequence[Case], most: int, chance: Random) -> list[Case]:
    return chance.sample(cases, min(most, len(cases)))
