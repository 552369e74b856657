"""A library with its index: everything that one decision reads. It is replaced, never changed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from os import PathLike
from typing import TypedDict, Unpack

from skill_router.configuration.config import Config
from skill_router.configuration.locations import StrPath
from skill_router.library.build import Toolset
from skill_router.library.library import Library
from skill_router.library.tools import tools_of
from skill_router.library.trust import is_trusted, may_change
from skill_router.routing.budget import Form, Limits, Packing
from skill_router.routing.lessons import Advice, Lessons
from skill_router.routing.meaning import FOLLOWED_TURNS, Match, Meaning
from skill_router.routing.mentions import mentions
from skill_router.routing.picks import Pick, Picks, barrier
from skill_router.routing.refusals import Refusals, refusals
from skill_router.routing.search import NOWHERE, search
from skill_router.routing.sensitivity import checked
from skill_router.routing.session import Session
from skill_router.routing.triggers import Situation, fired, has_triggers
from skill_router.text.tokens import TokenCounter
from skill_router.text.user_text import Message, agent_text, user_text, user_turns
from skill_router.text.variables import Variables
from skill_router.text.wrappers import SEPARATOR, full_block, pointer_block
from skill_router.values.decision import (
    RANKING_LENGTH,
    Decision,
    Dropped,
    Level,
    Overflow,
    Ranked,
    Sensitivity,
)
from skill_router.values.errors import Diagnostic, MeaningUnavailable
from skill_router.values.reasons import Why
from skill_router.values.skill import Skill


class RouteOptions(TypedDict, total=False):
    budget: int | None
    max_skills: int | None
    overflow: Overflow | None
    sensitivity: Sensitivity | None
    files: Sequence[StrPath]
    markers: Sequence[str]  # a project's go.mod, package.json and the like: evidence for meaning only
    entity: str | None
    module: str | None
    variables: Mapping[str, str] | None
    only: Iterable[str] | None
    priors: Mapping[str, float] | None


def ids_of(only: Iterable[str]) -> frozenset[str]:
    return frozenset([only] if isinstance(only, str) else only)


@dataclass(frozen=True, slots=True)
class Request:
    text: str  # what the user typed
    earlier: Sequence[str]  # the same for earlier turns, newest first
    situation: Situation
    session: Session
    sensitivity: Sensitivity
    limits: Limits
    for_mentions: Limits
    in_context: Mapping[str, Level]
    form: Form


@dataclass(frozen=True)
class Snapshot:
    config: Config
    library: Library
    meaning: Meaning | None  # None when it has no skill to choose from
    count_tokens: TokenCounter
    variables: Variables
    diagnostics: tuple[Diagnostic, ...]
    lessons: Lessons | None = None

    def route(
        self,
        message: str,
        history: Iterable[Message],
        in_context: Mapping[str, Level],
        form: Form | None = None,
        /,
        **options: Unpack[RouteOptions],
    ) -> Decision:
        if unknown := options.keys() - RouteOptions.__optional_keys__:
            raise TypeError(f"route() got an unexpected keyword argument {min(unknown)!r}")
        if (only := options.pop("only", None)) is not None:
            return self.among(only).route(message, history, in_context, form, **options)
        config, files = self.config, options.get("files") or ()
        budget, max_skills = options.get("budget"), options.get("max_skills")
        asked = config.for_mentions  # a project's config does not lower these
        limits, for_mentions = (
            Limits(
                allowed.budget if budget is None else budget,
                allowed.max_skills if max_skills is None else max_skills,
                options.get("overflow") or config.overflow,
            )
            for allowed in (config, asked)
        )
        history, paths = (
            list(history),
            list(map(str, [files] if isinstance(files, str | PathLike) else files)),
        )
        request = Request(
            text=user_text(message),
            earlier=list(islice(user_turns(history), max(asked.mention_turns, FOLLOWED_TURNS))),
            situation=Situation(paths, options.get("entity"), options.get("module")),
            session=Session(
                agent_text(history), [*paths, *options.get("markers", ())], options.get("priors") or {}
            ),
            sensitivity=checked(options.get("sensitivity") or config.sensitivity),
            limits=limits,
            for_mentions=for_mentions,
            in_context=in_context,
            form=form or Blocks(self, self.variables.plus(options.get("variables"))),
        )
        return self.decide(request)

    def search(self, message: str, history: Iterable[Message], k: int) -> tuple[Ranked, ...]:
        history = list(history)
        turns = (user_text(message), *islice(user_turns(history), FOLLOWED_TURNS))
        rests = [refusals(turn, self.library).rest for turn in turns]
        return search(
            self.library,
            self.meaning,
            rests[0],
            self._matches(turns[0], rests, NOWHERE, Session(agent_text(history)))[0],
            k,
        )

    def among(self, only: Iterable[str] | None) -> "Snapshot":
        """As if the library held only the skills with these ids, but with no new index."""
        return self if only is None else self._parts(ids_of(only))

    def decide(self, request: Request) -> Decision:
        library, situation = self.library, request.situation
        now, *earlier = (refusals(turn, library) for turn in (request.text, *request.earlier))
        warnings: tuple[str, ...] = ()
        try:
            rests = [turn.rest for turn in (now, *earlier)]
            matches, advice = self._matches(
                request.text, rests, situation, request.session, request.sensitivity
            )
        except MeaningUnavailable as error:
            matches, advice = [], Advice((), library.skills)
            warnings = (f"{error}, so only mentions and triggers count",)
        refused = {id for turn in earlier for id in turn.ids}
        matches = [
            each
            for each in matches
            if each.id not in refused or each.reason.kind not in (Why.FOLLOW_UP, Why.OFFERED)
        ]

        picks = Picks(library, situation, now)
        picks.add_mentions(mentions(now.rest, library))
        picks.add_always_on(skill for skill in self._declared if skill.always)
        for trigger in fired(self._declared, now.rest, situation):
            if overruled := advice.overrules(trigger):
                picks.refuse(trigger.skill.id, overruled)
            else:
                picks.add_triggers([trigger], matches)
        picks.add_meaning(matches)
        picks.add_mentions(self._lasting_mentions(now, earlier), earlier=True)
        picks.add_dependencies()

        packing = Packing(
            picks.ordered, request.limits, request.for_mentions, request.in_context, request.form
        )
        dropped = (*picks.refused.items(), *packing.dropped.items())
        in_full = [library.skills[skill.id] for skill in packing.selected if skill.level == "full"]
        ranking = [Ranked(match.id, match.confidence) for match in matches if not match.barred]
        return Decision(
            selected=tuple(packing.selected),
            dropped=tuple(Dropped(name, str(reason)) for name, reason in dropped),
            ranking=tuple(ranking[:RANKING_LENGTH]),
            context=packing.context,
            tokens=request.form.count(packing.context) if packing.selected else 0,
            tools=tools_of(in_full),
            warnings=warnings,
        )

    def block(self, skill: Skill, level: Level, variables: Variables) -> str:
        """A skill as the model reads it."""
        if level == "pointer":
            return pointer_block(skill, variables.fill(skill.description))
        parts = [self.library.body(skill), *(toolset.body for toolset in self.toolsets_of(skill))]
        if skill.files:
            lines = (f"- {path}: {about}".removesuffix(": ") for path, about in skill.files.items())
            parts.append("\n".join(["Files in this skill's folder:", *lines]))
        return full_block(skill, variables.fill(SEPARATOR.join(filter(None, parts))))

    def toolsets_of(self, skill: Skill) -> list[Toolset]:
        """A project's toolsets serve only its own skills."""
        named = filter(None, map(self.library.toolsets.get, skill.toolsets))
        return [toolset for toolset in named if may_change(skill, by_trusted=is_trusted(toolset))]

    def _lasting_mentions(self, now: Refusals, earlier: Sequence[Refusals]) -> Iterator[str]:
        """Those of recent turns that the user has not taken back."""
        for age, turn in enumerate(earlier[: self.config.for_mentions.mention_turns]):
            for skill in filter(None, map(self.library.find, mentions(turn.rest, self.library))):
                is_cut_short = age >= self.config.mention_turns and may_change(skill, by_trusted=False)
                if not is_cut_short and not any(later.covers(skill) for later in (now, *earlier[:age])):
                    yield skill.id

    def _matches(
        self,
        message: str,
        rests: Sequence[str],
        situation: Situation,
        session: Session,
        sensitivity: Sensitivity = "balanced",
    ) -> tuple[list[Match], Advice]:
        """`rests` are the message and the earlier turns, without their refusals."""
        text, *earlier = rests
        meaning, skills = self.meaning and self.meaning.at(sensitivity), self.library.skills
        # A refused skill is not barred here: without its share, an unrelated one would stand in for it.
        barred = partial(barrier, situation=situation)
        if not (meaning and text and self.lessons):
            return meaning.matches(text, earlier, barred, session) if meaning else [], Advice((), skills)
        advice = self.lessons.advice(message, meaning.read(text).embedding, skills)
        matches = meaning.matches(text, earlier, barred, session)
        return advice.applied(matches, meaning.tuning, barred), advice

    @cached_property
    def of_tools(self) -> "Snapshot":
        """The part that came from lists of tools."""
        library = self.library
        ids = [id for id, skill in library.skills.items() if library.definition(skill) is not None]
        return self if len(ids) == len(library.skills) else self.among(ids)

    @cached_property
    def _parts(self) -> Callable[[frozenset[str]], "Snapshot"]:
        @lru_cache(maxsize=32)  # users share a few sets of permissions
        def part(ids: frozenset[str]) -> Snapshot:
            library = self.library.among(ids)
            return replace(self, library=library, meaning=self.meaning and self.meaning.among(library.skills))

        return part

    @cached_property
    def _declared(self) -> list[Skill]:
        """The few skills that declare when they apply, so that no message walks the whole library."""
        skills = (skill for skill in self.library.skills.values() if skill.always or has_triggers(skill))
        return sorted((skill for skill in skills if skill.active), key=lambda skill: -skill.priority)


@dataclass(frozen=True, slots=True)
class Blocks:
    """The usual form of a decision's context: each skill's body, or a pointer to it, between tags."""

    snapshot: Snapshot
    variables: Variables
    max_bytes: int | None = None

    def levels(self, pick: Pick) -> Sequence[Level]:
        return ("full", "pointer") if pick.level == "full" else ("pointer",)

    def render(self, pick: Pick, level: Level) -> str:
        return self.snapshot.block(pick.skill, level, self.variables)

    def count(self, text: str) -> int:
        return self.snapshot.count_tokens(text)
