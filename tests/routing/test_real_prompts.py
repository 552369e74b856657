"""What people type to a coding agent, which shares few words with the skill that it needs."""

import json

import pytest
from skill_router.routing.products import named_product

from skill_router import Router, Skill
from skill_router.index.loading import load_encoder
from skill_router.index.passages import MAX_PASSAGES, passages
from skill_router.routing.meaning import as_read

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


def test_to_speak_of_work_counts_for_less_than_to_ask_for_it(router):
    spoken, asked = (router.route(text).ranking[0] for text in ("the last commit added a flag", "commit it"))
    assert spoken.confidence < 0.6 * asked.confidence
    assert not picked(router, "the PR from last week changed this, use the same name")


def test_a_catalogue_without_the_skill_stays_silent(router_of):
    assert not picked(router_of(*SKILLS[4:]), "ok commit what we have")


def test_a_stack_trace_is_read_without_its_paths():
    assert as_read(TRACEBACK) == "Traceback (most recent call last):\n  at file.py:1\nKeyError: 'owner'"


@pytest.mark.parametrize(
    ("message", "ids"),
    [
        ("hm, same thing as in grafana yesterday", {"grafana-boards"}),
        ("I already told them on Linear, thanks", {"linear-tickets"}),
    ],
)
def test_a_products_name_earns_a_pointer(router, message, ids):
    assert picked(router, message) == ids


def test_an_everyday_word_names_a_product_only_with_its_capital():
    assert named_product(SKILLS[6], "I told them on Linear") == "Linear"
    assert not named_product(SKILLS[6], "thanks, so the growth is linear")


def test_a_name_in_a_path_or_in_code_names_no_product():
    assert named_product(SKILLS[5], "it is on grafana") == "grafana"
    assert not named_product(SKILLS[5], "it is in deploy/grafana/old.txt, under `grafana`")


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


def test_two_texts_in_one_unread_script_are_not_alike_for_that(router_of):
    router = router_of(*SKILLS, Skill("rent", "Collect rent.", examples=["напомни жильцу оплатить квартиру"]))
    assert not picked(router, "какая завтра будет погода в горах")
    assert picked(router, "напомни жильцу оплатить квартиру") == {"rent"}


@pytest.mark.parametrize(
    ("message", "script"), [("この PR をレビューして", "Japanese"), ("почини тесты", "Cyrillic")]
)
def test_a_script_that_the_model_cannot_read_is_named_with_the_cure(router, message, script):
    assert router.route(message).warnings == (
        f'the model cannot read {script} script: set model = "multilingual" in the config',
    )
    assert not router.route("set λ to 2, déjà vu").warnings


@pytest.mark.parametrize(
    ("message", "id"),
    [
        ("プルリクエストを作成してください", "proposal"),
        ("ログインするとエラーになる。原因を調べて", "sleuth"),
        ("abre una pull request con estos cambios", "proposal"),
    ],
)
def test_the_multilingual_model_reads_other_languages(router_of, message, id):
    decision = router_of(*SKILLS, model="multilingual").route(message)
    assert id in {skill.id for skill in decision.selected}
    assert not decision.warnings


def test_a_tuning_for_the_general_ranker_keeps_that_ranker(write, tmp_path):
    tuning = {"version": 1, "model": load_encoder().name, "silence": 0.6, "pointer": 0.3, "full": 0.7}
    tuning |= {"slope": 1, "shift": 0}
    write({"tuning.json": json.dumps(tuning), "config.toml": 'tuning = "tuning.json"'}, tmp_path)
    router = Router.from_paths([], config=tmp_path / "config.toml")
    router.register(*SKILLS)
    assert not router.snapshot.meaning._ranker.reads_work
    assert router.snapshot.meaning.tuning.silence == 0.6
    assert "run skill-router tune again" in str(*router.diagnostics)
