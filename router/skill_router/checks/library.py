"""Every check, run on one snapshot."""

from collections.abc import Iterable, Iterator
from itertools import chain

from skill_router.api.router import Router
from skill_router.checks.alike import alike_skills
from skill_router.checks.finding import KINDS, Finding, Ignore
from skill_router.checks.spec import spec_violations
from skill_router.checks.triggers import loose_triggers
from skill_router.checks.unfinished import unfinished
from skill_router.checks.weak import ratings, weak_descriptions
from skill_router.index.store import Progress
from skill_router.library.library import Library
from skill_router.routing.snapshot import Snapshot
from skill_router.values.errors import MissingDependency, RouterError, check_not_negative


def check(
    router: Router,
    *,
    budget: int | None = None,
    ignore: str | Iterable[str] = (),
    progress: Progress | None = None,
) -> list[Finding]:
    """Every finding, worst first. Bodies are measured against `budget`, or else the configured one.

    Each of `ignore` is a `KIND` or a `KIND:SKILL` to leave out.
    """
    snapshot = router.snapshot
    ignores = [Ignore.parse(text) for text in ([ignore] if isinstance(ignore, str) else ignore)]

    def is_wanted(finding: Finding) -> bool:
        return not any(each.covers(finding) for each in ignores)

    budget = snapshot.config.budget if budget is None else budget
    check_not_negative("budget", budget)
    skills = snapshot.library.skills.values()
    # Rating takes most of the time, so skills whose rating would be ignored are left out.
    to_rate = [skill for skill in skills if is_wanted(Finding.about(skill, kind="weak", cause="", fix=""))]
    findings = [
        *_loading_problems(snapshot),
        *_unselectable_dependencies(snapshot.library),
        *_large_bodies(snapshot, budget),
        *chain.from_iterable(map(unfinished, skills)),
        *chain.from_iterable(map(loose_triggers, skills)),
        *chain.from_iterable(map(spec_violations, skills)),
        *(alike_skills(snapshot.meaning) if snapshot.meaning else ()),
        *weak_descriptions(ratings(snapshot, to_rate, progress)),
    ]
    return sorted(filter(is_wanted, findings), key=lambda finding: list(KINDS).index(finding.kind))


def _loading_problems(snapshot: Snapshot) -> Iterator[Finding]:
    if not snapshot.library.skills:  # CI must not pass on the wrong folder
        yield Finding("empty", (), "", "no skill was loaded", "name a folder that holds skills")
    owners = {str(skill.path or skill.id): (skill.id,) for skill in snapshot.library.skills.values()}
    for note in snapshot.diagnostics:
        kind = "dependency" if isinstance(note, MissingDependency) else note.kind
        yield Finding(kind, owners.get(note.file, ()), note.file, note.cause, note.fix)


def _unselectable_dependencies(library: Library) -> Iterator[Finding]:
    for skill in library.skills.values():
        for needed in filter(None, map(library.find, skill.depends_on)):
            if skill.active and (needed.manual_only or not needed.active):
                cause = f"it needs {needed.id!r}, which is {'manual only' if needed.active else 'inactive'}"
                fix = "let that skill be selected, or drop the dependency"
                yield Finding.about(skill, kind="dependency", cause=cause, fix=fix)


def _large_bodies(snapshot: Snapshot, budget: int) -> Iterator[Finding]:
    sizes = []
    for skill in snapshot.library.skills.values():
        try:
            block = snapshot.block(skill, "full", snapshot.variables)
        except RouterError as error:
            yield Finding.about(skill, kind="skipped", cause=str(error), fix="restore the file")
            continue
        # No token is shorter than a byte, so most bodies need no counting.
        if skill.active and len(block.encode(errors="replace")) > budget:
            sizes.append((snapshot.count_tokens(block), skill))
    for tokens, skill in sorted(sizes, key=lambda size: -size[0]):
        if tokens > budget:
            cause = f"{tokens:,} tokens, of a budget of {budget:,}"
            fix = "move detail into files that the body refers to; until then it arrives only as a pointer"
            yield Finding.about(skill, kind="size", cause=cause, fix=fix)
