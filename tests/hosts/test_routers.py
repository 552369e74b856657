"""Which routers the resident process keeps, and when it looks at their files."""

import threading

import pytest

from skill_router.hosts.known import HOSTS
from skill_router.library import formats
from skill_router.resident import routers as module
from skill_router.resident.routers import Routers

from .samples import skill, wait_until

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
    shared, own = routers.get(CLAUDE, a), routers.get(CLAUDE, c)
    assert routers.get(CLAUDE, b) is shared
    routers.get(CLAUDE, d)
    assert (routers.get(CLAUDE, a) is shared, routers.get(CLAUDE, c) is own) == (True, False)


@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
def test_with_nothing_changed_a_router_is_kept(host, project):
    routers = Routers()
    assert routers.get(host, project) is routers.get(host, project)


def test_a_new_project_parses_only_its_own_files(mine, write, project, monkeypatch):
    routers, parsed = Routers(), []
    routers.get(CLAUDE, project)
    write({".claude/skills/own/SKILL.md": skill("Its own.")}, project)
    parse = formats.parse
    monkeypatch.setattr(formats, "parse", lambda source: parsed.append(source.name) or parse(source))
    assert (ids(routers.get(CLAUDE, project)), parsed) == (["own", "tides"], ["own"])


def test_a_large_library_is_looked_at_once_its_lag_is_up(mine, large, write, project, monkeypatch):
    routers = Routers()
    routers.get(CLAUDE, project)
    write({"knots/SKILL.md": skill("Tie knots.")}, mine)
    assert ids(routers.get(CLAUDE, project)) == ["tides"]
    monkeypatch.setattr(module, "LEAST_LAG_SECONDS", 0)
    monkeypatch.setattr(module, "LAG_SECONDS_PER_SKILL", 1e-9)
    wait_until(lambda: ids(routers.get(CLAUDE, project)) == ["knots", "tides"])


def test_watching_indexes_a_bulk_add_with_no_prompt(mine, large, write, project, monkeypatch):
    routers = Routers(most_indexed=1)
    router = routers.get(CLAUDE, project)
    write({f"s{number}/SKILL.md": skill(f"Step {number}.") for number in range(5)}, mine)
    monkeypatch.setattr(module, "LEAST_LAG_SECONDS", 0.1)
    wait_until(lambda: routers.watch() or len(router.skills) == 6)


def test_a_long_reload_holds_up_one_prompt_at_most(mine, project, monkeypatch):
    monkeypatch.setattr(module, "RELOAD_WAIT_SECONDS", 0.01)
    routers, done, looks = Routers(), threading.Event(), []
    router = routers.get(CLAUDE, project)
    monkeypatch.setattr(router._registry, "reload_if_changed", lambda: (looks.append(1), done.wait()))
    assert [routers.get(CLAUDE, project) for _ in range(3)] == [router] * 3
    done.set()
    routers._looker.shutdown()
    assert looks == [1]
