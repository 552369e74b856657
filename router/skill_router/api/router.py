"""`Router`, the package's entry point."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any, Self, Unpack

from skill_router.api.conversation import Conversation
from skill_router.api.observer import DecisionEvent, Observer
from skill_router.api.registry import Registry, RouterOptions
from skill_router.api.watcher import Watcher
from skill_router.cases.lessons import Lesson, Names, query_of
from skill_router.configuration.locations import Locations, StrPath
from skill_router.library.build import Toolset
from skill_router.prompts.catalog import catalog
from skill_router.prompts.messages import Placement
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.routing.snapshot import RouteOptions, Snapshot
from skill_router.text.user_text import Message
from skill_router.values.decision import Decision, Level, Ranked
from skill_router.values.errors import Diagnostic, RouterError
from skill_router.values.skill import Skill


class Options(RouterOptions, total=False):
    on_decision: Callable[[DecisionEvent], object] | None  # called after each decision, on its thread
    observe_text: bool  # whether the callback, the log and the span get the message's text


class Router:
    """Picks skills for messages. Made by `from_paths`, `from_tools` or `discover`; threads can share it."""

    def __init__(self, locations: Locations, **options: Unpack[Options]):
        self.observer = Observer(options.pop("on_decision", None), options.pop("observe_text", False))
        self._registry = Registry(locations, options)

    @classmethod
    def from_paths(
        cls,
        paths: StrPath | Iterable[StrPath],
        *,
        config: StrPath | None = None,
        builtin: bool = False,
        **options: Unpack[Options],
    ) -> Self:
        """Load folders, skill files, manifests or tool lists. No config is read unless one is named."""
        return cls(Locations.named(paths, config, builtin), **options)

    @classmethod
    def from_tools(cls, tools: object, *, config: StrPath | None = None, **options: Unpack[Options]) -> Self:
        """Load MCP, OpenAI, Anthropic, Gemini or Bedrock tools, or functions. A tool's id is its name."""
        return cls(Locations.of_tools(tools, config), **options)

    @classmethod
    def discover(
        cls, *, cwd: StrPath | None = None, builtin: bool = False, **options: Unpack[Options]
    ) -> Self:
        """Load the user's and the project's usual folders and config; with no skills, the built-in ones."""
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
        started = perf_counter()
        decision = self.snapshot.route(message, history, in_context or {}, **options)
        self.observer.report_route(started, message, decision)
        return decision

    async def route_async(
        self,
        message: str,
        *,
        history: Iterable[Message] = (),
        in_context: Mapping[str, Level] | None = None,
        **options: Unpack[RouteOptions],
    ) -> Decision:
        """`route` on a worker thread, so that the event loop is not blocked."""
        from asyncio import to_thread

        return await to_thread(self.route, message, history=history, in_context=in_context, **options)

    def search(
        self,
        message: str,
        k: int = SEARCH_LENGTH,
        only: Iterable[str] | None = None,
        *,
        history: Iterable[Message] = (),
    ) -> tuple[Ranked, ...]:
        """The best `k`, however unlikely they are. With `only`, the best among those ids."""
        started = perf_counter()
        found = self.snapshot.among(only).search(message, history, k)
        self.observer.report("search", started, message, [each.id for each in found], found)
        return found

    async def search_async(
        self,
        message: str,
        k: int = SEARCH_LENGTH,
        only: Iterable[str] | None = None,
        *,
        history: Iterable[Message] = (),
    ) -> tuple[Ranked, ...]:
        from asyncio import to_thread

        return await to_thread(self.search, message, k, only, history=history)

    def conversation(
        self,
        saved: Mapping[str, Any] | None = None,
        *,
        variables: Mapping[str, str] | None = None,
        only: Iterable[str] | None = None,
    ) -> Conversation:
        """A new conversation, or one restored from what its `save` returned."""
        return Conversation(self._registry, self.observer, saved, variables, only)

    def build_messages(
        self,
        base: Iterable[Message],
        trajectory: Iterable[Message],
        *,
        placement: Placement = "system",
        **options: Unpack[RouteOptions],
    ) -> list[Any]:
        """The messages for a model, with the skills for the newest user turn that they do not hold yet."""
        return self.conversation().build_messages(base, trajectory, placement=placement, **options)

    def catalog(self, message: str = "", *, budget: int | None = None) -> str:
        """Ids and descriptions for a prompt: as many as fit, the most relevant to the message first."""
        snapshot = self.snapshot
        return catalog(snapshot, snapshot.library.skills.values(), message, budget, snapshot.variables)

    @property
    def skills(self) -> list[Skill]:
        """The metadata of every skill, inactive ones too, in order of id."""
        return [
            replace(skill, body=None) if skill.body else skill
            for skill in self.snapshot.library.skills.values()
        ]

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What was skipped, repaired or shadowed."""
        return self.snapshot.diagnostics

    def metadata(self, name: str) -> Skill:
        """The skill with this id or alias, without its body."""
        return replace(self.snapshot.library.get(name), body=None)

    def definition(self, name: str) -> Any:
        """A tool's definition: the very object that was given."""
        library = self.snapshot.library
        if (definition := library.definition(library.get(name))) is None:
            raise RouterError(f"{name!r} is a skill, and not from a list of tools: ask for its content")
        return definition.given

    def content(self, name: str, *, variables: Mapping[str, str] | None = None) -> str:
        """A skill's body, with its variables filled in."""
        snapshot = self.snapshot
        body = snapshot.library.body(snapshot.library.get(name))
        return snapshot.variables.plus(variables).fill(body)

    def read_file(self, name: str, path: str) -> str:
        """A text file in a skill's own folder, as it is on disk."""
        library = self.snapshot.library
        return library.read_file(library.get(name), path)

    def toolsets(self, name: str | None = None) -> list[Toolset]:
        """All toolsets, or those of one skill."""
        snapshot = self.snapshot
        if name is None:
            return list(snapshot.library.toolsets.values())
        return snapshot.toolsets_of(snapshot.library.get(name))

    def register(self, *skills: Skill) -> None:
        """Add skills made in code. Each takes the place of any other with its id."""
        self._registry.register(skills)

    def activate(self, name: str) -> None:
        self._registry.set_active(name, active=True)

    def deactivate(self, name: str) -> None:
        self._registry.set_active(name, active=False)

    def teach(
        self, message: str, *, relevant: Names = None, forbidden: Names = None, save: bool = False
    ) -> None:
        """From now on, give this message and those like it the `relevant` skills alone, and none `forbidden`.

        `relevant=[]` means no skill. Nothing is written, unless `save` adds the lesson to the lessons file.
        """
        lesson = Lesson.checked(message, relevant, forbidden, self.snapshot.library)
        self._registry.teach(lambda teaching: teaching.with_lesson(lesson, save=save))

    def forget(self, message: str, *, save: bool = False) -> None:
        """Remove the unsaved lessons for this exact message and, with `save`, the saved ones too."""
        self._registry.teach(lambda teaching: teaching.without_lessons(query_of(message), save=save))

    @property
    def lessons(self) -> list[Lesson]:
        """The project's lessons and then yours, the oldest first, including those for removed skills."""
        return self._registry.lessons

    def reload(self) -> None:
        """Read the files again. Only the skills that changed are embedded."""
        self._registry.reload()

    def watch(self, interval: float = 1.0) -> Watcher:
        """Reload in the background whenever files change, until the watcher is closed."""
        self._registry.load_bodies()
        return Watcher(self._registry.reload_if_changed, interval)

    # The rest is for the CLI, the hook and the servers. It is not part of the public API.

    @property
    def snapshot(self) -> Snapshot:
        """The current config, library and index. A change replaces the snapshot and never alters it."""
        return self._registry.snapshot

    @property
    def lessons_file(self) -> Path | None:
        """Where `teach` saves a lesson."""
        return self._registry.lessons_file

    def have_lessons_changed(self) -> bool:
        """Whether a lessons file differs from what was loaded. This is quick for a library of any size."""
        return self._registry.have_lessons_changed()

    def reload_if_changed(self) -> None:
        """Like `reload`, but the snapshot stays the same object when no file has changed."""
        self._registry.reload_if_changed()
