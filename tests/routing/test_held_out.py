"""The shipped weights, on public cases that no fit sees. The floors catch a break, not a drift."""

from dataclasses import replace

import pytest

from skill_router import Router
from skill_router.evaluation import evaluate, read_suite
from skill_router.evaluation.runner import OFF_TOPIC_STEP
from skill_router.index.default_encoder import WEIGHTS


def never_fitted(folder):
    """Every fifth positive case of these suites is another's off-topic case, and so is in no fit."""
    suite = read_suite(folder)
    return replace(suite, cases=[case for case in suite.cases if case.relevant][::OFF_TOPIC_STEP])


def test_skill_suites_are_routed_well(bench):
    suites = [never_fitted(bench / "suites" / name) for name in ("buildkite", "salesforce")]
    metrics = evaluate(suites, no_skill=bench / "no-skill" / "work-chatter.jsonl").metrics
    assert metrics["top_1"].value > 0.87
    assert metrics["served"].value > 0.85
    assert metrics["false_fire"].value < 0.03


@pytest.fixture(scope="module")
def in_other_languages(bench):
    suite = read_suite(bench / "suites" / "multilingual")
    return evaluate(replace(suite, cases=suite.cases[::4])).metrics


def test_other_languages_rank_the_right_english_skill_first(in_other_languages):
    assert in_other_languages["top_1"].value > 0.5


@pytest.mark.xfail(reason="beside bare names, the right skill often ranks first but is not selected")
def test_other_languages_get_their_english_skill(in_other_languages):
    assert in_other_languages["served"].value > 0.3


def test_tools_are_found(bench):
    file = bench / "tools" / "tools.json"
    router, cases = Router.from_paths(file), read_suite(file.with_name("queries.jsonl"), skills=file).cases
    found = [{hit.id for hit in router.search(case.query)}.issuperset(case.relevant) for case in cases]
    assert sum(found) / len(found) > 0.87


def test_all_that_ships_is_under_30_megabytes():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 30_000_000
