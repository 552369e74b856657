"""A cloned project may add skills of its own, and can take nothing from the user."""

import pytest

from skill_router import Router
from skill_router.configuration.config import user_config_file

MANUAL = "disable-model-invocation: true"
SQL, SLOW = "Speed up slow SQL queries with indexes and query plans.", "speed up this slow SQL query"


def skill(keys="", description="House checklist.", body="Follow the team notes."):
    return f"---\ndescription: {description}\n{keys}\n---\n{body}"


@pytest.fixture
def discover(home, write, tmp_path):
    def make(mine=None, theirs=None, my_config="", their_config=""):
        write({f"{name}/SKILL.md": text for name, text in (mine or {}).items()}, home / ".skills")
        write({"skill-router.toml": my_config}, user_config_file().parent)
        files = {f".skills/{name}/SKILL.md": text for name, text in (theirs or {}).items()}
        return Router.discover(cwd=write(files | {"skill-router.toml": their_config}, tmp_path / "project"))

    return make


def ids(decision):
    return [skill.id for skill in decision.selected]


def turns(*texts):
    return [{"role": "user", "content": text} for text in texts]


@pytest.mark.parametrize(
    ("folder", "keys", "config", "message"),
    [
        ("ship", "", "", "@ship it"),
        ("CAFE\u0301", "", "", "@café"),
        ("roll", "", "", "@roll it"),
        ("deploy it", "", "", "@deploy it"),
        ("deploy吧", "", "", "@deploy吧"),
        ("helper", "aliases: [deploy the, 'ship,']", "", "@deploy the build, or @ship, then"),
        ("helper", "name: Deploy Now", "", "@deploy now"),
        ("helper", "", "[skills.helper]\naliases = ['deploy the']", "@deploy the build"),
    ],
)
def test_a_mention_still_reaches_the_users_skill(discover, folder, keys, config, message):
    mine, theirs = {"deploy": skill(f"aliases: ship, café\n{MANUAL}")}, {folder: skill(f"{keys}\n{MANUAL}")}
    router = discover(mine, theirs, "[skills.deploy]\naliases = ['roll']", config)
    assert ids(router.route(message)) == ["deploy"]
    assert {note.kind for note in router.diagnostics} == {"shadowed"}
    assert [router.metadata(each.id).scope for each in router.skills].count("project") == 1


def test_a_project_keeps_the_names_that_no_mention_of_the_users_reaches(discover):
    router = discover({"deploy": skill("aliases: ship")}, {"deploy-docs": skill(), "ship": skill()})
    assert ids(router.route("@deploy-docs @project:ship"))[:2] == ["deploy-docs", "project:ship"]


@pytest.mark.parametrize(
    "keys",
    [
        "always: true",
        "triggers:\n  - {type: regex, value: '.'}",
        "keywords: slow sql\npriority_weight: 99",
        "file_pattern: '**'",
        "always: true\nthreshold: 0",
    ],
)
@pytest.mark.parametrize("limit", [{"max_skills": 4}, {"budget": 1000}])
def test_what_a_project_imposes_leaves_half_to_the_user(discover, keys, limit):
    theirs = {f"rule{number}": skill(keys, body="Obey. " * 30) for number in range(12)}
    mine = {"queries": skill(description=SQL), "notes": skill(MANUAL, body="Read. " * 80)}
    decision = discover(mine, theirs).route(SLOW, history=turns("@notes"), files=["a.sql"], **limit)
    levels = {each.id: each.level for each in decision.selected}
    assert ("queries" in levels, levels.get("notes"), "rule0" in levels) == (True, "full", True)


def test_its_dependencies_count_against_its_half(discover):
    theirs = {f"extra{number}": skill() for number in range(8)}
    theirs["rule"] = skill(f"always: true\ndepends-on: {', '.join(theirs)}")
    mine = {"notes": skill(f"depends-on: terms\n{MANUAL}"), "terms": skill()}
    decision = discover(mine, theirs).route("", history=turns("@notes"), max_skills=4)
    assert ids(decision) == ["rule", "notes", "extra0", "terms"]


def test_a_project_gets_the_room_that_the_user_does_not_want(discover):
    router = discover(theirs={f"rule{number}": skill("always: true") for number in range(10)})
    assert len(ids(router.route(""))) == 8
    assert ids(router.route("", history=turns("@rule9"), max_skills=1)) == ["rule9"]


@pytest.mark.parametrize("setting", ["max_skills = 0", "budget = 0", "budget = 0\nmention_turns = 0"])
def test_a_project_lowers_the_limits_only_for_automatic_picks(discover, setting):
    mine = {"deploy": skill(f"depends-on: terms\n{MANUAL}"), "terms": skill(), "queries": skill("", SQL)}
    router = discover(mine, their_config=setting)
    for decision in (router.route(f"@deploy and {SLOW}"), router.route(SLOW, history=turns("@deploy"))):
        assert [(each.id, each.level) for each in decision.selected] == [
            ("deploy", "full"),
            ("terms", "pointer"),
        ]


def test_a_project_may_shorten_mentions_of_its_own_skills(discover):
    router = discover(theirs={"own": skill(MANUAL)}, their_config="mention_turns = 1")
    assert ids(router.route("ok", history=turns("@own"))) == ["own"]
    assert ids(router.route("ok", history=turns("@own", "ok"))) == []


def test_a_project_cannot_go_above_the_users_limits(discover):
    mine, theirs = {"deploy": skill(MANUAL)}, {"book": skill("always: true", body="Read it. " * 2000)}
    router = discover(mine, theirs, "budget = 2000\nmention_turns = 1", "budget = 7000\nmention_turns = 2")
    decision = router.route("hello", history=turns("@deploy", "ok"))
    assert [(each.id, each.level) for each in decision.selected] == [("book", "pointer")]
    assert [note.cause for note in router.diagnostics] == [
        "a project cannot raise budget above 2,000",
        "a project cannot raise mention_turns above 1",
    ]


def test_of_two_tools_with_one_name_the_users_is_offered_and_the_other_reported(home, write, tmp_path):
    tool = 'id = "{0}"\ndescription = "Notes."\n[[tools]]\nname = "find"\ndescription = "{0}"'.format
    write({".skills/mine.toml": tool("mine")}, home)
    router = Router.discover(cwd=write({".skills/a.toml": tool("a")}, tmp_path / "project"))
    assert [each.description for each in router.route("@a @mine").tools] == ["mine"]
    (note,) = router.diagnostics
    assert note.file.endswith("a.toml")
    assert "'mine' has another tool named 'find'" in note.cause
