"""Which routers the resident process keeps, and when it looks at their files."""

import threading
from contextlib import suppress

import pytest

from skill_router.hook.skills import locations_for
from skill_router.hosts.known import HOSTS
from skill_router.library import formats
from skill_router.resident import routers as module
from skill_router.resident.routers import Routers

from ..hosts.samples import skill, wait_until

CLAUDE = HOSTS["claude"]


def ids(router):
    return [skill.id for skill in router.skills]


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(module, "SMALL_LIBRARY", 0)
    monkeypatch.setattr(module, "LEAST_LAG_SECONDS", 1000)


def test_projects_without_skills_share_a_router_and_the_least_used_goes(mine, write, home, monkeypatch):
    monkeypatch.setattr(module, "MAX_ROUTERS", 2)
    a, b, c, d = (write({".git/HEAD": ""}, home / name) for name in "abcd")
    for project in (c, d):
        write({".claude/skills/own/SKILL.md": skill("Its own.")}, project)
    routers = Routers()
    shared, own = routers.get(locations_for(CLAUDE, a)), routers.get(locations_for(CLAUDE, c))
    assert routers.get(locations_for(CLAUDE, b)) is shared
    routers.get(locations_for(CLAUDE, d))
    assert (
        routers.get(locations_for(CLAUDE, a)) is shared,
        routers.get(locations_for(CLAUDE, c)) is own,
    ) == (True, False)


@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
def test_with_nothing_changed_a_router_is_kept(host, project):
    routers = Routers()
    assert routers.get(locations_for(host, project)) is routers.get(locations_for(host, project))


def test_a_new_project_parses_only_its_own_files(mine, write, project, monkeypatch):
    routers, parsed = Routers(), []
    routers.get(locations_for(CLAUDE, project))
    write({".claude/skills/own/SKILL.md": skill("Its own.")}, project)
    parse = formats.parse
    monkeypatch.setattr(formats, "parse", lambda source: parsed.append(source.name) or parse(source))
    assert (ids(routers.get(locations_for(CLAUDE, project))), parsed) == (["own", "tides"], ["own"])


def test_a_large_library_is_looked_at_once_its_lag_is_up(mine, large, write, project, monkeypatch):
    routers = Routers()
    routers.get(locations_for(CLAUDE, project))
    write({"knots/SKILL.md": skill("Tie knots.")}, mine)
    assert ids(routers.get(locations_for(CLAUDE, project))) == ["tides"]
    monkeypatch.setattr(module, "LEAST_LAG_SECONDS", 0)
    monkeypatch.setattr(module, "LAG_SECONDS_PER_SKILL", 1e-9)
    wait_until(lambda: ids(routers.get(locations_for(CLAUDE, project))) == ["knots", "tides"])


def test_watching_indexes_a_bulk_add_with_no_prompt(mine, large, write, project, monkeypatch):
    routers = Routers(most_indexed=1)
    router = routers.get(locations_for(CLAUDE, project))
    write({f"s{number}/SKILL.md": skill(f"Step {number}.") for number in range(5)}, mine)
    monkeypatch.setattr(module, "LEAST_LAG_SECONDS", 0.1)
    wait_until(lambda: routers.watch() or len(router.skills) == 6)


def test_a_long_reload_holds_up_one_prompt_at_most(mine, project, monkeypatch):
    monkeypatch.setattr(module, "RELOAD_WAIT_SECONDS", 0.01)
    routers, done, looks = Routers(), threading.Event(), []
    router = routers.get(locations_for(CLAUDE, project))
    monkeypatch.setattr(router, "reload_if_changed", lambda: (looks.append(1), done.wait()))
    assert [routers.get(locations_for(CLAUDE, project)) for _ in range(3)] == [router] * 3
    done.set()
    routers._slots[0]._thread.shutdown()
    assert looks == [1]


def test_a_router_is_not_shared_between_different_lessons_files(mine, write, home, monkeypatch):
    routers, lesson = Routers(), '{"query": "the ritual", "relevant": []}'
    one, two = (write({".git/HEAD": ""}, home / name) for name in ("one", "two"))

    def lessons_in(folder):
        return len(routers.get(locations_for(CLAUDE, folder)).lessons)

    assert (lessons_in(one), lessons_in(two)) == (0, 0)
    write({"skill-router.lessons.jsonl": lesson}, one)
    assert (lessons_in(two), lessons_in(one), lessons_in(two)) == (0, 1, 0)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(write({"skill-router/skill-router.lessons.jsonl": lesson})))
    assert lessons_in(two) == 1


@pytest.mark.parametrize("step", ["load", "reload"])
def test_one_projects_slow_router_delays_no_other(step, mine, write, home, project, monkeypatch):
    monkeypatch.setattr(module, "RELOAD_WAIT_SECONDS", 0.01)
    slow = write({".git/HEAD": "", ".claude/skills/slow/SKILL.md": skill("One.")}, home / "slow")
    routers, release, parse = Routers(), threading.Event(), formats.parse
    if step == "reload":
        routers.get(locations_for(CLAUDE, slow))
        write({".claude/skills/slow/SKILL.md": skill("Edited.")}, slow)
    monkeypatch.setattr(
        formats, "parse", lambda source: (source.name != "slow" or release.wait()) and parse(source)
    )
    with suppress(TimeoutError):
        routers.get(locations_for(CLAUDE, slow), seconds=0.01)
    try:
        routers.get(locations_for(CLAUDE, project))
        write({"knots/SKILL.md": skill("Tie knots.")}, mine)
        wait_until(lambda: ids(routers.get(locations_for(CLAUDE, project))) == ["knots", "tides"])
    finally:
        release.set()
    assert "slow" in ids(routers.get(locations_for(CLAUDE, slow)))


def test_a_large_project_pushes_no_other_out(mine, write, home, monkeypatch):
    monkeypatch.setattr(module, "MAX_SKILLS", 6)
    routers, kept = Routers(), {}
    for name, count in (("a", 1), ("b", 1), ("large", 7)):
        files = {f".claude/skills/s{n}/SKILL.md": skill(f"Step {n}.") for n in range(count)}
        kept[name] = routers.get(locations_for(CLAUDE, write(files, home / name)))
    assert routers.get(locations_for(CLAUDE, home / "a")) is kept["a"]
