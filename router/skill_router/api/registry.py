"""Keeps a router's skills current. Each change builds a new snapshot, then swaps it in atomically."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from skill_router.api.teaching import Teaching
from skill_router.cases.lessons import Lesson, effective_lessons
from skill_router.configuration.config import Config
from skill_router.configuration.locations import Locations, StrPath
from skill_router.index.encoders import Encoder
from skill_router.index.loading import load_encoder
from skill_router.index.passages import unread_examples
from skill_router.index.store import IndexStore, Progress
from skill_router.library.library import Library
from skill_router.library.overrides import Override
from skill_router.library.roots import absolute
from skill_router.library.scan import Scan
from skill_router.routing.lesson_store import LessonStore
from skill_router.routing.lessons import Lessons
from skill_router.routing.meaning import Meaning
from skill_router.routing.scorer import scorer_for
from skill_router.routing.sensitivity import checked
from skill_router.routing.snapshot import Snapshot
from skill_router.routing.tuning import Tuning
from skill_router.routing.tuning_file import read_tuning
from skill_router.system.locks import ForkSafeLock
from skill_router.text.tokens import TokenCounter, estimate_tokens
from skill_router.text.variables import Variables
from skill_router.values.decision import Sensitivity
from skill_router.values.errors import Diagnostic, RouterError
from skill_router.values.skill import Skill
from skill_router.values.unicode import fold

DEBOUNCE_SECONDS = 0.1


class RouterOptions(TypedDict, total=False):
    model: str | Encoder | None  # a sentence-transformers name or folder, or your encoder
    count_tokens: TokenCounter
    variables: Mapping[str, str]
    env_prefixes: Sequence[str]
    sensitivity: Sensitivity | None  # in place of the config's
    lessons: StrPath | None  # a lessons file, in place of the one beside your config
    progress: Progress | None  # called with (done, total) while skills are indexed


@dataclass(frozen=True, slots=True)
class _Inputs:
    config: Config
    scan: Scan
    tuning: tuple[Tuning | None, list[Diagnostic]]
    teaching: Teaching
    registered: Mapping[str, Skill] = field(default_factory=dict)
    disabled: Mapping[str, bool] = field(default_factory=dict)


class Registry:
    snapshot: Snapshot
    _untaught: Snapshot
    _inputs: _Inputs

    def __init__(self, locations: Locations, options: RouterOptions) -> None:
        if unknown := options.keys() - RouterOptions.__optional_keys__:
            raise TypeError(f"Router() got an unexpected keyword argument {min(unknown)!r}")
        self._locations, self._options = locations, options
        self._count_tokens = lru_cache(maxsize=256)(options.get("count_tokens", estimate_tokens))
        self._write_lock = ForkSafeLock()  # routing never takes it
        config, scan = locations.read()
        model = options.get("model") or config.model
        self._encoder = load_encoder(model) if model is None or isinstance(model, str) else model
        roots = [str(root.path) for root in scan.roots]
        self._store = IndexStore(self._encoder, roots, options.get("progress"))
        self._lesson_store = LessonStore(self._encoder, options.get("progress"))
        self._own_lessons = absolute(named) if (named := options.get("lessons")) else None
        teaching = Teaching().reading(config.lessons_files(self._own_lessons))
        self._swap(_Inputs(config, scan, read_tuning(config.tuning, self._encoder), teaching))

    def reload(self) -> None:
        with self._write_lock:
            self._swap(self._read())

    def reload_if_changed(self) -> None:
        with self._write_lock:
            if self._read() != self._inputs:
                time.sleep(DEBOUNCE_SECONDS)  # some editors move a file away before they write it again
                self._swap(self._read())

    def load_bodies(self) -> None:
        """Load every body now. A body first read during an edit would not match the loaded metadata."""
        library = self.snapshot.library
        for skill in library.skills.values():
            with suppress(RouterError):  # the next reload reports it
                library.body(skill)

    def register(self, skills: Iterable[Skill]) -> None:
        with self._write_lock:
            registered = {**self._inputs.registered, **{fold(skill.id): skill for skill in skills}}
            self._swap(replace(self._inputs, registered=registered))

    def set_active(self, name: str, *, active: bool) -> None:
        with self._write_lock:
            change = {self.snapshot.library.get(name).id: not active}
            self._swap(replace(self._inputs, disabled={**self._inputs.disabled, **change}))

    @property
    def lessons(self) -> list[Lesson]:
        return self._inputs.teaching.lessons([])

    @property
    def lessons_file(self) -> Path | None:
        """Where a lesson would be saved."""
        return file.path if (file := self._inputs.teaching.file) else None

    def have_lessons_changed(self) -> bool:
        return (teaching := self._inputs.teaching) != teaching.reloaded()

    def teach(self, change: Callable[[Teaching], Teaching]) -> None:
        with self._write_lock:
            inputs = replace(self._inputs, teaching=change(self._inputs.teaching))
            self.snapshot, self._inputs = self._taught(self._untaught, inputs.teaching), inputs

    def _taught(self, snapshot: Snapshot, teaching: Teaching) -> Snapshot:
        notes = list(snapshot.diagnostics)
        if (
            lessons := effective_lessons(teaching.lessons(notes), snapshot.library, notes)
        ) and snapshot.meaning:
            centre = snapshot.meaning.index.cosine_scale.typical_request
            vectors = self._lesson_store.vectors(lessons)
            snapshot = replace(snapshot, lessons=Lessons(lessons, vectors, centre))
        return replace(snapshot, diagnostics=tuple(notes))

    def _read(self) -> _Inputs:
        config, scan = self._locations.read(self._inputs.scan)
        tuning = read_tuning(config.tuning, self._encoder)
        teaching = self._inputs.teaching.reading(config.lessons_files(self._own_lessons))
        return replace(self._inputs, config=config, scan=scan, tuning=tuning, teaching=teaching)

    def _variables(self, config: Config) -> Variables:
        prefixes = self._options.get("env_prefixes", config.env_prefixes)
        # A single string must not be iterated: one-letter prefixes would expose most of the environment.
        allowed = (prefixes,) if isinstance(prefixes, str) else tuple(prefixes)
        return Variables(config.variables, allowed).plus(self._options.get("variables"))

    def _swap(self, inputs: _Inputs) -> None:
        switches = [Override(id, disable=disable, file="code") for id, disable in inputs.disabled.items()]
        library = Library(
            inputs.scan, list(inputs.registered.values()), [*inputs.config.overrides, *switches]
        )
        tuning, notes = inputs.tuning
        meaning = None
        if skills := [skill for skill in library.skills.values() if skill.active and not skill.has_patterns]:
            index, index_notes = self._store.index_of(skills, library)
            notes = [*notes, *index_notes, *unread_examples(skills)]
            scorer = scorer_for(self._encoder)
            meaning = Meaning(skills, index, self._encoder, scorer, tuning or scorer.tuning)
        sensitivity = checked(self._options.get("sensitivity") or inputs.config.sensitivity)
        untaught = Snapshot(
            config=replace(inputs.config, sensitivity=sensitivity),
            library=library,
            meaning=meaning,
            count_tokens=self._count_tokens,
            variables=self._variables(inputs.config),
            diagnostics=(*inputs.config.diagnostics, *library.diagnostics, *notes),
        )
        self.snapshot = self._taught(untaught, inputs.teaching)
        self._inputs, self._untaught = inputs, untaught
