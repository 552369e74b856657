"""The skills as they are now. Every change builds a new snapshot aside, then swaps it in at once."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from skill_router.config import Config
from skill_router.index.encoders import Encoder, load_encoder
from skill_router.index.store import IndexStore, Progress
from skill_router.library.library import Library
from skill_router.library.overrides import Override
from skill_router.library.scan import Scan
from skill_router.locations import Locations
from skill_router.routing.meaning import Meaning
from skill_router.routing.ranker import Ranker
from skill_router.routing.tokens import TokenCounter
from skill_router.routing.tuning import read_tuning
from skill_router.skill import Skill
from skill_router.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class _Inputs:
    config: Config
    scan: Scan
    registered: Mapping[str, Skill] = field(default_factory=dict)
    disabled: Mapping[str, bool] = field(default_factory=dict)


class Registry:
    snapshot: Snapshot

    def __init__(
        self,
        locations: Locations,
        model: str | Encoder | None,
        count_tokens: TokenCounter,
        progress: Progress | None,
        ranker: Ranker,
    ) -> None:
        self._locations, self._ranker = locations, ranker
        self._count_tokens = lru_cache(maxsize=256)(count_tokens)
        self._changing = threading.Lock()  # routing never takes it
        config, scan = locations.read()
        model = model or config.model
        self._encoder = load_encoder(model) if model is None or isinstance(model, str) else model
        self._store = IndexStore(self._encoder, [str(root.path) for root in scan.roots], progress)
        self._swap(_Inputs(config, scan))

    def reload(self) -> None:
        with self._changing:
            config, scan = self._locations.read(self._inputs.scan)
            self._swap(replace(self._inputs, config=config, scan=scan))

    def reload_if_changed(self) -> None:
        with self._changing:
            config, scan = self._locations.read(self._inputs.scan)
            if (inputs := replace(self._inputs, config=config, scan=scan)) != self._inputs:
                self._swap(inputs)

    def register(self, skills: Mapping[str, Skill]) -> None:
        with self._changing:
            self._swap(replace(self._inputs, registered={**self._inputs.registered, **skills}))

    def switch(self, name: str, *, active: bool) -> None:
        with self._changing:
            change = {self.snapshot.library.get(name).id: not active}
            self._swap(replace(self._inputs, disabled={**self._inputs.disabled, **change}))

    def _swap(self, inputs: _Inputs) -> None:
        switches = [Override(id, disable=disable, file="code") for id, disable in inputs.disabled.items()]
        library = Library(
            inputs.scan, list(inputs.registered.values()), [*inputs.config.overrides, *switches]
        )
        tuning, notes = read_tuning(inputs.config.tuning, self._encoder.name)
        meaning = None
        if skills := [skill for skill in library.skills.values() if skill.active and not skill.has_patterns]:
            index, index_notes = self._store.index_of(skills, library)
            notes += index_notes
            ranker = replace(self._ranker, tuning=tuning or self._ranker.tuning)
            meaning = Meaning(skills, index, self._encoder, ranker)
        self.snapshot = Snapshot(
            config=inputs.config,
            library=library,
            meaning=meaning,
            count_tokens=self._count_tokens,
            diagnostics=(*inputs.config.diagnostics, *library.diagnostics, *notes),
        )
        self._inputs = inputs
