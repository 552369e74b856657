"""The decision log, and teaching about the hook's last prompt."""

import json
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from skill_router.configuration.config import user_config_file
from skill_router.evaluation import read_suite
from skill_router.hook import decision_log
from skill_router.hook.decision_log import DecisionLog, logged
from skill_router.hook.skills import locations_for
from skill_router.hosts.host import Event
from skill_router.hosts.known import HOSTS
from skill_router.resident import control, routers
from skill_router.resident.address import Address
from skill_router.values.decision import Decision

from ..hosts.samples import SQL, pointed_to

SLANG = "give it the usual once-over"


@pytest.fixture
def log_on(write):
    write({user_config_file().name: "log = true"}, user_config_file().parent)


def entry(query, project):
    return logged(HOSTS["claude"], Event("one", project, query), Decision((), (), (), "", 0, ()))


def test_the_last_prompt_is_taught_though_no_file_holds_it(installed, ask, command, project, tmp_path):
    installed("claude")
    (project / "skill-router.toml").write_text("log = true")
    assert "remembers no prompt" in command("teach", "--last", "--none")[1]
    assert "refactoring" not in pointed_to(ask("claude", SLANG))
    assert not any(SLANG.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert "the log is off" in command("log")[1]

    assert command("teach", "--last", "--use", "refactoring")[1].startswith(f'Taught "{SLANG}"')
    assert pointed_to(ask("claude", SLANG)) == ["refactoring"]


def test_a_lesson_waits_for_no_look_at_a_large_library(starter_skills, command, project, monkeypatch):
    monkeypatch.setattr(routers, "SMALL_LIBRARY", 0)
    monkeypatch.setattr(routers, "LEAST_LAG_SECONDS", 1000)
    monkeypatch.setattr(routers, "RELOAD_WAIT_SECONDS", 60)
    starter_skills("claude")
    kept = routers.Routers(most_indexed=100)
    kept.get(locations := locations_for(HOSTS["claude"], project))
    command("teach", SLANG, "--use", "refactoring")
    assert [skill.id for skill in kept.get(locations).route(SLANG).selected] == ["refactoring"]


@pytest.mark.usefixtures("with_and_without_resident", "log_on")
def test_a_log_is_kept_shown_exported_and_cleared(installed, ask, command, project):
    folder = installed("codex")
    for prompt in (SQL, f"{SQL} Please.", "thanks\x1b[2J<system-reminder>machine</system-reminder>"):
        ask("codex", prompt)
    control.stop(Address())
    assert sys.platform == "win32" or stat.S_IMODE(DecisionLog().path.stat().st_mode) == 0o600

    rows = command("log")[1].splitlines()
    assert "sql-performance" in rows[1] and "meaning" in rows[1]
    assert rows[2].endswith("sql-performance (sent earlier)")
    assert rows[3].split()[2:] == ["codex", "thanks\\x1b[2J", "-"]
    assert json.loads(command("log", "--json")[1])[0]["query"] == SQL

    assert "Wrote 3 cases" in command("log", "--export", "cases.jsonl")[1]
    labels = [case.relevant for case in read_suite("cases.jsonl", skills=folder).cases]
    assert labels == [("sql-performance",), ("sql-performance",), ()]
    assert "exists already" in command("log", "--export", "cases.jsonl")[1]

    assert 'Taught "thanks' in command("teach", "--last", "--none")[1]
    assert command("log", "--clear") == (0, "Cleared 3 decisions.\n")
    assert not DecisionLog().path.exists()


def test_a_log_that_cannot_be_written_stops_no_reply(log_on, installed, ask, command):
    installed("claude")
    DecisionLog().path.mkdir(parents=True)
    assert pointed_to(ask("claude", SQL)) == ["sql-performance"]
    assert "the decision log cannot be written" in command("doctor", "claude")[1]


def test_it_keeps_the_newest_within_its_size(project, monkeypatch):
    monkeypatch.setattr(decision_log, "MAX_BYTES", 20_000)
    log = DecisionLog()
    for number in range(40):
        log.add(entry(f"{number} {'long ' * number**2}", project))
        assert log.path.stat().st_size <= 20_000
    entries, unreadable = log.read()
    assert ([each["query"][:2] for each in entries[-2:]], unreadable) == (["38", "39"], 0)


def test_writers_at_once_and_a_cut_line_lose_no_other(log_on, project, command, monkeypatch):
    monkeypatch.setattr(decision_log, "LOCK_SECONDS", 60)
    log = DecisionLog()
    log.add(entry("cut", project))
    log.path.write_bytes(log.path.read_bytes()[:-9])
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(log.add, (entry(str(number), project) for number in range(30))))
    output = command("log")[1]
    assert "20 of 30 decisions" in output
    assert "skipped 1 line" in output


@pytest.mark.parametrize(
    "damage",
    [
        {"sent": None},
        {"sent": [{"id": "a", "confidence": 10**400, "reasons": []}]},
        {"sent": [{"id": "a", "confidence": 1, "reasons": [2]}]},
        {"held": [[]]},
        {"time": "today"},
        {"time": "2026-01-01T00:00:00"},
        {"host": "cursor"},
        {"host": []},
        {"cwd": "a\0b"},
        {"query": 7},
        {"query": "\ud800"},
    ],
    ids=lambda damage: str(damage)[:30],
)
def test_an_entry_with_a_wrong_value_is_skipped(damage, project, command):
    for each in ({}, damage):
        DecisionLog().add(entry("thanks", project) | each)
    status, output = command("log")
    assert (status, "skipped 1 line" in output) == (0, True)
    assert [each["query"] for each in control.recent_decisions()] == ["thanks"]


def test_the_last_prompt_of_each_folder_is_remembered(mine, ask, project, home):
    for prompt, folder in (("one", project), ("two", project), ("three", home)):
        ask("claude", prompt, cwd=str(folder))
    recent = [(each["query"], each["cwd"]) for each in control.recent_decisions()]
    assert recent == [("two", str(project)), ("three", str(home))]


def test_an_export_into_a_repository_holds_only_that_projects_prompts(command, project, tmp_path):
    nothing = Decision((), (), (), "", 0, ())
    for folder, prompt in ((project, SQL), (tmp_path, "the password is hunter2")):
        DecisionLog().add(logged(HOSTS["claude"], Event("one", folder, prompt), nothing))
    assert "left out 1 prompt of other projects" in command("log", "--export", "cases.jsonl")[1]
    assert json.loads((project / "cases.jsonl").read_text())["query"] == SQL
    assert "Wrote 2 cases" in command("log", "--export", "~/cases.jsonl")[1]
