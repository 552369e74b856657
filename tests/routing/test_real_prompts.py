"""What people type to a coding agent, which shares few words with the skill that it needs."""

import pytest

from skill_router import Skill
from skill_router.index.passages import MAX_PASSAGES, passages
from skill_router.routing.reading import message_part

SKILLS = (
    Skill("sleuth", "Find the root cause of a bug or unexpected behaviour before changing any code."),
    Skill("proposal", "Open a pull request for the current branch, with a title and a description."),
    Skill("checkpoint", "Stage changes and write a good git commit message."),
    Skill("feedback", "Address the comments that reviewers left on a change."),
    Skill("blueprint", "Break a feature into a written plan of small steps before coding."),
    Skill("grafana-boards", "Build dashboards and alert rules in Grafana."),
    Skill("linear-tickets", "Create and triage tickets in Linear."),
)
TRACEBACK = """Traceback (most recent call last):
  File "/srv/plans/steps/feature.py", line 12, in load
    return rows[key]
KeyError: 'owner'"""


@pytest.fixture(scope="module")
def router(router_of):
    return router_of(*SKILLS)


def picked(router, message):
    return {skill.id for skill in router.route(message).selected}


@pytest.mark.parametrize(
    ("message", "id"),
    [
        (TRACEBACK, "sleuth"),
        ("looks good, ship it to a PR", "proposal"),
        ("ok commit what we have", "checkpoint"),
    ],
)
def test_the_kind_of_work_finds_its_skill(router, message, id):
    assert router.route(message).ranking[0].id == id
    assert id in picked(router, message)


@pytest.mark.parametrize(
    "message",
    [
        pytest.param(
            "the last commit added a flag", marks=pytest.mark.xfail(reason="the head is only half sure")
        ),
        "the PR from last week changed this, use the same name",
        "the growth is linear",
        "thanks, so the growth is linear",
        "it is in deploy/grafana/old.txt",
        "don't open a PR yet",
    ],
)
def test_work_that_is_only_mentioned_or_is_ruled_out_selects_nothing(router, message):
    assert not picked(router, message)


def test_to_speak_of_work_counts_for_less_than_to_ask_for_it(router):
    spoken, asked = (router.route(text).ranking[0] for text in ("the last commit added a flag", "commit it"))
    assert spoken.confidence < 0.6 * asked.confidence


@pytest.mark.parametrize(
    "message",
    [
        "commit this, but do not open a pull request",
        "no need to open a PR, just commit",
        "don't forget to commit",
        "I don't want to open a PR. Commit it",
    ],
)
def test_ruling_out_some_work_leaves_the_rest_of_the_message(router, message):
    assert picked(router, message) == {"checkpoint"}


def test_a_catalogue_without_the_skill_stays_silent(router_of):
    assert not picked(router_of(*SKILLS[4:]), "ok commit what we have")


def test_a_stack_trace_is_read_without_its_paths():
    assert message_part(TRACEBACK) == "Traceback (most recent call last):\n  at file.py:1\nKeyError: 'owner'"


@pytest.mark.parametrize(
    ("with_name", "without", "id"),
    [
        ("hm, same thing as in grafana yesterday", "hm, same thing as yesterday", "grafana-boards"),
        ("I already told them on Linear, thanks", "I already told them, thanks", "linear-tickets"),
    ],
)
def test_a_products_name_is_evidence_for_its_skill(router, with_name, without, id):
    named, unnamed = (
        {each.id: each.confidence for each in router.route(t).ranking} for t in (with_name, without)
    )
    assert max(named, key=named.get) == id
    assert named[id] > 3 * unnamed[id]


@pytest.mark.parametrize(
    ("description", "exclusions"),
    [
        ("Use when the app doesn't support dark mode.", ()),
        ("For jobs that never trigger, or hooks which do not load.", ()),
        ("Use when styling pages, but don't use for emails.", ("emails.",)),
        ("Use when styling pages Do NOT use for emails.", ("emails.",)),
        ("Styles pages and does not cover emails.", ("emails.",)),
    ],
)
def test_a_symptom_is_no_exclusion(description, exclusions):
    assert passages(Skill("any", description)).exclusions == exclusions


def test_examples_past_the_limit_are_reported(router_of):
    examples = [f"n{number}" for number in range(MAX_PASSAGES + 1)]
    [note] = router_of(Skill("many", "Counts.", examples=examples)).diagnostics
    assert "only the first 1,000 of its 1,001 examples" in str(note)


def test_two_texts_in_one_script_are_not_alike_for_that(router_of):
    router = router_of(*SKILLS, Skill("rent", "Collect rent.", examples=["напомни жильцу оплатить квартиру"]))
    assert not picked(router, "какая завтра будет погода в горах")
    assert picked(router, "напомни жильцу оплатить квартиру") == {"rent"}


@pytest.mark.parametrize(
    ("message", "id"),
    [
        ("プルリクエストを作成してください", "proposal"),
        ("ログインするとエラーになる。原因を調べて", "sleuth"),
        ("abre una pull request con estos cambios", "proposal"),
    ],
)
def test_other_languages_are_read(router, message, id):
    assert id in picked(router, message)


def test_a_word_that_means_something_else_in_english_is_no_match(router_of):
    router = router_of(*SKILLS, Skill("less-styles", "Write and compile Less stylesheets."))
    assert not picked(router, "renomme les variables dans les deux fichiers")
