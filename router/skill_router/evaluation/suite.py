"""Cases together with the skills that they are routed against."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from skill_router.cases.case import Case, labelled_case, no_skill_case
from skill_router.cases.rows import FORMATS, located, read_rows
from skill_router.configuration.config import read_config
from skill_router.configuration.locations import Locations, StrPath
from skill_router.library.library import Library
from skill_router.library.roots import STARTER, absolute
from skill_router.values.errors import RouterError, UnknownSkillError

STARTER_SUITE = STARTER.path.parent
STEMS = ("queries", "sessions")  # of the cases file in a suite's folder


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    cases: Sequence[Case]
    skills: Sequence[Path] = ()  # if none, the usual folders
    config: Path | None = None


def read_suite(
    path: StrPath = STARTER_SUITE, *, skills: StrPath | Iterable[StrPath] = (), config: StrPath | None = None
) -> Suite:
    """Read a cases file, or a folder with one and `skills/`. Every label becomes a skill's id."""
    file = _cases_file(Path(os.path.expanduser(path)))
    rows, place = read_rows(file), absolute(file)
    home = next((folder for folder in place.parents if (folder / "SKILL.md").is_file()), None)
    paths = [absolute(path) for path in listed(skills)] or _skills_near(place, home)
    library = catalogue(paths, config)
    id_of, owner = partial(_id_of, library), cache(partial(_owner, library, place))
    cases = []
    for line, row in rows:
        with located(f"{file}: line {line}"):
            cases.append(labelled_case(row, f"{file}:{line}", id_of, owner))
    name = home.name if home else place.parent.name if place.stem in STEMS else place.stem
    return Suite(name, tuple(cases), tuple(paths), None if config is None else absolute(config))


def read_no_skill(path: StrPath) -> list[Case]:
    file, cases = Path(os.path.expanduser(path)), []
    for line, row in read_rows(file):
        with located(f"{file}: line {line}"):
            case = no_skill_case(row, f"{file}:{line}")
        cases.append(replace(case, group=case.group or file.stem))
    return cases


def locations(paths: Sequence[Path], config: StrPath | None) -> Locations:
    if paths:
        return Locations.named(paths, config)
    usual = Locations.discovered()
    return usual if config is None else replace(usual, read_config=partial(read_config, absolute(config)))


def catalogue(paths: Sequence[Path], config: StrPath | None) -> Library:
    """The skills alone, so that a wrong label is found before anything is indexed."""
    settings, scan = locations(paths, config).read()
    return Library(scan, overrides=settings.overrides)


def listed(paths: StrPath | Iterable[StrPath]) -> list[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _cases_file(path: Path) -> Path:
    if not os.path.exists(path):
        raise RouterError(f"'{path}' does not exist: name a cases file or a suite's folder")
    if not path.is_dir():
        return path
    named = ([file for suffix in FORMATS if (file := path / f"{stem}{suffix}").exists()] for stem in STEMS)
    found: list[Path] = next(filter(None, named), [])
    if len(found) != 1:
        cause = f"both {found[0].name} and {found[1].name}" if found else "no queries.jsonl or sessions.jsonl"
        raise RouterError(f"{path}: it has {cause}: name the cases file itself")
    return found[0]


def _skills_near(file: Path, home: Path | None) -> list[Path]:
    if home:
        return [home.parent if home.parent.name == "skills" else home]
    return [beside] if (beside := file.with_name("skills")).is_dir() else []


def _id_of(library: Library, name: str) -> str:
    try:
        return library.get(name).id
    except UnknownSkillError:
        for note in library.diagnostics:
            if note.kind == "skipped" and name in (Path(note.file).parent.name, Path(note.file).stem):
                raise RouterError(f"{name!r} did not load ({note.file}: {note.cause}): {note.fix}") from None
        raise


def _owner(library: Library, file: Path) -> str:
    """The skill whose folder holds the file, or else that the file is named for, or else the only one."""
    skills = library.skills.values()
    homes = {s.path.parent.resolve(): s for s in skills if s.path and s.path.stem.lower() == "skill"}
    found = [homes.get(folder.resolve()) for folder in file.parents]
    found += [library.find(file.stem), *(skills if len(skills) == 1 else ())]
    if owner := next(filter(None, found), None):
        return owner.id
    raise RouterError(
        "should_trigger does not say which skill: put the file in its folder, or name the file after it"
    )
