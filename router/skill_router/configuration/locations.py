"""Where a router gets its skills and its config."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from skill_router.configuration.config import Config, discover_config, read_config
from skill_router.library.roots import STARTER, Root, absolute, named_roots, usual_roots
from skill_router.library.scan import Scan, scan
from skill_router.library.tool_lists import read_tools
from skill_router.system.storage import digest
from skill_router.values.errors import Diagnostic

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Locations:
    roots: Sequence[Root]
    read_config: Callable[[], Config] = Config
    starter_if_empty: bool = False

    @classmethod
    def named(
        cls, paths: StrPath | Iterable[StrPath], config: StrPath | None = None, builtin: bool = False
    ) -> Self:
        roots = named_roots([paths] if isinstance(paths, str | os.PathLike) else paths)
        roots = [STARTER, *roots] if builtin else roots
        return cls(roots) if config is None else cls(roots, partial(read_config, absolute(config)))

    @classmethod
    def of_tools(cls, tools: object, config: StrPath | None = None) -> Self:
        listed = read_tools(tools)
        key = Path(digest(*sorted(tool.values["id"] for tool in listed.tools)))
        return replace(cls.named([], config), roots=[Root(key, tools=listed)])

    @classmethod
    def discovered(cls, cwd: StrPath | None = None, builtin: bool = False) -> Self:
        folder = absolute(cwd or Path.cwd())
        roots = [STARTER, *usual_roots(folder)] if builtin else usual_roots(folder)
        return cls(roots, partial(discover_config, folder), starter_if_empty=not builtin)

    def read(self, previous: Scan | None = None) -> tuple[Config, Scan]:
        config = self.read_config()
        found = scan([*self.roots, *config.roots], previous)
        if self.starter_if_empty and not any(entry.record.values for entry in found.entries):
            note = Diagnostic(
                "defaulted",
                str(STARTER.path),
                "no skills were found in the usual folders, so the built-in ones serve",
                "put yours in ~/.agents/skills, or name their folder",
            )
            found = scan([STARTER, *found.roots], previous)
            found = replace(found, diagnostics=(note, *found.diagnostics))
        return config, found
