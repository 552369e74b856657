"""The head's training data: texts as Granite reads them, their kinds of work, and which skills each needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from fitting.folds import Folds, fold_of
from fitting.head_network import Batch
from fitting.labelled import Labelled, Prompt, Source
from fitting.states import CachedGranite
from skill_router import Skill
from skill_router.index.default_encoder import clause_tokens, name_tokens
from skill_router.index.encoders import Vectors, unit
from skill_router.index.head import KINDS, skill_input
from skill_router.index.passages import passages
from skill_router.index.postings import DESCRIPTION, NAME
from skill_router.index.rarity import rarity
from skill_router.index.terms import terms
from skill_router.routing.features import overlaps
from skill_router.routing.reading import agent_part, message_part

ACCEPTABLE = 0.35  # the target for a skill that is not needed but would not annoy
ASSENT_CHARACTERS = 30  # what so short a reply needs was probably said in the agent's message
MOVES = {"n": 0, "m": 0, "f": 1, "y": 2, "e": 3}


@dataclass(frozen=True)
class Task:
    """Prompts against skills, as rows of the corpus's tables."""

    kind: str  # of their source
    messages: Tensor
    skills: Tensor
    targets: Tensor  # [message, skill]; NaN where unknown


class Corpus:
    def __init__(self, labelled: Labelled, folds: Folds, granite: CachedGranite) -> None:
        self._folds, self._granite = folds, granite
        rows = {source: list(_rows(source)) for source in labelled.sources}
        prompts = [*(prompt for each in rows.values() for prompt in each), *labelled.remarks]
        asked = {message_part(text): kinds for text, kinds in labelled.asked.items()}
        self.texts = list(dict.fromkeys([*(message_part(prompt.text) for prompt in prompts), *asked]))
        every_skill = [*(s for source in rows for s in source.skills), *(s for s, _, _ in labelled.offered)]
        self._skills = {passages(skill).heading: skill for skill in every_skill}
        granite.prepare([*self.texts, *self._skills])
        self._message_row = {text: row for row, text in enumerate(self.texts)}
        self._skill_row = {heading: row for row, heading in enumerate(self._skills)}

        self._states = [granite.stored(text) for text in self.texts]
        self._starts = [clause_tokens(granite, text) for text in self.texts]
        inputs = [skill_input(granite.states(text), name_tokens(granite, text)) for text in self._skills]
        self.skill_inputs = torch.from_numpy(np.array(inputs))
        subjects = [
            unit(np.array([granite.stored(text)[0, -1] for text in each]))
            for each in (self._skills, self.texts)
        ]
        self.centres = np.array([each.mean(axis=0) for each in subjects])
        self._subjects = [unit(each - centre) for each, centre in zip(subjects, self.centres, strict=True)]
        self._index_words()

        kinds = sorted({kind for _, general, tied in labelled.offered for kind in (*general, *tied)})
        self.asked = _kinds(
            len(self.texts), {self._message_row[text]: each for text, each in asked.items()}, kinds
        )
        offered = {self._row_of(skill): each for skill, *each in labelled.offered}
        self.offered = _kinds(len(self._skills), offered, kinds)
        self.moves = torch.full((len(self.texts),), -1)
        self.moves[(self.asked == 1).any(1)] = MOVES["n"]
        for prompt in (prompt for prompt in prompts if prompt.move):
            self.moves[self._message_row[message_part(prompt.text)]] = MOVES[prompt.move]
        self.remarks = torch.tensor([self._message_row[message_part(each.text)] for each in labelled.remarks])
        self.tasks = {source: self._task(source, each) for source, each in rows.items() if each}
        self._hiding_message = [set[str]() for _ in self.texts]
        for text in [*(prompt.text for prompt in prompts), *labelled.asked]:
            self._hiding_message[self._message_row[message_part(text)]] |= folds.hiding_prompt(text)

    def visible(self, fit: str) -> tuple[Tensor, Tensor, list[Task]]:
        """Which messages and which skills a fit may see, and its tasks with only those."""
        messages = torch.tensor([fit not in hiding for hiding in self._hiding_message])
        skills = torch.tensor([fit not in self._folds.hiding_skill(skill) for skill in self._skills.values()])
        tasks = []
        for task in (task for source, task in self.tasks.items() if fold_of(source.name) != fit):
            rows, columns = messages[task.messages], skills[task.skills]
            if rows.any() and columns.any():
                targets = task.targets[rows][:, columns]
                tasks.append(Task(task.kind, task.messages[rows], task.skills[columns], targets))
        return messages, skills, tasks

    def batch(self, rows: Tensor) -> Batch:
        states, starts = ([table[row] for row in rows.tolist()] for table in (self._states, self._starts))
        lengths = np.concatenate(
            [np.diff(s, append=len(each)) for s, each in zip(starts, states, strict=True)]
        )
        return Batch(
            torch.from_numpy(np.concatenate(states)).flatten(1).float(),
            torch.repeat_interleave(torch.from_numpy(lengths)),
            torch.repeat_interleave(torch.tensor(list(map(len, starts)))),
            torch.from_numpy(np.array([each[0, -1] for each in states])).float(),
        )

    def overlaps(self, rows: Tensor, columns: Tensor) -> Tensor:
        """Indexed [message, skill, measure]."""
        skills = columns.numpy()
        cosines = self._subjects[1][rows.numpy()] @ self._subjects[0][skills].T
        words = (self._words[row] for row in rows.tolist())
        measures = [
            overlaps(own, weights, self._holds[:, places[:, None], skills])
            for own, (places, weights) in zip(cosines, words, strict=True)
        ]
        return torch.from_numpy(np.array(measures, np.float32))

    def _index_words(self) -> None:
        """Each message's terms with their weights, and which skills' names and descriptions hold each."""
        said = [np.unique(terms(text)) for text in self.texts]
        vocabulary = np.unique(np.concatenate(said))
        self._words = [(vocabulary.searchsorted(each), rarity(each).prod(axis=0)) for each in said]
        self._holds = np.zeros((2, len(vocabulary), len(self._skills)), bool)
        for column, parts in enumerate(map(passages, self._skills.values())):
            for field, own in ((NAME, terms(parts.name)), (DESCRIPTION, terms(parts.summary))):
                places = vocabulary.searchsorted(own).clip(max=len(vocabulary) - 1)
                self._holds[field, places[vocabulary[places] == own], column] = True

    def _row_of(self, skill: Skill) -> int:
        return self._skill_row[passages(skill).heading]

    def _task(self, source: Source, prompts: Sequence[Prompt]) -> Task:
        messages = [self._message_row[message_part(prompt.text)] for prompt in prompts]
        skills = list(map(self._row_of, source.skills))
        targets = np.array([targets_of(prompt, source.skills) for prompt in prompts])
        return Task(source.kind, torch.tensor(messages), torch.tensor(skills), torch.from_numpy(targets))


def targets_of(prompt: Prompt, skills: Sequence[Skill]) -> Vectors:
    known = dict.fromkeys(prompt.forbidden, 0.0) | dict.fromkeys(prompt.acceptable, ACCEPTABLE)
    known |= dict.fromkeys(prompt.relevant or (), 1)
    return np.array(
        [known.get(skill.id, np.nan if prompt.relevant is None else 0) for skill in skills], np.float32
    )


def _rows(source: Source) -> Iterator[Prompt]:
    """The head reads each text alone, so what a reply needs becomes a label for the agent's message."""
    for prompt in source.prompts:
        is_reply = prompt.move == "y" or (not prompt.move and len(prompt.text) <= ASSENT_CHARACTERS)
        if (offer := agent_part(prompt.agent_message, prompt.text)) and is_reply:
            yield replace(prompt, text=offer, move="")
        if prompt.move in ("f", "y") and prompt.relevant:
            yield replace(prompt, relevant=(), acceptable=prompt.relevant if prompt.move == "f" else ())
        else:
            yield replace(prompt, move=prompt.move or ("n" if prompt.relevant and not prompt.session else ""))


def _kinds(count: int, labels: dict[int, Any], kinds: Sequence[str]) -> Tensor:
    """1 for a main kind, ACCEPTABLE for a nearby or tied one, and NaN for a text with no such labels."""
    table = np.full((count, KINDS.stop - KINDS.start), np.nan, np.float32)
    for row, (main, lesser) in labels.items():
        table[row] = 0
        table[row, : len(kinds)] = [1 if kind in main else ACCEPTABLE * (kind in lesser) for kind in kinds]
    return torch.from_numpy(table)
