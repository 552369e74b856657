"""Accuracy on public suites, by weights that never saw them. The floors catch a break, not a drift."""

from pathlib import Path

import pytest

from skill_router import Router
from skill_router.configuration.locations import Locations
from skill_router.evaluation import evaluate
from skill_router.routing.ranker import Ranker, shipped_ranker

HELD_OUT = Path(__file__).parents[2] / "models" / "held-out"


def test_small_skill_suites_are_routed_well(bench):
    def make_router(suite, paths):
        return Router(Locations.named(paths), Ranker.load(HELD_OUT / f"{suite.name}.json"))

    suites = [bench / "suites" / name for name in ("addy", "buildkite")]
    report = evaluate(suites, no_skill=bench / "no-skill" / "work-chatter.jsonl", make_router=make_router)
    assert report.metrics["top_1"].value > 0.87
    assert report.metrics["served"].value > 0.85
    assert report.metrics["false_fire"].value < 0.03


@pytest.mark.parametrize("file", sorted(HELD_OUT.glob("*.json")), ids=lambda file: file.stem)
def test_held_out_weights_are_those_of_the_shipped_model(file):
    held_out, shipped = Ranker.load(file), shipped_ranker()
    assert held_out.tuning == shipped.tuning
    for network in ("choice", "gate", "clause", "follow_up"):
        assert getattr(held_out, network).inputs == getattr(shipped, network).inputs
