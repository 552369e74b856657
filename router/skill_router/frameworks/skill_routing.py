"""The skills for each turn of a framework's history."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

from skill_router.api.router import Router
from skill_router.api.tool_selection import declared_tools, wanted_in_full
from skill_router.frameworks.turns import Only, ResultCache, Turn, history_before, permissions
from skill_router.prompts.catalog import is_offered
from skill_router.prompts.tools import Dispatcher
from skill_router.routing.snapshot import Snapshot
from skill_router.values.decision import Decision, Level

VariableValues = Mapping[str, str] | Callable[[Any], Mapping[str, str] | None] | None
SkillTools = Mapping[tuple[str, int], Sequence[str]]  # tool names, by a turn's key and the steps made in it


class _Replayed(NamedTuple):
    turn: Turn
    decision: Decision
    sent: Mapping[str, Level]  # every skill sent by the end of the turn


class SkillRouting:
    """Routes skills for an agent. `context` is the framework's run context, for `only` and `variables`."""

    def __init__(
        self, router: Router, only: Only, variables: VariableValues, options: Mapping[str, Any]
    ) -> None:
        self._router, self._options = router, options
        self._allowed, self._variables = permissions(only), variables
        self._cached: tuple[Snapshot, ResultCache[Decision]] = router.snapshot, ResultCache()

    def additions(self, turns: Sequence[Turn], context: object) -> dict[Any, str]:
        """The text to add to each turn that gets a skill, by the turn's position."""
        started, replayed = perf_counter(), list(self._replay(turns, context))
        if replayed and not turns[-1].steps:  # later steps of a turn only repeat its decision
            self._router.observer.report_route(started, turns[-1].text, replayed[-1].decision)
        return {turn.position: decision.context for turn, decision, _ in replayed if decision.context}

    def call(
        self, turns: Sequence[Turn], context: object, name: str, arguments: str | Mapping[str, Any]
    ) -> str:
        """Answer a call of one of the `LOADERS`."""
        sent = [{}, *(each.sent for each in self._replay(turns, context))][-1]
        snapshot = self._router.snapshot.among(self._allowed(context))
        variables = snapshot.variables.plus(self._values(context))
        return Dispatcher(snapshot, variables, sent).call(name, arguments).text

    def tools_needed(self, turns: Sequence[Turn], context: object) -> SkillTools:
        """The tools declared by the skills that were selected in full, or that the model loaded."""
        snapshot = self._router.snapshot.among(self._allowed(context))
        needed, sent_by_turn = {}, {}
        for turn, decision, sent in self._replay(turns, context):
            needed[turn.key, 0] = declared_tools(snapshot, wanted_in_full(decision, sent))
            sent_by_turn[turn.key] = sent
        for turn in turns:
            sent = sent_by_turn.get(turn.key, {})
            for steps_made, step in enumerate(turn.steps, 1):
                names = (call.text("id") for call in step if call.name == "load_skill")
                loaded = filter(None, map(snapshot.library.find, names))
                ids = [skill.id for skill in loaded if is_offered(skill) or skill.id in sent]
                needed[turn.key, steps_made] = declared_tools(snapshot, ids)
        return needed

    def _replay(self, turns: Sequence[Turn], context: object) -> Iterator[_Replayed]:
        snapshot, cache = self._cached
        if snapshot is not (current := self._router.snapshot):
            snapshot, cache = self._cached = current, ResultCache()
        allowed, values = self._allowed(context), self._values(context)
        options: dict[str, Any] = {**self._options, "only": allowed, "variables": values}

        def decide(number: int, sent: Mapping[str, Level]) -> Decision:
            return snapshot.route(turns[number].text, history_before(turns, number), sent, **options)

        sent: dict[str, Level] = {}
        for number, turn in enumerate(turns[1:], 1):
            decision = cache.get((turn.key, allowed, *values.items()), partial(decide, number, sent))
            sent = sent | {skill.id: skill.level for skill in decision.selected}
            yield _Replayed(turn, decision, sent)

    def _values(self, context: object) -> dict[str, str]:
        values = self._variables(context) if callable(self._variables) else self._variables
        return {name: str(value) for name, value in (values or {}).items()}
