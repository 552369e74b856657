"""Regexes and globs from skill files. Their libraries are imported on first use."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from skill_router.values.errors import RouterError

MAX_GLOB_CHARACTERS = 500
MAX_GLOB_CHOICES = 64
MAX_GLOB_WILDCARDS = 6  # globs run on a backtracking engine, where each one multiplies the worst case


@lru_cache(maxsize=4096)
def regex(pattern: str) -> Any:
    """A compiled RE2 pattern, which runs in linear time."""
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace").partition(": ")[0]
        raise RouterError(f"{pattern[:100]!r} is not a valid RE2 regex ({reason})") from error


class Glob(NamedTuple):
    included: Any  # a matcher, or None
    excluded: Any


@lru_cache(maxsize=4096)
def glob(pattern: str, floating: bool = False) -> Glob:
    """A compiled glob. A floating one may start in any folder."""
    import bracex
    from wcmatch import glob as wcglob

    invalid = f"{pattern[:100]!r} is not a valid glob"
    if len(pattern) > MAX_GLOB_CHARACTERS:
        raise RouterError(f"{invalid} (it is over {MAX_GLOB_CHARACTERS} characters long)")
    if pattern.count("[") > pattern.count("]") or pattern.count("{") != pattern.count("}"):
        raise RouterError(f"{invalid} (a bracket is not closed)")
    try:
        choices = bracex.expand(pattern.replace("\\", "/"), limit=MAX_GLOB_CHOICES)
    except (bracex.ExpansionLimitException, RecursionError) as error:
        raise RouterError(f"{invalid} (its braces give over {MAX_GLOB_CHOICES} choices)") from error
    if any(len(re.findall(r"\*+", choice)) > MAX_GLOB_WILDCARDS for choice in choices):
        raise RouterError(f"{invalid} (it has over {MAX_GLOB_WILDCARDS} wildcards)")
    flags = wcglob.GLOBSTAR | wcglob.DOTGLOB | wcglob.FORCEUNIX
    included = [_anchored(choice, floating) for choice in choices if not choice.startswith("!")]
    # A folder is excluded with all that it holds.
    excluded = [_anchored(choice[1:], floating) for choice in choices if choice.startswith("!")]
    excluded += [f"{choice}/**" for choice in excluded if not choice.endswith("**")]
    try:
        return Glob(*(wcglob.compile(each, flags=flags) if each else None for each in (included, excluded)))
    except re.error as error:
        raise RouterError(f"{invalid} ({error.msg})") from error


def _anchored(choice: str, floating: bool) -> str:
    anywhere = not choice.startswith("/") and (floating or "/" not in choice.rstrip("/"))
    contents = "**" if choice.endswith("/") else ""
    return ("**/" if anywhere else "") + choice.removeprefix("./").lstrip("/") + contents


def globs_match(patterns: Iterable[str], path: str) -> bool:
    """Whether one includes the path, and none excludes it with `!`. Exclusions alone include all else."""
    path = posixpath.normpath(path.replace("\\", "/"))
    is_absolute = path.startswith(("/", "../")) or path[1:3] == ":/"
    if not (parts := [part for part in path.split("/") if part not in ("", ".", "..")]):
        return False
    path = "/".join(parts) + "/"  # the slash lets `internal/**` match the module `internal` itself
    globs = [glob(pattern, is_absolute) for pattern in patterns]
    included = [each.included.match(path) for each in globs if each.included is not None]
    excluded = (each.excluded.match(path) for each in globs if each.excluded is not None)
    return (not included or any(included)) and not any(excluded)


# The fields of a Skill that hold patterns, and what compiles each.
COMPILERS = {
    "regexes": regex,
    "entity_pattern": regex,
    "file_pattern": glob,
    "module_pattern": glob,
    "paths": glob,
}
