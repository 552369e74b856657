"""Cases together with the skills that they are routed against."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from skill_router.cases.case import Case, labelled_case, no_skill_case
from skill_router.cases.rows import FORMATS, located, read_rows
from skill_router.cases.skill_evals import PATTERNS, eval_files, read_eval_rows
from skill_router.configuration.config import read_config
from skill_router.configuration.locations import Locations, StrPath
from skill_router.library.library import Library
from skill_router.library.roots import STARTER, Root, absolute
from skill_router.library.sources import Walk
from skill_router.values.errors import RouterError, UnknownSkillError

STARTER_SUITE = STARTER.path.parent
STEMS = ("queries", "sessions")  # of the cases file in a suite's folder


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    cases: Sequence[Case]
    skills: Sequence[Path] = ()  # if none, the usual folders
    config: Path | None = None
    skipped: Sequence[str] = ()  # why cases in the skills' own folders could not be read


def read_suite(
    path: StrPath = STARTER_SUITE, *, skills: StrPath | Iterable[StrPath] = (), config: StrPath | None = None
) -> Suite:
    """Read a cases file, a folder with one and `skills/`, or the cases in the folders of some skills.

    Every label becomes a skill's id.
    """
    given, paths = Path(os.path.expanduser(path)), [absolute(path) for path in listed(skills)]
    settings = None if config is None else absolute(config)
    if not (file := _cases_file(given)):
        return _suite_of_skills(given, paths, settings)
    place = absolute(file)
    home = next((folder for folder in place.parents if (folder / "SKILL.md").is_file()), None)
    if home and place in eval_files(home):
        with located(file):
            rows = read_eval_rows(file)
    else:
        rows = read_rows(file)
    paths = paths or _skills_near(place, home)
    library = catalogue(paths, config)
    id_of, owner = partial(_id_of, library), cache(partial(_owner, library, place))
    cases = []
    for line, row in rows:
        with located(f"{file}: line {line}"):
            cases.append(labelled_case(row, f"{file}:{line}", id_of, owner))
    name = home.name if home else place.parent.name if place.stem in STEMS else place.stem
    return Suite(name, tuple(cases), tuple(paths), settings)


def _suite_of_skills(given: Path, paths: Sequence[Path], config: Path | None) -> Suite:
    """The cases of the skills below a folder. Many authors wrote them, so a bad one stops no other."""
    folder = absolute(given)
    home = folder if (folder / "SKILL.md").is_file() else None
    paths = paths or (_skills_near(folder, home) if home else _skills_in(folder))
    library = catalogue(paths, config)
    cases: list[Case] = []
    skipped: list[str] = []
    for place, id in _skill_folders(library, folder):
        for file in eval_files(given / place):
            if id is None:
                skipped.append(f"{file}: its skill did not load: run skill-router check to see why")
            else:
                cases += _own_cases(file, id, library, skipped)
    if not cases and skipped:
        raise RouterError(skipped[0])
    if not cases:
        example = given / next((place for place, _ in _skill_folders(library, folder)), "NAME") / PATTERNS[0]
        raise RouterError(
            f"{given} has no cases (queries.jsonl, sessions.jsonl, or a skill's {' or '.join(PATTERNS)}): "
            "to start, save "
            f'[{{"query": "what a user would ask", "should_trigger": true}}] as {example}'
        )
    return Suite(folder.name, tuple(cases), tuple(paths), config, tuple(skipped))


def _skills_in(folder: Path) -> list[Path]:
    """In a repository with `skills/`, a loose Markdown file elsewhere is no skill, but a SKILL.md is."""
    inner = folder / "skills"
    if not inner.is_dir() or (inner / "SKILL.md").exists():
        return [folder]
    files = [Path(source.path) for source in Walk(Root(folder)).sources if source.kind == "skill"]
    others = {
        root for file in files if not file.is_relative_to(inner) for root in _skills_near(file, file.parent)
    }
    return [*sorted(others), inner]  # the later root wins


def _skill_folders(library: Library, top: Path) -> Iterator[tuple[Path, str | None]]:
    """Each skill's folder, relative to `top`, with its id, or with None if it did not load."""
    ids: dict[Path, str | None] = {
        Path(note.file): None for note in library.diagnostics if note.kind in ("skipped", "shadowed")
    }
    ids |= {skill.path: skill.id for skill in library.skills.values() if skill.path}
    for file, id in sorted(ids.items()):
        if file.stem.lower() == "skill" and file.is_relative_to(top):
            yield file.parent.relative_to(top), id


def _own_cases(file: Path, id: str, library: Library, skipped: list[str]) -> list[Case]:
    try:
        rows = read_eval_rows(file)
    except RouterError as error:
        skipped.append(f"{file}: {error}")
        return []
    cases = []
    for line, row in rows:
        try:
            cases.append(labelled_case(row, f"{file}:{line}", partial(_id_of, library), lambda: id))
        except RouterError as error:
            skipped.append(f"{file}: line {line}: {error}")
    return cases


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


def _cases_file(path: Path) -> Path | None:
    if not os.path.exists(path):
        raise RouterError(
            f"'{path}' does not exist: name a cases file, a suite's folder or a folder of skills"
        )
    if not path.is_dir():
        return path
    named = ([file for suffix in FORMATS if (file := path / f"{stem}{suffix}").exists()] for stem in STEMS)
    found: list[Path] = next(filter(None, named), [])
    if len(found) > 1:
        raise RouterError(
            f"{path}: it has both {found[0].name} and {found[1].name}: name the cases file itself"
        )
    return found[0] if found else None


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
