import json
import stat
import sys

import pytest

from skill_router import Router, RouterError, Skill, UnknownSkillError
from skill_router.configuration.config import LESSONS_FILE, user_config_file
from skill_router.evaluation import evaluate, read_suite
from skill_router.index.loading import load_encoder
from skill_router.library.roots import STARTER

SLANG, REWORDED = "do the usual Friday ritual", "please do our usual friday ritual"
SQL, SQL_REWORDED = (
    "this SQL query is slow, which index would help?",
    "which index would help this slow SQL query?",
)
DOCKER = "write a Dockerfile for this node app"
TRACE = "Traceback (most recent call last):\n" + '  File "/srv/app/zebra.py", line 3, in graze\n' * 200


@pytest.fixture
def file(tmp_path):
    return tmp_path / "lessons.jsonl"


@pytest.fixture
def router(file):
    return Router.from_paths(STARTER.path, lessons=file)


def picked(router, message, **options):
    return [skill.id for skill in router.route(message, **options).selected]


def lines(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def test_a_lesson_holds_for_its_message_and_a_rewording_and_leaves_others_alone(router):
    assert "security-review" not in picked(router, SLANG) + picked(router, REWORDED)
    others = [router.route(message) for message in (SQL, DOCKER)]
    router.teach(SLANG, relevant=["security-review"])

    [skill] = router.route(SLANG).selected
    assert (skill.id, skill.level, skill.reasons) == ("security-review", "full", (f'lesson "{SLANG}"',))
    assert picked(router, REWORDED) == ["security-review"]
    assert [router.route(message) for message in (SQL, DOCKER)] == others


@pytest.mark.parametrize("lesson", [{"forbidden": ["sql-performance"]}, {"relevant": []}])
def test_a_lesson_takes_a_skill_away_and_says_so(router, lesson):
    router.teach(SQL, **lesson)
    decision = router.route(SQL)
    assert not decision.selected
    assert [(each.id, "lesson" in each.reason) for each in decision.dropped] == [("sql-performance", True)]
    assert picked(router, SQL_REWORDED) == []
    assert picked(router, DOCKER) == ["dockerfiles"]
    assert picked(router, f"@sql-performance {SQL}") == ["sql-performance"]


def test_of_two_lessons_that_conflict_the_newer_wins(router):
    for lesson, expected in [
        ({"relevant": "debugging"}, ["debugging"]),
        ({"relevant": ["refactoring", "api-design"]}, ["api-design", "refactoring"]),
        ({"forbidden": "refactoring"}, ["api-design"]),
        ({"relevant": []}, []),
        ({"relevant": "refactoring"}, ["refactoring"]),
    ]:
        router.teach(SQL, **lesson)
        assert sorted(picked(router, SQL)) == expected
    router.teach(SQL.upper(), forbidden="refactoring")
    assert picked(router, SQL) == []


def test_saved_and_unsaved_lessons_keep_their_order(router):
    router.teach(SQL, relevant="debugging", save=True)
    router.teach(SQL, relevant="refactoring")
    assert picked(router, SQL) == ["refactoring"]
    router.teach(SQL, relevant="debugging", save=True)
    assert picked(router, SQL) == ["debugging"]


def test_a_lesson_holds_after_earlier_turns_and_for_a_long_paste(router, file):
    router.teach("yes do that", relevant="git-recovery")
    assert picked(router, "yes do that", history=[{"role": "user", "content": SQL}]) == ["git-recovery"]
    router.teach(TRACE, relevant="api-design", save=True)
    [skill] = Router.from_paths(STARTER.path, lessons=file).route(TRACE).selected
    assert (skill.id, skill.confidence) == ("api-design", 1)
    router.forget(TRACE, save=True)
    assert file.read_text() == ""


def test_a_lesson_holds_for_a_message_that_turns_a_skill_down(router):
    router.teach(message := "don't use the sql-performance skill, just look", relevant="debugging")
    assert [(skill.id, skill.confidence) for skill in router.route(message).selected] == [("debugging", 1)]


def test_a_search_follows_a_lesson(router):
    router.teach(SQL, relevant="refactoring")
    assert router.search(SQL)[0].id == "refactoring"


def test_a_lesson_overrules_a_keyword_but_no_command_and_no_restriction(router):
    router.register(
        Skill("zoo", "Feed animals.", keywords=["zebra crossing"], commands=["/zoo"]),
        Skill("launch", "Launch the rocket.", manual_only=True),
    )
    for message in ("paint the zebra crossing", "/zoo now"):
        assert picked(router, message) == ["zoo"]
        router.teach(message, relevant=[])
    assert (picked(router, "paint the zebra crossing"), picked(router, "/zoo now")) == ([], ["zoo"])
    router.teach(SLANG, relevant="launch")
    assert ("launch", "manual only") in [(each.id, each.reason) for each in router.route(SLANG).dropped]


def test_a_lesson_cannot_reach_past_the_skills_that_a_call_allows(router):
    router.teach(SQL, relevant="debugging")
    assert picked(router, SQL, only=["sql-performance", "dockerfiles"]) == ["sql-performance"]


def test_teaching_writes_nothing_unless_asked_and_outlasts_a_reload(cache, router, tmp_path):
    before = set(tmp_path.rglob("*"))
    router.teach(SLANG, relevant="security-review")
    router.reload()
    assert picked(router, SLANG) == ["security-review"]
    assert set(tmp_path.rglob("*")) == before
    router.forget(SLANG)
    assert router.lessons == []
    assert "security-review" not in picked(router, SLANG)


@pytest.mark.parametrize(
    ("message", "lesson", "error", "words"),
    [
        (SQL, {}, RouterError, "says nothing"),
        (" ", {"relevant": []}, RouterError, "empty"),
        (SQL, {"relevant": "debuging"}, UnknownSkillError, "debugging"),
        (SQL, {"relevant": "debugging", "forbidden": "Debugging"}, RouterError, "both"),
        (SQL, {"relevant": [], "save": True}, RouterError, "no lessons file"),
    ],
)
def test_a_lesson_that_cannot_be_followed_is_refused(message, lesson, error, words):
    with pytest.raises(error, match=words):
        Router.from_paths(STARTER.path).teach(message, **lesson)


def test_saved_lessons_are_private_cases_that_eval_reads(router, file):
    router.teach(SLANG, relevant="security-review", save=True)
    router.teach(SQL, forbidden="sql-performance", save=True)
    router.teach("güzel \u2028 😀", relevant=[], save=True)
    suite = read_suite(file, skills=STARTER.path)
    assert [(case.relevant, case.forbidden) for case in suite.cases] == [
        (("security-review",), ()),
        (None, ("sql-performance",)),
        ((), ()),
    ]
    assert not any(outcome.failure for outcome in evaluate(suite, make_router=lambda *_: router).outcomes)
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600


class Counting:
    """Another model: the default one's vectors, back to front."""

    name = "reversed"

    def __init__(self):
        self.texts = []

    def encode(self, texts, *, query):
        self.texts += texts
        return load_encoder().encode(texts, query=query)[:, ::-1].copy()


def test_lessons_survive_a_change_of_model_and_are_embedded_once(router, file, cache):
    router.teach(SLANG, relevant="security-review", save=True)
    for times in (1, 0):
        model = Counting()
        other = Router.from_paths(STARTER.path, lessons=file, model=model)
        assert model.texts.count(SLANG) == times
        assert picked(other, REWORDED) == ["security-review"]


def test_an_edited_file_holds_from_the_next_look_and_a_bad_line_stops_no_other(router, file):
    text = lines({"query": SLANG, "relevant": "Security-Review", "note": "mine"}) + "{oops\r\n\n"
    text += lines({"query": SQL, "relevant": ["retired"]}, {"query": DOCKER, "relevant": [], "version": 2})
    file.write_text(text, encoding="utf-8-sig")
    router.reload_if_changed()

    assert [picked(router, each) for each in (SLANG, SQL, DOCKER)] == [
        ["security-review"],
        ["sql-performance"],
        ["dockerfiles"],
    ]
    causes = [note.cause for note in router.diagnostics]
    assert [cause[:7] for cause in causes] == ["line 2:", "line 5:", "line 4:"]
    assert "'retired'" in causes[2]

    router.teach("thanks", relevant=[], save=True)
    assert file.read_text().startswith(text.replace("\r", ""))
    router.register(Skill("retired", "Count zebras."))
    assert picked(router, SQL) == ["retired"]


def test_taking_back_the_only_relevant_skill_leaves_the_message_to_the_router(router):
    router.teach(SQL, relevant="debugging")
    router.teach(SQL, forbidden="debugging")
    assert picked(router, SQL) == ["sql-performance"]


@pytest.mark.parametrize("limit", [{}, {"max_skills": 2}, {"budget": 1500}])
def test_a_projects_lessons_leave_half_the_room_to_the_users_skills(home, write, tmp_path, limit):
    plants = [f"plant-{number}" for number in range(12)]
    skill = "---\ndescription: Water a plant on the window sill.\n---\n" + "Pour slowly. " * 40
    project = write({f".agents/skills/{name}/SKILL.md": skill for name in plants}, tmp_path / "project")
    [before] = Router.discover(cwd=project, builtin=True).route(SQL, **limit).selected
    write({LESSONS_FILE: lines({"query": SQL, "relevant": plants})}, project)
    router = Router.discover(cwd=project, builtin=True)
    decision = router.route(SQL, **limit)
    assert before in decision.selected and decision.selected[0].id in plants
    assert before.id in [each.id for each in decision.ranking]
    assert before.id in [each.id for each in router.search(SQL, k=2)]


def test_a_file_that_cannot_be_read_is_reported_and_never_overwritten(file):
    file.write_bytes(content := lines({"query": SQL, "relevant": []}).encode("utf-16"))
    router = Router.from_paths(STARTER.path, lessons=file)
    assert [note.cause for note in router.diagnostics] == ["it is not UTF-8 text"]
    with pytest.raises(RouterError, match="not UTF-8"):
        router.teach(SQL, relevant=[], save=True)
    assert file.read_bytes() == content


def test_a_projects_lessons_touch_only_its_own_skills_and_yield_to_the_users(home, write, tmp_path):
    skill = "---\nname: deploy\ndescription: Deploy this service to staging.\n---\nSteps."
    lessons = lines(
        {"query": SLANG, "relevant": ["deploy"]},
        {"query": SQL, "relevant": []},
        {"query": DOCKER, "relevant": ["debugging"], "forbidden": ["dockerfiles"]},
    )
    project = write({".git/HEAD": "", ".agents/skills/deploy/SKILL.md": skill}, tmp_path / "project")
    untaught = Router.discover(cwd=project, builtin=True)
    write({LESSONS_FILE: lessons}, project)
    router = Router.discover(cwd=project, builtin=True)

    assert picked(router, SLANG)[0] == "deploy"
    for message in (SQL, DOCKER):
        assert router.route(message).selected == untaught.route(message).selected
    assert sum("a project cannot teach" in note.cause for note in router.diagnostics) == 2

    router.teach(SLANG, forbidden="deploy", save=True)
    assert "deploy" not in picked(Router.discover(cwd=project, builtin=True), SLANG)
    assert user_config_file().with_name(LESSONS_FILE).is_relative_to(home)
    assert (project / LESSONS_FILE).read_text() == lessons
