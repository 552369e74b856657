"""Each labelled message, set against many catalogues: its own, parts of it, and ones where nothing fits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from catalogues import Catalogue, Encoders, is_single
from episode import ONE_LINE_TERMS, Episode
from folds import FOLDS, LENDERS, SHIPPED, Folds, fold_of
from labelled import LIBRARY, Labelled, Source, turns

from skill_router.evaluation import Case
from skill_router.evaluation.sessions import turns as session_turns
from skill_router.index.postings import TEXT

SUBSET_SIZES = (1, 2, 3, 5, 10, 30, 100, 300)
CASES_PER_SUBSET = 6
FIELDS = 120
JOINS = (" Also, ", " and ", ", then ", ". ", "\n- ")
MOST_CASES = {"clinc150": 1800, "uipath": 400}  # they would outnumber the rest
WEAK = "task"  # the group of labels that only say which skill's folder held a task
UNRELATED = (*LENDERS, "uipath", "mongodb")


def episodes(labelled: Labelled, folds: Folds, encoders: Encoders) -> list[Episode]:
    chance = Random(0)
    kinds: dict[str, list[Catalogue]] = defaultdict(list)
    for source in labelled.sources:
        if cases := _fitted_cases(source, folds, chance):
            hidden = frozenset(() if source.own else fold_of(source.name))
            catalogue = Catalogue.of(source.name, source.skills, cases, encoders, hidden)
            kinds[_kind(source, catalogue)].append(catalogue)
    found = _of_requests(labelled, kinds, chance)
    for catalogue in kinds["sessions"]:
        found += _of_sessions(catalogue, chance)
    return [_placed(episode, folds) for episode in found]


def _fitted_cases(source: Source, folds: Folds, chance: Random) -> list[Case]:
    cases = [case for case in source.cases if SHIPPED not in folds.hiding(case.query) and case.group != WEAK]
    return _some(cases, MOST_CASES[source.name], chance) if source.name in MOST_CASES else cases


def _kind(source: Source, catalogue: Catalogue) -> str:
    if source.is_sessions:
        return "sessions"
    if source.own:
        return LIBRARY if source.name == LIBRARY else "own"
    return "one-line" if catalogue.index.mean_lengths[TEXT] < ONE_LINE_TERMS else "real"


def _placed(episode: Episode, folds: Folds) -> Episode:
    hidden, catalogue = folds.hiding(episode.case.query), episode.catalogue
    fold = min(hidden.intersection(FOLDS), default=fold_of(episode.source))
    if episode.source in folds.scored_suites:
        fold = fold_of(episode.source)
        hidden |= {fold}
    needed = (folds.hiding_skill(catalogue.skills[row]) for row in episode.relevant)
    return replace(episode, fold=fold, hidden=hidden.union(catalogue.hidden, *needed))


def _of_sessions(catalogue: Catalogue, chance: Random) -> Iterator[Episode]:
    """Each prompt against the whole catalogue, and half against a part, as most people have few skills."""
    parts = [catalogue.sample(chance.choice([4, 8, 16, _half(catalogue)]), chance) for _ in range(24)]
    judged = session_turns((case, (), None) for case in catalogue.cases)
    for case, turn in zip(catalogue.cases, judged, strict=True):
        yield Episode("session", catalogue.name, catalogue, case, is_need=turn.need)
        if chance.random() < 0.5:
            yield Episode("part", catalogue.name, chance.choice(parts), replace(case, history=()))


def _of_requests(labelled: Labelled, kinds: dict[str, list[Catalogue]], chance: Random) -> list[Episode]:
    real, libraries, own, one_line = (kinds[kind] for kind in ("real", LIBRARY, "own", "one-line"))
    tools = [catalogue for catalogue in one_line if catalogue.name == "toole"]
    bare_libraries = [catalogue.without_bodies() for catalogue in libraries]
    bare = [*(catalogue.without_bodies() for catalogue in real), *bare_libraries]
    unrelated = [catalogue for catalogue in real if catalogue.name in UNRELATED]
    small = [catalogue for catalogue in real if len(catalogue.skills) < 100]

    # Catalogues of every size and richness.
    found = []
    for catalogue in [*real, *one_line, *libraries, *own]:
        found += _against(catalogue, catalogue.cases, "labelled")
    for catalogue in bare:
        found += _against(catalogue, catalogue.requests[::3])
    for library in libraries:
        for catalogue in unrelated:
            found += _against(catalogue.padded(library), catalogue.requests[::2])
    for catalogue in [*real, *libraries, *bare_libraries, *tools, *own]:
        found += _in_subsets(catalogue, chance, broad=catalogue not in real)

    # Real tasks for which the catalogue has no skill.
    for source in [*unrelated, *libraries]:
        found += _strays(source.name, source.requests, [c for c in unrelated if c is not source], chance)
    for source in own:
        found += _strays(source.name, source.requests, [c for c in own if c is not source], chance)
    scraps = [
        library.sample(chance.choice(SUBSET_SIZES[:6]), chance)
        for library in [*libraries, *bare_libraries] * 100
    ]
    for source in real:
        found += _strays(source.name, source.requests[::2], scraps, chance)
    for library in libraries * FIELDS:
        found += _in_one_field(library, chance)

    # Examples raise every cosine, the wrong ones too.
    shown = [c.with_examples(chance.choice([2, 4, 8]), chance) for c in [*own, *small, *tools]]
    for catalogue in shown:
        cases = [case for case in catalogue.cases if not case.history]
        found += _against(catalogue, cases[:: 1 + len(cases) // 300])
        found += _in_subsets(catalogue, chance, broad=True) if catalogue.name == "toole" else []
        if others := [other for other in unrelated if other.name != catalogue.name]:
            source = chance.choice(others)
            found += _strays(source.name, _some(source.requests, 30, chance), [catalogue], chance)

    for catalogue in [*own, *own, *small, *tools]:
        excluding = catalogue.with_exclusions(chance)
        found += _against(excluding, _some(excluding.cases, 150, chance))

    for targets in (real, real, libraries, libraries, [*own, *scraps, *bare], shown):
        found += _strays("chatter", labelled.chatter, targets, chance, "chatter")
    found += [replace(episode, foreign=True) for episode in found[::15] if is_single(episode.case)]

    for catalogue in [*real, *libraries, *own, *one_line]:
        found += _joined(catalogue, chance)
    follow_ups = [case.query for catalogue in own for case in catalogue.cases if case.group == "followup"]
    for catalogue in [*real, *libraries, *bare, *own]:
        others = [other for other in own if other is not catalogue and catalogue.name != LIBRARY]
        elsewhere = chance.choice(others).requests if others else []
        found += _continued(catalogue, labelled, follow_ups, elsewhere, chance)
    return found


def _against(catalogue: Catalogue, cases: Sequence[Case], kind: str = "varied") -> list[Episode]:
    return [Episode(kind, catalogue.name, catalogue, case) for case in cases]


def _strays(
    source: str, cases: Sequence[Case], targets: Sequence[Catalogue], chance: Random, kind: str = "stray"
) -> list[Episode]:
    return [Episode(kind, source, chance.choice(targets), Case(case.query, ())) for case in cases if targets]


def _in_subsets(catalogue: Catalogue, chance: Random, *, broad: bool) -> Iterator[Episode]:
    """Smaller catalogues that hold a case's skill; in broad ones, also cases whose skills are all absent."""
    cases = catalogue.requests
    for _ in range(len(cases) // CASES_PER_SUBSET):
        size = min(chance.choice(SUBSET_SIZES), _half(catalogue))
        subset = catalogue.sample(size, chance, holding=(chance.choice(cases).relevant or ())[:1])
        ids = {skill.id for skill in subset.skills}
        served = [case for case in cases if not ids.isdisjoint(case.relevant or ())]
        unserved = [
            replace(case, relevant=()) for case in cases if broad and ids.isdisjoint(case.relevant or ())
        ]
        yield from _against(subset, _some(served, 3, chance))
        yield from _against(subset, _some(unserved, 3, chance), "stray")


def _in_one_field(library: Catalogue, chance: Random) -> Iterator[Episode]:
    """A skill and its neighbours, as in one vendor's catalogue."""
    size, centre = chance.choice([8, 25, 60, 150, 300]), chance.randrange(len(library.skills))
    near = library.index.nearest(library.index.centroids_at(np.array([centre]))[0], 2 * size)
    field = library.subset(near[:size])
    inside, around = ({library.skills[row].id for row in rows} for rows in (near[:size], near))
    served = [case for case in library.requests if not inside.isdisjoint(case.relevant or ())]
    yield from _against(field, _some(served, 8, chance))
    far = [case for case in library.requests if around.isdisjoint(case.relevant or ())]
    yield from _strays(library.name, _some(far, 24, chance), [field], chance)


def _joined(catalogue: Catalogue, chance: Random) -> Iterator[Episode]:
    """Two or three requests in one message."""
    cases = catalogue.requests
    for _ in range(min(len(cases) // 6, 150)):
        parts = chance.sample(cases, chance.choice([2, 2, 3]))
        query = chance.choice(JOINS).join(part.query for part in parts)
        relevant = [id for part in parts for id in part.relevant or ()]
        yield from _against(catalogue, [Case(query, relevant, group="several")], "several")


def _continued(
    catalogue: Catalogue,
    labelled: Labelled,
    follow_ups: Sequence[str],
    elsewhere: Sequence[Case],
    chance: Random,
) -> Iterator[Episode]:
    """A request, and after it a follow-up, a new request, a goodbye, or a task that no skill fits."""
    cases = catalogue.requests
    for first in chance.sample(cases, min(len(cases) // 2, 50)):
        sequels = [
            Case(chance.choice(texts), first.relevant) for texts in (follow_ups, labelled.replies) if texts
        ]
        sequels += [chance.choice(each) for each in (cases, labelled.closings) if each]
        sequels += [Case(chance.choice(elsewhere).query, ())] if elsewhere else []
        history = turns([first.query])
        yield from _against(catalogue, [replace(case, history=history) for case in sequels], "continued")


def _half(catalogue: Catalogue) -> int:
    return max(len(catalogue.skills) // 2, 1)


def _some(cases: Sequence[Case], most: int, chance: Random) -> list[Case]:
    return chance.sample(cases, min(most, len(cases)))
