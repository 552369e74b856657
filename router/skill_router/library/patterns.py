"""Regexes and globs from skill files. Their libraries are imported on first use."""

import posixpath
import re
from functools import lru_cache
from typing import Any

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


@lru_cache(maxsize=4096)
def glob(pattern: str, floating: bool = False) -> Any:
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
    try:
        return wcglob.compile([_anchored(choice, floating) for choice in choices], flags=flags)
    except re.error as error:
        raise RouterError(f"{invalid} ({error.msg})") from error


def _anchored(choice: str, floating: bool) -> str:
    anywhere = not choice.startswith("/") and (floating or "/" not in choice.rstrip("/"))
    contents = "**" if choice.endswith("/") else ""
    return ("**/" if anywhere else "") + choice.removeprefix("./").lstrip("/") + contents


def glob_matches(pattern: str, path: str) -> bool:
    path = posixpath.normpath(path.replace("\\", "/"))
    is_absolute = path.startswith(("/", "../")) or path[1:3] == ":/"
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    # The closing slash lets `internal/**` match the module `internal` itself.
    return bool(parts) and bool(glob(pattern, is_absolute).match("/".join(parts) + "/"))


# The fields of a Skill that hold patterns, and what compiles each.
COMPILERS = {
    "regexes": regex,
    "entity_pattern": regex,
    "file_pattern": glob,
    "module_pattern": glob,
    "paths": glob,
}
