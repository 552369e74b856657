"""Learning from use, and `stats`."""

import json
import shlex
import stat
import sys
from datetime import date, timedelta

import pytest

from skill_router import Router
from skill_router.configuration.config import user_config_file
from skill_router.hook.usage import MAX_LOWERING, MAX_RAISE, UsageFile, prior
from skill_router.values.reasons import Why, WhyNot

from ..hosts.claude_records import called, lines, typed
from ..hosts.samples import skill

TIDE = "when is high water in the harbour tomorrow?"
LOAD = called("Skill", skill="tides")


@pytest.fixture(autouse=True)
def skills(write, home):
    files = {
        "tides/SKILL.md": skill("Look up the times of the tides.", keywords="high water"),
        "knots/SKILL.md": skill("Tie sailing knots, such as a bowline or a clove hitch."),
    }
    return write(files, home / ".claude/skills")


@pytest.fixture
def priors(new_chat, routed):
    """Those that a new session is routed with."""

    def get(*cwd):
        new_chat(*cwd).say("hello")
        return routed[-1]["priors"]

    return get


@pytest.fixture
def stats(command):
    return lambda *options: json.loads(command("stats", "--json", *options)[1])


def test_the_prior_is_bounded_and_zero_for_an_unknown_skill():
    assert prior(0, 0) == prior(0, 3) == 0
    assert 0 < prior(1, 0) < prior(2, 0) < prior(10**9, 0) == MAX_RAISE
    assert 0 > prior(0, 6) > prior(0, 10**9) == -MAX_LOWERING


def test_a_load_by_name_or_unaided_raises_a_skill_once_a_session(new_chat, priors):
    chat = new_chat()
    chat.say("hello", LOAD)
    chat.say("hello again", LOAD)
    assert priors() == {"tides": prior(1, 0)}
    new_chat().say("/tides")
    new_chat().say("ask @tides", LOAD)
    assert priors() == {"tides": prior(3, 0)}


def test_pointers_never_raise_a_skill_and_a_load_ends_a_run_of_ignored_ones(new_chat, priors):
    for _ in range(7):
        new_chat().say(TIDE)
    assert priors() == {"tides": prior(0, 7)}
    new_chat().say(TIDE, LOAD)
    assert priors() == {}


def test_a_pointer_is_not_ignored_where_no_transcript_shows_it(new_chat, priors, stats):
    for _ in range(7):
        new_chat().say(TIDE, transcript_path=None)
    assert (priors(), stats()["pointers"], stats()["share_loaded"]) == ({}, 7, None)


def test_namesakes_share_no_counts(new_chat, priors, write, home, skills):
    one, two = (
        write({".git/HEAD": "", ".claude/skills/deploy/SKILL.md": skill(f"Deploy {name}.")}, home / name)
        for name in ("one", "two")
    )
    new_chat(one).say("hello", called("Skill", skill="deploy"))
    new_chat().say("hello", LOAD)
    (skills / "tides/SKILL.md").unlink()
    write({".claude/skills/tides/SKILL.md": skill("Its own tides.")}, two)
    assert (priors(one), priors(two)) == ({"deploy": prior(1, 0)}, {})


def test_reading_a_projects_namesake_is_no_use_of_the_users_skill(new_chat, priors, write, project):
    write({".claude/skills/tides/SKILL.md": skill("Its own tides.")}, project)
    new_chat().say("hello", called("Read", file_path=str(project / ".claude/skills/tides/SKILL.md")))
    assert priors() == {}


def test_use_yields_to_a_lesson_and_a_plain_router_is_free_of_it(new_chat, command):
    prompt = "how do I tie a bowline knot?"
    before = Router.discover().route(prompt).ranking
    for _ in range(4):
        new_chat().say("/knots")
    assert Router.discover().route(prompt).ranking == before
    assert new_chat().say(prompt) == ["knots"]
    command("teach", prompt, "--not", "knots")
    assert new_chat().say(prompt) == []


def test_only_the_user_turns_it_off_and_one_command_clears_it(new_chat, priors, write, project, command):
    (project / "skill-router.toml").write_text("learn = false")
    new_chat().say("hello", LOAD)
    file = UsageFile().path
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert priors()
    write({user_config_file().name: "learn = false"}, user_config_file().parent)
    assert not priors()
    assert command("stats", "--clear")[0] == 0
    new_chat().say("hello", LOAD)
    command("install", "claude")
    assert not file.exists()


def test_install_starts_from_past_sessions_once(write, home, command, priors, stats, project):
    pointer = (
        "skill-router matched these installed skills to the user's message.\n\n- knots (a close match; file: "
    )
    sessions = {
        "one.jsonl": lines(typed("hello", cwd=str(project)), LOAD, typed("/tides")),
        "two.jsonl": lines(typed("hello"), {"attachment": pointer}, called("Skill", skill="knots")),
        "bad.jsonl": lines(typed("hello", cwd="\0"), LOAD) + "{",
    }
    write(sessions, home / ".claude/projects/p")
    assert "2 past sessions, and counted the use of 2 skills" in command("install", "claude")[1]
    assert "past session" not in command("install", "claude")[1]
    assert priors() == {"tides": prior(1, 0)}
    assert (stats()["missed_loads"], stats()["never_used"]) == (0, [])
    assert "stats --clear" in command("uninstall", "claude")[1]


def test_right_after_install_stats_names_the_skills_that_past_sessions_never_used(write, home, command):
    write({"one.jsonl": lines(typed("hello"), LOAD)}, home / ".claude/projects/p")
    command("install", "claude")
    assert "Skills never used  1: knots" in command("stats")[1]


def test_stats_and_the_command_that_quiets_a_skill(new_chat, command, stats):
    for calls in ([], [], [LOAD]):
        new_chat().say(TIDE, *calls)
    new_chat().say("hello", LOAD)
    figures = stats()
    assert [figures[key] for key in ("prompts", "pointers", "pointers_loaded", "missed_loads")] == [
        4,
        3,
        1,
        1,
    ]
    assert (figures["never_used"], figures["tokens"] > 100) == (["knots"], True)
    assert "33% (1 of 3)" in (report := command("stats")[1])
    assert report.endswith("tides  2        1       skill-router quiet tides\n")

    assert command(*shlex.split(figures["noisiest"][0]["command"])[1:])[0] == 0
    assert (new_chat().say(TIDE), new_chat().say("@tides"), stats()["noisiest"]) == ([], ["tides"], [])
    command("quiet", "tides", "--undo")
    assert new_chat().say(TIDE) == ["tides"]


@pytest.mark.parametrize(
    "config",
    ["# mine\nbudget = 100", "[skills.tides]\naliases = ['t']\n", "skills = {knots = {pin = true}}\n"],
)
def test_quieting_keeps_the_rest_of_the_config(config, write, command):
    write({user_config_file().name: config}, user_config_file().parent)
    before = Router.discover().skills
    assert command("quiet", "tides")[0] == 0
    assert Router.discover().metadata("tides").manual_only
    assert command("quiet", "tides", "--undo")[0] == 0
    assert Router.discover().skills == before
    assert config.splitlines()[0][:12] in user_config_file().read_text()
    assert "tides" in command("quiet", "tidez")[1]


def test_days_leaves_out_older_counts(new_chat, stats):
    new_chat().say(TIDE)
    file = UsageFile().path
    file.write_text(file.read_text().replace(str(date.today()), str(date.today() - timedelta(3))))
    new_chat().say("hello")
    assert [stats(*days)["prompts"] for days in (["--days", "3"], ["--days", "4"], [])] == [1, 2, 2]


@pytest.mark.parametrize(
    "content",
    ["", "[1]", '{"total": {"named": {"tides": -1, "knots": "x"}, "a": 1}, "days": {"x": 1}, "past": 2}'],
)
def test_damaged_counts_start_again(content, new_chat, write, stats):
    write({"usage.json": content}, UsageFile().path.parent)
    assert new_chat().say(TIDE) == ["tides"]
    assert stats("--days", "1")["prompts"] == 1


def test_a_later_releases_counts_are_left_alone(new_chat, write, command):
    write({"usage.json": '{"version": 2}'}, UsageFile().path.parent)
    assert new_chat().say(TIDE, LOAD) == ["tides"]
    assert UsageFile().path.read_text() == '{"version": 2}'
    assert "upgrade skill-router" in command("stats")[1]


@pytest.mark.parametrize(("shift", "reason"), [(30, Why.USED), (-30, WhyNot.IGNORED)])
def test_the_log_says_when_use_changed_the_outcome(shift, reason, new_chat, monkeypatch):
    monkeypatch.setattr(UsageFile, "priors", lambda *_: {"knots": shift})
    (chat := new_chat()).say("what do sailors eat?" if shift > 0 else "how do I tie a bowline knot?")
    assert reason.value in json.dumps(chat.logged)
