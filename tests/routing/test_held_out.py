"""Accuracy on public suites, by fits that never saw them. The floors catch a break, not a drift."""

from pathlib import Path

import pytest
from skill_router.index.work import FITS
from skill_router.routing.fits import ranker_for

from skill_router import Router
from skill_router.evaluation import evaluate
from skill_router.index.loading import FITTED

HELD_OUT = Path(__file__).parents[2] / "models" / "held-out"


def held_out(fold, model="default"):
    encoder = FITTED[model](HELD_OUT / model / fold)
    return lambda suite, paths: Router.from_paths(paths, model=encoder)


def test_a_small_skill_suite_is_routed_well(bench):
    chatter = bench / "no-skill" / "work-chatter.jsonl"
    metrics = evaluate(bench / "suites" / "addy", no_skill=chatter, make_router=held_out("b")).metrics
    assert metrics["top_1"].value > 0.87
    assert metrics["served"].value > 0.8
    assert metrics["false_fire"].value < 0.06


def test_real_prompts_are_routed_better_than_by_likeness_alone(bench):
    metrics = evaluate(bench / "sessions" / "b-addy", make_router=held_out("b")).metrics
    assert metrics["recall"].value > 0.45
    assert metrics["precision"].value > 0.6


@pytest.mark.parametrize("model", FITTED)
def test_held_out_fits_are_made_as_the_shipped_one_is(model):
    shipped = ranker_for(FITTED[model]())
    for fold in "abc":
        other = ranker_for(FITTED[model](HELD_OUT / model / fold))
        assert other.tuning == shipped.tuning
        for network in ("choice", "gate", "clause", "follow_up"):
            assert getattr(other, network).inputs == getattr(shipped, network).inputs


def test_all_that_ships_is_under_30_megabytes():
    assert sum(file.stat().st_size for file in FITS.rglob("*")) < 30_000_000
