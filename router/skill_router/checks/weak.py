"""Descriptions that do not win the requests which their own skills describe."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from skill_router.checks.finding import Finding
from skill_router.checks.requests import OwnRequests
from skill_router.index.index import HEADING
from skill_router.index.store import Progress
from skill_router.index.terms import term, terms, words
from skill_router.routing.meaning import Match, Meaning
from skill_router.routing.snapshot import Snapshot
from skill_router.values.errors import RouterError
from skill_router.values.skill import Skill

# eval/accuracy.py measures how many more cases the skills below this cut miss.
WEAK = 0.1
SHARPNESS = 4.5  # turns a lead in scaled cosine into a share
VAGUE = 0.2  # the mean scaled cosine to its own requests below which a description is weak, rivals or none
WORDS_SHOWN = 6


@dataclass(frozen=True, slots=True)
class Trial:
    request: str
    score: float  # the router's confidence, less where a rival's description lies about as close, or closer
    cosine: float  # scaled, to the description
    first: Match  # of the router's ranking
    closer: str | None  # the skill whose description lies closest, if it is another


@dataclass(frozen=True, slots=True)
class Rating:
    skill: Skill
    score: float  # from 0 to 1
    telling: Trial  # the one that best shows what is wrong
    missing_words: tuple[str, ...]


def ratings(snapshot: Snapshot, skills: Sequence[Skill], progress: Progress | None = None) -> list[Rating]:
    """Weakest first. A skill that says too little outside its description gets none."""
    if not snapshot.meaning:
        return []
    judge, rated = _Judge(snapshot.meaning), []
    if progress and skills:
        progress(0, len(skills))
    for done, skill in enumerate(skills, 1):
        try:
            requests = OwnRequests.of(skill, snapshot.library.body(skill))
        except RouterError:
            requests = OwnRequests.of(skill, "")  # it broke after loading, which another check reports
        if skill.id in judge.rows and (requests.stated or requests.key_phrases):
            rated.append(judge.rating(skill, requests))
        if progress:
            progress(done, len(skills))
    return sorted(rated, key=lambda rating: rating.score)


def weak_descriptions(rated: Iterable[Rating]) -> Iterator[Finding]:
    for rating in (rating for rating in rated if rating.score < WEAK):
        cause = f"it rates {rating.score:.2f}: {rating.telling.request[:120]!r} {_fate(rating)}"
        fix = "say in its description when to use it"
        if rating.missing_words:
            fix += f", with words such as {', '.join(rating.missing_words)}"
        yield Finding.about(rating.skill, kind="weak", cause=cause, fix=fix)


def _fate(rating: Rating) -> str:
    first, closer = rating.telling.first, rating.telling.closer
    if first.id != rating.skill.id:
        return f"goes to {first.id}" if first.level else f"gets no skill, and {first.id} ranks first"
    if closer:
        return f"is closer to the description of {closer}"
    return "has little in common with its description" if first.level else "gets no skill"


class _Judge:
    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        rivals = [(row, skill) for row, skill in enumerate(meaning.skills) if not skill.manual_only]
        self._ids = [skill.id for _, skill in rivals]
        self._index_rows = np.array([row for row, _ in rivals], dtype=np.intp)
        self._centroids = meaning.index.centroids_at(self._index_rows)
        self.rows = {skill.id: place for place, (_, skill) in enumerate(rivals) if not skill.always}

    def rating(self, skill: Skill, requests: OwnRequests) -> Rating:
        """Each kind of request counts the same, however many there are of it."""
        kinds = filter(None, [requests.stated, requests.key_phrases])
        trials = [[self._trial(skill, request) for request in kind] for kind in kinds]
        score = fmean(fmean(trial.score for trial in kind) for kind in trials)
        score = min(score, max(fmean(t.cosine for kind in trials for t in kind), 0) * WEAK / VAGUE)
        worst = [min(kind, key=lambda trial: trial.score) for kind in trials]
        telling = next((trial for trial in worst if trial.first.id != skill.id), worst[0])
        return Rating(skill, score, telling, _missing_words(skill, requests))

    def _trial(self, skill: Skill, request: str) -> Trial:
        meaning, row = self._meaning, self.rows[skill.id]
        embedding = meaning.read(request).embedding
        matches = [m for m in meaning.matches(request, _is_manual) if not m.barred]
        confidence = next((match.confidence for match in matches if match.id == skill.id), 0)
        # Not `@`, for which BLAS would start threads.
        closeness = meaning.index.cosine_scale.scaled(
            np.einsum("ij,j->i", self._centroids, embedding.vectors[0])
        )
        closest = int(closeness.argmax())
        lead = closeness[row] - np.delete(closeness, row).max(initial=0)
        score = confidence * float(1 + np.tanh(SHARPNESS * lead / 2)) / 2
        passages = meaning.index.best_passages(embedding, self._index_rows[[row]])
        cosine = float(meaning.index.cosine_scale.scaled(passages)[HEADING, 0, 1])
        first = matches[0] if matches else Match(skill.id, 0, None)
        return Trial(request, score, cosine, first, None if closest == row else self._ids[closest])


def _is_manual(skill: Skill) -> bool:
    return skill.manual_only


def _missing_words(skill: Skill, requests: OwnRequests) -> tuple[str, ...]:
    said = set(terms(f"{skill.description} {skill.when_to_use}").tolist())
    offered = [*requests.key_words, *(word for word in words(" ".join(requests.stated)) if len(word) > 2)]
    return tuple({term(word): word for word in offered if term(word) not in said}.values())[:WORDS_SHOWN]
