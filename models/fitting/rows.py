"""From episodes to the scorer's inputs and targets, by the same code that routes a message."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fitting.corpus import targets_of
from fitting.episodes import Catalogue, Episode
from skill_router import Encoder
from skill_router.index.encoders import Vectors
from skill_router.index.index import Index
from skill_router.index.passages import passages
from skill_router.index.postings import Rows
from skill_router.index.probes import embed_probes
from skill_router.routing.features import features
from skill_router.routing.meaning import FOLLOWED_TURNS, Meaning
from skill_router.routing.reading import agent_part, message_part
from skill_router.routing.scorer import Scorer, table
from skill_router.routing.session import Session
from skill_router.routing.tuning import Tuning

UNFITTED = Scorer((), {}, Tuning(1, 1, 1), "")  # enough for an episode with no context


@dataclass(frozen=True, slots=True)
class Row:
    names: tuple[str, ...]
    inputs: Vectors  # [candidate, feature]
    candidates: Rows  # their places among the episode's skills
    targets: Vectors


def texts_of(episodes: Sequence[Episode]) -> tuple[list[str], list[str]]:
    """All the messages and all the skills' texts that these episodes embed."""
    messages, skills = list[str](), list[str]()
    for prompt in (episode.prompt for episode in episodes):
        offer = agent_part(prompt.agent_message, prompt.text)
        messages += map(message_part, [prompt.text, offer, *prompt.earlier[:FOLLOWED_TURNS]])
    catalogues = {id(episode.skills): episode.skills for episode in episodes}.values()
    for parts in map(passages, {id(skill): skill for each in catalogues for skill in each}.values()):
        messages += parts.examples
        skills += [parts.heading, *parts.exclusions]
    return list(dict.fromkeys(messages)), list(dict.fromkeys(skills))


def rows_of(episodes: Sequence[Episode], encoder: Encoder, scorer: Scorer) -> Iterator[Row]:
    """`scorer` judges the earlier turns."""
    indexer, shared = _Indexer(encoder), lru_cache(lambda names: names)
    skills: Catalogue = ()
    for episode in episodes:
        if episode.skills is not skills:
            skills = episode.skills
            meaning = Meaning(skills, indexer.index(skills), encoder, scorer, scorer.tuning)
        prompt = episode.prompt
        message = meaning.read(prompt.text)
        context = meaning.context(prompt.text, Session(prompt.earlier, prompt.agent_message, prompt.files))
        rows = meaning.candidates(message, context)
        found = features(meaning.index, message, rows) | context.features(meaning.index, message, rows)
        candidates = [skills[row] for row in rows]
        targets = targets_of(prompt, candidates)
        # A skill that the session has needed already does no harm, whether it is selected or not.
        targets[(targets < 1) & [skill.id in prompt.welcome and not prompt.move for skill in candidates]] = (
            np.nan
        )
        yield Row(
            shared(tuple(found)), table(found, list(found), len(rows)).astype(np.float16), rows, targets
        )


class _Indexer:
    """Indexes each skill once, however many catalogues hold it."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._probes = encoder, embed_probes(encoder)
        self._holders: dict[bytes, Index] = {}

    def index(self, skills: Catalogue) -> Index:
        keys = [str(id(skill)).encode() for skill in skills]
        if new := {key: skill for key, skill in zip(keys, skills, strict=True) if key not in self._holders}:
            index = Index.of(
                [*new.values()], [*new], lambda skill: skill.body or "", self._encoder, self._probes
            )
            self._holders |= dict.fromkeys(new, index)
        return Index.gathered(
            keys, list({id(self._holders[key]): self._holders[key] for key in keys}.values())
        )
