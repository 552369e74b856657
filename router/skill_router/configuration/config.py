"""`skill-router.toml`: the user's, which is trusted, and a project's, which is not."""

import os
import reprlib
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from skill_router.library.files import Unusable, confine, read_text
from skill_router.library.names import did_you_mean
from skill_router.library.overrides import Override
from skill_router.library.roots import Root, absolute, project_folders
from skill_router.library.trust import Allowance, refused_settings
from skill_router.system.versions import version_mismatch
from skill_router.values.decision import Sensitivity
from skill_router.values.errors import Diagnostic, RouterError
from skill_router.values.skill import Scope

CONFIG_FILE = "skill-router.toml"
TUNING_FILE = "skill-router.tuning.json"
LESSONS_FILE = "skill-router.lessons.jsonl"
VERSION = 1
MAX_INTEGER_BITS = 1000


class LessonsFile(NamedTuple):
    path: Path  # it need not exist
    project: Path | None = None  # the folder of an untrusted one


@dataclass(frozen=True, slots=True)
class Config:
    roots: tuple[Root, ...] = ()  # only those that config files name
    model: str | None = None
    budget: int = 8000
    max_skills: int = 8
    overflow: Literal["truncate", "error"] = "truncate"
    mention_turns: int = 10
    variables: Mapping[str, str] = field(default_factory=dict)
    env_prefixes: tuple[str, ...] = ("SKILL_ROUTER_VAR_",)
    tuning: Path | None = None
    sensitivity: Sensitivity = "balanced"
    log: bool = False
    learn: bool = True  # whether the hook keeps counts of use, and routes by them
    lessons: tuple[LessonsFile, ...] = ()  # not a setting: one is beside each config file
    overrides: tuple[Override, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    before_project: Allowance | None = None  # the user's limits, where a project has lowered them

    @property
    def for_mentions(self) -> Allowance:
        return self.before_project or Allowance(self.budget, self.max_skills, self.mention_turns)

    def lessons_files(self, own: Path | None) -> tuple[LessonsFile, ...]:
        """With `own` in place of the user's."""
        return (LessonsFile(own), *(file for file in self.lessons if file.project)) if own else self.lessons


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\0" not in value


def _is_table_of(*types: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(type(item) in types for item in value.values())


Rule = tuple[Callable[[Any], bool], str]  # a test, and what passes it in words

_TEXT: Rule = (_is_text, "text in quotes")
_TEXTS: Rule = (lambda value: isinstance(value, list) and all(map(_is_text, value)), 'a list such as ["a"]')
_COUNT: Rule = (lambda value: type(value) is int and value >= 0, "a whole number, 0 or more")
_FLAG: Rule = (lambda value: isinstance(value, bool), "true or false")
_SETTINGS: dict[str, Rule] = {
    "roots": _TEXTS,
    "model": _TEXT,
    "budget": _COUNT,
    "max_skills": _COUNT,
    "overflow": (lambda value: value in ("truncate", "error"), '"truncate" or "error"'),
    "mention_turns": _COUNT,
    "variables": (_is_table_of(str, int), "a table of text in quotes"),
    "env_prefixes": _TEXTS,
    "tuning": _TEXT,
    "sensitivity": (lambda value: value in get_args(Sensitivity), '"quiet", "balanced" or "eager"'),
    "log": _FLAG,
    "learn": _FLAG,
    "skills": (_is_table_of(dict), "a [skills.<id>] table for each skill"),
}
_SKILL_SETTINGS: dict[str, Rule] = {
    "examples": _TEXTS,
    "keywords": _TEXTS,
    "aliases": _TEXTS,
    "threshold": (lambda value: type(value) in (int, float) and 0 <= value <= 1, "a number from 0 to 1"),
    "pin": _FLAG,
    "manual": _FLAG,
    "disable": _FLAG,
}


def read_config(path: str | os.PathLike[str]) -> Config:
    """Read a file that the caller trusts."""
    return _File(absolute(path)).over(Config(), required=True)


def user_config_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path("skill-router", appauthor=False) / CONFIG_FILE


def project_config_file(cwd: Path) -> Path | None:
    """The nearest one from the working folder up; if there is none, its place at the project's top."""
    places = [folder / CONFIG_FILE for folder in project_folders(cwd)]
    return next(filter(os.path.lexists, reversed(places)), places[0] if places else None)


def discover_config(cwd: Path) -> Config:
    own, of_project = user_config_file(), project_config_file(cwd)
    config = _File(own).over(Config())
    if of_project and os.path.realpath(of_project) != os.path.realpath(own):
        config = _File(of_project, project_folders(cwd)[0]).over(config)
    return config


class _TooLarge:
    """Replaces an integer that Python could not print or convert to a float. No rule accepts it."""

    def __repr__(self) -> str:
        return "too large a number"


@lru_cache(maxsize=32)  # the resident process reads every config again at each prompt
def _parsed(text: str) -> dict[str, Any]:
    from skill_router.library.toml_text import read_toml

    return read_toml(text)


def _bounded(value: Any) -> Any:
    """A copy, without the integers that are too large."""
    if isinstance(value, dict):
        return {key: _bounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_bounded, value))
    return _TooLarge() if isinstance(value, int) and value.bit_length() > MAX_INTEGER_BITS else value


class _File:
    """One config file. A mistake in the user's is an error; a project's must not stop the user's skills."""

    def __init__(self, path: Path, project: Path | None = None) -> None:
        self.path, self.project = path, project
        self.notes: list[Diagnostic] = []

    def over(self, base: Config, required: bool = False) -> Config:
        values = self._checked(self._read() if required or os.path.lexists(self.path) else {}, _SETTINGS)
        if self.project:
            for key, cause in list(refused_settings(values, base.for_mentions, base.overflow)):
                del values[key]
                self._ignore(cause, "set it in your user config")
            if not values.keys().isdisjoint(Allowance._fields):
                values["before_project"] = base.for_mentions
        if "variables" in values:
            values["variables"] = {name: str(value) for name, value in values["variables"].items()}
        if "model" in values and values["model"].startswith((".", "~")):
            values["model"] = str(absolute(values["model"], self.path.parent))
        values["tuning"] = self._tuning(values.get("tuning"), base.tuning)
        places = filter(None, [self._place("roots", path) for path in values.get("roots", ())])
        scope: Scope = "project" if self.project else "user"
        values["roots"] = (*base.roots, *(Root(place, scope, project=self.project) for place in places))
        overrides = [self._override(*item) for item in values.pop("skills", {}).items()]
        return replace(
            base,
            **values,
            lessons=(*base.lessons, LessonsFile(self.path.with_name(LESSONS_FILE), self.project)),
            overrides=(*base.overrides, *overrides),
            diagnostics=(*base.diagnostics, *self.notes),
        )

    def _read(self) -> dict[str, Any]:
        try:
            values: dict[str, Any] = _bounded(_parsed(read_text(self.path, self.project)))
            if cause := version_mismatch(values.pop("version", VERSION), VERSION):
                raise Unusable(cause, f"upgrade skill-router, or write version = {VERSION}")
        except Unusable as problem:
            self._refuse(problem.cause, problem.fix)
            return {}
        return values

    def _checked(self, table: dict[str, Any], rules: dict[str, Rule], prefix: str = "") -> dict[str, Any]:
        values = {}
        for key, value in table.items():
            if key not in rules:
                fix = did_you_mean(key, rules, f"use one of {', '.join(rules)}")
                self._ignore(f"the key {prefix + key!r} is unknown", fix)
            elif rules[key] is _COUNT and _COUNT[0](value):
                values[key] = min(value, sys.maxsize)
            elif rules[key][0](value):
                values[key] = tuple(value) if isinstance(value, list) else value
            else:
                self._refuse(f"{prefix}{key} is {reprlib.repr(value)}", f"write {rules[key][1]}")
        return values

    def _override(self, skill_id: str, table: dict[str, Any]) -> Override:
        values = self._checked(table, _SKILL_SETTINGS, f"skills.{skill_id}.")
        return Override(skill_id, **values, file=str(self.path), trusted=not self.project)

    def _tuning(self, named: str | None, inherited: Path | None) -> Path | None:
        if named:
            return self._place("tuning", named)
        if not os.path.exists(beside := self.path.with_name(TUNING_FILE)):
            return inherited
        if not self.project:
            return beside
        if not inherited or os.path.realpath(inherited) != os.path.realpath(beside):
            cause, fix = "a project cannot set tuning", "if you trust it, name it in your user config"
            self.notes.append(Diagnostic("ignored", str(beside), cause, fix))
        return inherited

    def _place(self, key: str, text: str) -> Path | None:
        path = absolute(text.replace("\\", "/"), self.path.parent)
        try:
            confine(path, self.project)
        except Unusable as problem:
            self._ignore(f"{key} names {text!r}, but {problem.cause}", "set it in your user config")
            return None
        if key == "roots" and not os.path.exists(path):  # kept, as it may appear later
            self._ignore(f"the root {text!r} does not exist", "create it, or correct the path")
        return path

    def _ignore(self, cause: str, fix: str) -> None:
        self.notes.append(Diagnostic("ignored", str(self.path), cause, fix))

    def _refuse(self, cause: str, fix: str) -> None:
        if not self.project:
            raise RouterError(f"{self.path}: {cause}: {fix}")
        self._ignore(cause, fix)
