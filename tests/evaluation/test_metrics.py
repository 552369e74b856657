import random

import ir_measures
import pytest
from ir_measures import RR, Success, nDCG

from skill_router import RouterError
from skill_router.evaluation import Case, Suite, evaluate

CASES = [
    Case("right", ["pdf"], group="easy"),
    Case("half", ["pdf", "sql"]),
    Case("wrong", ["sql"], ["bread"]),
    Case("shy", ["bread"]),
    Case("quiet", []),
    Case("loud", []),
    Case("avoided", None, ["pdf"]),
]
ANSWERS = {
    "right": ({"pdf": 0.95}, {"pdf": "full"}),
    "half": ({"pdf": 0.55, "sql": 0.1}, {"pdf": "pointer"}),
    "wrong": ({"bread": 0.91, "sql": 0.05}, {"bread": "full"}),
    "shy": ({"bread": 0.25}, {}),
    "loud": ({"sql": 0.52}, {"sql": "pointer"}),
    "avoided": ({"sql": 0.7}, {"sql": "full"}),
}


def test_each_metric_counts_its_own_cases(scripted):
    metrics = scripted({"a": CASES}, ANSWERS).metrics
    expected = {
        "top_1": (3 / 4, 4),
        "top_5": (1, 4),
        "served": (2 / 4, 4),
        "served_in_full": (1 / 4, 4),
        "full_precision": (1 / 2, 2),
        "complete": (0, 1),
        "false_fire": (1 / 2, 2),
        "near_miss": (1 / 2, 2),
        "count": (3 / 4, 4),
        "tokens": (30 / 4, 4),
        "calibration_error": ((abs(0.95 + 0.91 - 1) + abs(0.55 + 0.52 - 1) + abs(0.25 - 1)) / 6, 6),
    }
    for name, pair in expected.items():
        assert (metrics[name].value, metrics[name].n) == pytest.approx(pair), name
    assert "off_topic" not in metrics


def test_failures_confusions_and_breakdowns(scripted):
    report = scripted({"a": CASES}, ANSWERS)
    assert [(outcome.case.query, outcome.failure) for outcome in report.failures] == [
        ("half", "incomplete"),
        ("wrong", "near-miss"),
        ("shy", "silent"),
        ("loud", "false-fire"),
    ]
    assert report.failures[1].reasons == [
        "selected bread, which is forbidden (full, 0.91): scripted",
        "wanted sql: ranked 2 at 0.05",
    ]
    assert report.confusions == [("a", "sql", "bread", 1)]
    assert report.by_group["easy"]["served"].value == 1
    assert {id: metrics["served"].value for _, id, metrics in report.weakest_skills} == {
        "sql": 0,
        "bread": 0,
        "pdf": 1,
    }
    assert report.weakest_skills[-1][1] == "pdf"


def test_ranking_metrics_agree_with_ir_measures(scripted):
    rng, ids = random.Random(1), [f"s{number}" for number in range(25)]
    cases = [Case(f"q{number}", rng.sample(ids, rng.choice([1, 1, 2, 12]))) for number in range(300)]
    run = {case.query: {id: 1 / rank for rank, id in enumerate(rng.sample(ids, 10), 1)} for case in cases}
    metrics = scripted({"a": cases}, {query: (ranking, {}) for query, ranking in run.items()}).metrics
    names = {Success @ 1: "top_1", Success @ 5: "top_5", RR: "mrr", nDCG @ 10: "ndcg_10"}
    theirs = ir_measures.calc_aggregate(names, {c.query: dict.fromkeys(c.relevant, 1) for c in cases}, run)
    for measure, name in names.items():
        assert metrics[name].value == pytest.approx(theirs[measure])


def test_a_shared_negative_narrows_the_interval_only_once(scripted, cases_file):
    chatter = cases_file([{"query": f"hello {number}"} for number in range(20)], "chatter.jsonl")
    report = scripted({"a": [], "b": []}, {}, no_skill=chatter)
    assert report.metrics["false_fire"].n == 40
    assert report.metrics["false_fire"].interval == pytest.approx((0, 0.1611), abs=1e-4)  # Wilson's, 0 of 20
    assert list(report.by_group) == ["chatter"]


def test_a_shared_negative_cannot_want_a_skill(scripted, cases_file):
    with pytest.raises(RouterError, match="line 1: a no-skill case wants a skill"):
        scripted({"a": []}, {}, no_skill=cases_file([{"query": "x", "relevant": ["pdf"]}]))


def test_the_mean_over_suites_ignores_their_size(scripted):
    report = scripted({"big": [CASES[0]] * 3, "small": [CASES[3]]}, ANSWERS)
    assert (report.metrics["served"].value, report.mean_over_suites["served"]) == (0.75, 0.5)


def test_off_topic_swaps_every_fifth_positive_among_the_named_suites(scripted):
    suites = {name: [Case("hi", []), *(Case(f"{name}{n}", ["pdf"]) for n in range(6))] for name in "abc"}
    report = scripted(suites, {"a5": ANSWERS["loud"]}, off_topic=["a", "b"])
    borrowed = [(outcome.suite, outcome.case.query) for outcome in report.outcomes if outcome.case.off_topic]
    assert borrowed == [("a", "b0"), ("a", "b5"), ("b", "a0"), ("b", "a5")]
    assert (report.metrics["off_topic"].value, report.metrics["false_fire"].n) == (0.25, 3)


def test_a_skill_is_charged_with_its_wrong_picks(scripted):
    noise = {f"hello {n}": ({"bread": 0.9}, {"bread": "full"}) for n in range(3)}
    cases = [Case("shy", ["sql"]), Case("quiet", []), *(Case(query, []) for query in noise)]
    report = scripted({"a": cases}, noise | {"shy": ({"pdf": 0.3, "sql": 0.1}, {})})
    rows = [(id, m["wrong_picks"].value, m["false_fire"].value) for _, id, m in report.weakest_skills]
    assert rows == [("bread", 3, 0.75), ("sql", 0, 0)]
    assert report.failures[0].reasons == ["ranked first: pdf at 0.30", "wanted sql: ranked 2 at 0.10"]


def test_suites_that_share_skills_cover_them_together(skills, write):
    write({"deploy/SKILL.md": "---\ndisable-model-invocation: true\n---\nDeploy."}, skills)
    suites = [Suite(id, [Case("x", [id], ["bread"])], [skills]) for id in ("pdf", "sql")]
    assert evaluate(suites, distractors=write({"tides/SKILL.md": "Tides."})).uncovered == {"pdf": ["bread"]}
