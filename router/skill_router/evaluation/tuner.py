"""`tune`: a tuning for the user's own labels, and how it does on cases that it has not seen."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from skill_router.api.router import Router
from skill_router.configuration.config import TUNING_FILE, user_config_file
from skill_router.configuration.locations import StrPath
from skill_router.evaluation.cached_router import CachedRouter
from skill_router.evaluation.fitting import Trial, fit
from skill_router.evaluation.metrics import LATENCIES, Metrics, measure
from skill_router.evaluation.outcome import Outcome
from skill_router.evaluation.runner import evaluate
from skill_router.evaluation.suite import Suite, locations
from skill_router.evaluation.verdict import objections
from skill_router.index.encoders import Encoder
from skill_router.index.loading import load_encoder
from skill_router.index.store import Progress
from skill_router.library.roots import absolute
from skill_router.routing.scorer import scorer_for
from skill_router.routing.tuning import Tuning
from skill_router.routing.tuning_file import is_tuning_file, model_name
from skill_router.system.output import check_output, write_output
from skill_router.system.storage import digest
from skill_router.values.errors import RouterError
from skill_router.values.unicode import fold

FOLDS = 5
FALSE_FIRE = 0.01


@dataclass(frozen=True, slots=True)
class Tuned:
    tuning: Tuning  # fitted on every case if that is `better`, and otherwise the shipped one
    model: str
    before: Metrics  # under the shipped tuning
    after: Metrics  # each case under a fit that left it out
    notes: tuple[str, ...]  # why the fit is not better, or may not hold
    better: bool = True  # than the shipped tuning, on the cases left out

    def save(self, path: StrPath) -> None:
        """Only a better fit replaces an earlier tuning."""
        check_replaceable(file := absolute(path))
        if file.exists() and not self.better:
            return
        save_tuning(file, self.tuning, self.model)


def save_tuning(file: Path, tuning: Tuning, model: str) -> None:
    check_replaceable(file)
    write_output(file, tuning.to_json(model), private=False, trusted=_is_users_own(file))


def check_replaceable(file: Path) -> None:
    check_output(file, trusted=_is_users_own(file))
    if os.path.exists(file) and not is_tuning_file(file):
        raise RouterError(f"{file} exists and is not a tuning file: move it away, or name another file")


def _is_users_own(file: Path) -> bool:
    return file == user_config_file().with_name(TUNING_FILE)


def tune(
    suites: Suite | StrPath | Iterable[Suite | StrPath],
    *,
    false_fire: float = FALSE_FIRE,
    no_skill: StrPath | Iterable[StrPath] = (),
    distractors: StrPath | Iterable[StrPath] = (),
    off_topic: Iterable[str] = (),
    model: str | Encoder | None = None,
    progress: Progress | None = None,
) -> Tuned:
    """Fit calibration and thresholds, so that at most `false_fire` of no-skill messages get a skill."""
    if not 0 < false_fire < 1:
        raise RouterError(f"the false-fire rate is {false_fire:g}: write one between 0 and 1, such as 0.02")
    routers = _Routers(model)
    outcomes = evaluate(
        suites,
        no_skill=no_skill,
        distractors=distractors,
        off_topic=off_topic,
        make_router=routers.make,
        progress=progress,
    ).outcomes
    messages = [" ".join(re.findall(r"\w+", fold(each.case.query))) or each.case.query for each in outcomes]
    repeats = Counter(messages)
    trials = [
        Trial(_alone(outcome), routers.by_suite[outcome.suite], message, 1 / repeats[message])
        for outcome, message in zip(outcomes, messages, strict=True)
    ]
    if not any(trial.is_no_skill for trial in trials):
        raise RouterError("no case says that no skill fits: label some as none, or add a no-skill file")
    if not any(outcome.case.relevant for outcome in outcomes):
        raise RouterError("no case has a relevant skill: add some, or silence would fit them all")
    shipped = routers.shipped
    tuning = fit(trials, false_fire, shipped)
    before = _measured(trial.under(shipped) for trial in trials)
    after = _measured(_held_out(trials, false_fire, shipped))
    against = objections(trials, false_fire, before, after)
    notes = (*routers.notes, *_trigger_warnings(trials, false_fire, tuning), *against)
    return Tuned(shipped if against else tuning, routers.model, before, after, notes, better=not against)


def _alone(outcome: Outcome) -> Outcome:
    """A session's prompt as a case by itself. One with only acceptable skills is not a negative."""
    case = outcome.case
    relevant = None if case.acceptable and not case.relevant else case.relevant
    return replace(outcome, case=replace(case, relevant=relevant, session=""), turn=None)


class _Routers:
    """Each suite's router as `evaluate` would make it, but without tuning, sensitivity or lessons."""

    def __init__(self, model: str | Encoder | None) -> None:
        self._chosen = model
        self.model, self.shipped = "", Tuning(1, 1, 1)
        self.by_suite: dict[str, CachedRouter] = {}
        self.notes: list[str] = []

    def make(self, suite: Suite, paths: Sequence[Path]) -> CachedRouter:
        places = locations(paths, suite.config)
        config = replace(places.read_config(), tuning=None, lessons=(), sensitivity="balanced")
        model = self._chosen or config.model
        encoder = load_encoder(model) if model is None or isinstance(model, str) else model
        if self.model not in ("", name := model_name(encoder)):
            raise RouterError(f"the suites use two models, {self.model} and {name}: tune them apart")
        self.model, self.shipped = name, scorer_for(encoder).tuning
        snapshot = Router(replace(places, read_config=lambda: config), model=encoder).snapshot
        if skipped := [note for note in snapshot.diagnostics if note.kind == "skipped"]:
            self.notes.append(
                f"{suite.name}: {len(skipped):,} of its files did not load; one is {skipped[0]}"
            )
        self.by_suite[suite.name] = CachedRouter(snapshot)
        return self.by_suite[suite.name]


def _held_out(trials: Sequence[Trial], rate: float, shipped: Tuning) -> Iterator[Outcome]:
    """Cross-validation. Repeats of a message share a fold, and the folds are stratified by negatives."""
    no_skill = {trial.message for trial in trials if trial.is_no_skill}
    messages = sorted({trial.message for trial in trials}, key=lambda text: (text in no_skill, digest(text)))
    for start in range(FOLDS):
        unseen = set(messages[start::FOLDS])
        tuning = fit([trial for trial in trials if trial.message not in unseen], rate, shipped)
        yield from (trial.under(tuning) for trial in trials if trial.message in unseen)


def _measured(outcomes: Iterable[Outcome]) -> Metrics:
    return {name: estimate for name, estimate in measure(list(outcomes)).items() if name not in LATENCIES}


def _trigger_warnings(trials: Sequence[Trial], rate: float, tuning: Tuning) -> Iterator[str]:
    negatives = [trial for trial in trials if trial.is_no_skill]
    forced = [trial for trial in negatives if trial.fires_regardless(tuning)]
    if len(forced) > rate * len(negatives):
        example = forced[0].under(replace(tuning, silence=float("inf")))
        yield (
            f"triggers, pins, mentions or skills' own thresholds alone fire on {len(forced):,} of "
            f"{len(negatives):,} no-skill cases, so the rate holds only for selection by meaning: "
            f"change them ({example.case.source}: {example.reasons[0]})"
        )
