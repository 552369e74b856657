"""The package's front door."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Self, TypedDict, Unpack

from skill_router.config import Config
from skill_router.errors import Diagnostic
from skill_router.index.encoders import Encoder
from skill_router.index.store import Progress
from skill_router.locations import Locations, StrPath
from skill_router.prompts.variables import Variables
from skill_router.registry import Registry
from skill_router.routing.budget import Limits
from skill_router.routing.decision import Decision, Level, Overflow
from skill_router.routing.meaning import FOLLOWED_TURNS
from skill_router.routing.ranker import Ranker, shipped_ranker
from skill_router.routing.tokens import TokenCounter, estimate_tokens
from skill_router.routing.triggers import Situation
from skill_router.routing.typed import Message, typed_text, user_turns
from skill_router.skill import Skill
from skill_router.snapshot import Request, Snapshot
from skill_router.watcher import Watcher


class RouterOptions(TypedDict, total=False):
    model: str | Encoder | None  # a sentence-transformers name or folder, or an encoder of your own
    count_tokens: TokenCounter
    variables: Mapping[str, str]
    env_prefixes: Sequence[str]
    progress: Progress | None  # called with (done, total) while skills are indexed


class RouteOptions(TypedDict, total=False):
    budget: int | None
    max_skills: int | None
    overflow: Overflow | None
    files: Sequence[StrPath]
    entity: str | None
    module: str | None
    variables: Mapping[str, str] | None


class Router:
    """Picks skills for messages. Make one with `from_paths` or `discover`; threads can share it."""

    def __init__(self, locations: Locations, ranker: Ranker | None = None, **options: Unpack[RouterOptions]):
        self._options = options
        self._registry = Registry(
            locations,
            options.get("model"),
            options.get("count_tokens", estimate_tokens),
            options.get("progress"),
            ranker or shipped_ranker(),
        )

    @classmethod
    def from_paths(
        cls,
        paths: StrPath | Iterable[StrPath],
        *,
        config: StrPath | None = None,
        builtin: bool = False,
        **options: Unpack[RouterOptions],
    ) -> Self:
        """Load folders, skill files or manifests. No config is read unless one is named."""
        return cls(Locations.named(paths, config, builtin), **options)

    @classmethod
    def discover(
        cls, *, cwd: StrPath | None = None, builtin: bool = False, **options: Unpack[RouterOptions]
    ) -> Self:
        """Load the user's and the project's usual folders and config; if there are no skills, the built-in ones."""
        return cls(Locations.discovered(cwd, builtin), **options)

    def route(
        self,
        message: str,
        *,
        history: Iterable[Message] = (),
        in_context: Mapping[str, Level] | None = None,
        **options: Unpack[RouteOptions],
    ) -> Decision:
        """Decide which skills a message gets. Those `in_context` at the level needed are not sent again."""
        if unknown := options.keys() - RouteOptions.__optional_keys__:
            raise TypeError(f"route() got an unexpected keyword argument {min(unknown)!r}")
        snapshot = self._snapshot
        config = snapshot.config
        budget, max_skills = options.get("budget"), options.get("max_skills")
        request = Request(
            text=typed_text(message),
            earlier=list(islice(user_turns(history), max(config.mention_turns, FOLLOWED_TURNS))),
            situation=Situation(
                list(map(str, options.get("files", ()))), options.get("entity"), options.get("module")
            ),
            limits=Limits(
                config.budget if budget is None else budget,
                config.max_skills if max_skills is None else max_skills,
                options.get("overflow") or config.overflow,
            ),
            in_context=in_context or {},
            variables=self._variables(config).plus(options.get("variables")),
        )
        return snapshot.decide(request)

    @property
    def skills(self) -> list[Skill]:
        """The metadata of every skill, inactive ones too, in order of id."""
        return [
            replace(skill, body=None) if skill.body else skill
            for skill in self._snapshot.library.skills.values()
        ]

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What was skipped, repaired or shadowed."""
        return self._snapshot.diagnostics

    def metadata(self, name: str) -> Skill:
        """The skill with this id or alias, without its body."""
        return replace(self._snapshot.library.get(name), body=None)

    def content(self, name: str, *, variables: Mapping[str, str] | None = None) -> str:
        """A skill's body, with its variables filled in."""
        snapshot = self._snapshot
        body = snapshot.library.body(snapshot.library.get(name))
        return self._variables(snapshot.config).plus(variables).fill(body)

    def register(self, *skills: Skill) -> None:
        """Add skills made in code. Each takes the place of any other with its id."""
        self._registry.register({skill.id: skill for skill in skills})

    def activate(self, name: str) -> None:
        self._registry.switch(name, active=True)

    def deactivate(self, name: str) -> None:
        self._registry.switch(name, active=False)

    def reload(self) -> None:
        """Read the files again. Only the skills that changed are embedded."""
        self._registry.reload()

    def watch(self, interval: float = 1.0) -> Watcher:
        """Reload in the background whenever files change, until the watcher is closed."""
        return Watcher(self._registry.reload_if_changed, interval)

    @property
    def _snapshot(self) -> Snapshot:
        return self._registry.snapshot

    def _variables(self, config: Config) -> Variables:
        prefixes = self._options.get("env_prefixes", config.env_prefixes)
        return Variables(config.variables, tuple(prefixes)).plus(self._options.get("variables"))
