import json
from dataclasses import astuple, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router.index.loading import load_encoder
from skill_router.routing.scorer import scorer_for
from skill_router.routing.tuning import RANGES, Tuning
from skill_router.routing.tuning_file import EARLIER, is_tuning_file, model_name, read_tuning

TUNING = Tuning(silence=0.5, pointer=0.2, full=0.6)
TUNINGS = st.builds(Tuning, **{name: st.floats(*bounds) for name, bounds in RANGES.items()})


def edited(**changes):
    data = json.loads(TUNING.to_json("current")) | changes
    return json.dumps({key: value for key, value in data.items() if value is not None})


@pytest.mark.parametrize(
    ("probabilities", "thresholds", "levels"),
    [
        ([0.7, 0.25, 0.05], [None] * 3, ["full", "pointer", None]),
        ([0.3, 0.1], [None] * 2, [None, None]),
        ([0.3, 0.1], [None, 0.05], [None, "pointer"]),
        ([0.7, 0.25], [0.9, None], [None, "pointer"]),
        ([0.25] + [0.02] * 30, [None] * 31, [None] * 31),
        ([], [], []),
    ],
)
def test_levels(probabilities, thresholds, levels):
    assert [level for _, level in TUNING.judge(probabilities, thresholds)] == levels


@given(TUNINGS, st.floats(0, 1), st.floats(0, 1))
def test_calibration_keeps_the_order(tuning, one, other):
    assert 0 <= tuning.calibrated(min(one, other)) <= tuning.calibrated(max(one, other)) <= 1


@given(TUNINGS)
def test_a_file_reads_back(tmp_path_factory, tuning):
    file = tmp_path_factory.getbasetemp() / "tuning.json"
    file.write_text(tuning.to_json(model_name(load_encoder())), encoding="utf-8-sig", newline="\r\n")
    assert read_tuning(file, load_encoder()) == (tuning, [])


@pytest.mark.parametrize(
    ("text", "cause", "replaceable"),
    [
        ("", "not valid JSON", False),
        ('[["version", 1]]', "not a JSON object", False),
        (edited(version=None), "it has no version", False),
        (edited(version=2), "version is 2", True),
        (edited(model="other"), "tuned for the model 'other', not 'ibm-granite", True),
        (edited(ful=0.5), "'ful' is unknown", True),
        (edited(full=None), "full is missing", True),
        (edited(pointer=15), "pointer is 15", True),
        (edited(pointer="0.2"), "pointer is '0.2'", True),
        (edited(silence=True), "silence is True", True),
        (edited(shift=float("nan")), "shift is nan", True),
        (edited(slope=0), "slope is 0", True),
    ],
)
def test_an_unusable_file_is_ignored_with_its_cause(write, text, cause, replaceable):
    file = write({"tuning.json": text}) / "tuning.json"
    tuning, [note] = read_tuning(file, load_encoder())
    assert (tuning, note.file, is_tuning_file(file)) == (None, str(file), replaceable)
    assert cause in note.cause


def read_earlier(write, model, tuning):
    return read_tuning(write({"tuning.json": tuning.to_json(model)}) / "tuning.json", load_encoder())


@pytest.mark.parametrize("model", EARLIER)
def test_an_earlier_releases_defaults_become_todays_and_it_says_to_tune_again(write, model):
    tuning, [note] = read_earlier(write, model, EARLIER[model])
    assert astuple(tuning) == pytest.approx(astuple(scorer_for(load_encoder()).tuning))
    assert (note.kind, note.fix) == ("outdated", "run skill-router tune again")


@pytest.mark.parametrize("model", EARLIER)
def test_an_earlier_releases_file_keeps_its_owners_trade(write, model):
    old, default = EARLIER[model], scorer_for(load_encoder()).tuning
    eager, quiet, quietest = (
        read_earlier(write, model, replace(old, silence=each))[0].silence for each in (0.2, 0.8, 1.3)
    )
    assert eager < default.silence < quiet < quietest < 1
