import json
import random
import re
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

from skill_router import Router
from skill_router.cli.main import main
from skill_router.configuration.config import TUNING_FILE, user_config_file
from skill_router.evaluation import Case, Outcome, Suite, evaluate, read_suite, tune, tuner
from skill_router.evaluation.fitting import Trial, fit, needed_for
from skill_router.evaluation.metrics import Estimate
from skill_router.evaluation.suite import STARTER_SUITE
from skill_router.evaluation.verdict import objections
from skill_router.index.loading import load_encoder
from skill_router.routing.meaning import Meaning
from skill_router.routing.scorer import scorer_for
from skill_router.routing.tuning import Tuning
from skill_router.values.decision import Ranked
from skill_router.values.errors import RouterError

USUAL = Tuning(silence=0.5, pointer=0.15, full=0.55)
MUTE = Tuning(silence=1, pointer=1, full=1)
PDF = "merge these two PDF files"
ROWS = [
    {"query": PDF, "relevant": ["pdf"]},
    {"query": "why is this SQL query slow", "relevant": ["sql"]},
    {"query": "thanks", "relevant": []},
]


class Drawn(Trial):
    """A case with a made-up probability. Its router is whether a trigger fires."""

    def fires_regardless(self, tuning):
        return self.router


def drawn(probability, fits, forced=False):
    case = Case(str(probability), ["pdf"] * fits)
    return Drawn(Outcome("", case, (), (), (Ranked("pdf", probability),), 0, 0, 0), forced, case.query, 1)


def fires(tuning, probability):
    return bool(tuning.judge([probability], [None])[0][1])


def values(metrics, names):
    return {name: metrics[name].value for name in names}


@pytest.fixture
def run(capsys, skills, home, monkeypatch):
    monkeypatch.chdir(skills.parent)
    return lambda *words: (main(["tune", *map(str, words)]), *capsys.readouterr())


@pytest.fixture
def approved(monkeypatch):
    """For tests of what becomes of a fit, whatever its worth."""
    monkeypatch.setattr(tuner, "objections", lambda *_: [])


def test_the_rate_holds_on_new_messages_and_is_not_wasted():
    draw, rates = random.Random(0).random, []
    for _ in range(30):
        trials = [drawn(draw(), False) for _ in range(59)] + [drawn(draw() ** 0.3, True) for _ in range(99)]
        tuning = fit(trials, 0.1, USUAL)
        rates.append(fmean(fires(tuning, step / 200) for step in range(200)))
    assert 0.07 < fmean(rates) < 0.115


def test_calibration_finds_a_scorer_that_is_too_sure():
    draw, truth = random.Random(0).random, replace(USUAL, slope=0.5, shift=-1)
    probabilities = [draw() for _ in range(3000)]
    tuning = fit(
        [drawn(probability, draw() < truth.calibrated(probability)) for probability in probabilities],
        0.05,
        USUAL,
    )
    assert (tuning.slope, tuning.shift) == pytest.approx((0.5, -1), abs=0.1)


def test_a_few_easy_cases_change_little():
    tuning = fit([drawn(0.9, True), drawn(0.7, True), drawn(0.01, False)], 0.01, USUAL)
    probabilities = [0.05, 0.45, 0.52, 0.6]
    assert [tuning.judge([probability], [None])[0][1] for probability in probabilities] == [
        None,
        None,
        "pointer",
        "full",
    ]
    assert (tuning.slope, tuning.shift) == pytest.approx((1, 0), abs=0.15)


@pytest.mark.parametrize(("forced", "by_meaning"), [(0, 9), (4, 5), (10, 0), (30, 9)])
def test_triggers_use_up_the_rate_unless_they_alone_exceed_it(forced, by_meaning):
    probabilities = [0.4 + step / 200 for step in range(100)]
    trials = [drawn(probability, False, place < forced) for place, probability in enumerate(probabilities)]
    tuning = fit(trials + [drawn(probability, True) for probability in probabilities], 0.1, USUAL)
    assert sum(fires(tuning, probability) for probability in probabilities) == by_meaning


def test_how_many_no_skill_messages_a_rate_takes():
    assert [needed_for(rate) for rate in (0.01, 0.03, 0.05, 0.5)] == [99, 33, 19, 1]


def test_the_report_is_what_the_router_does_with_the_saved_file(approved, write, tmp_path, monkeypatch):
    settings = """budget = 700
        skills.debugging = {threshold = 0.1, keywords = ["test"]}
        skills.code-review = {keywords = ["pull request"]}"""
    suite = read_suite(config=write({"config.toml": settings}, tmp_path) / "config.toml")
    history = [{"role": "user", "content": "why is this SQL query slow"}]
    later = [Case("and the other one?", ["sql-performance"], history=turns) for turns in (history, ())]
    suite = replace(suite, cases=[*suite.cases, *later])
    monkeypatch.setattr(tuner, "fit", lambda *_: Tuning(0.8, 0.1, 0.9, slope=0.7, shift=0.3))
    tuned = tune(suite)
    assert tuned.before != tuned.after
    for reported in (tuned.before, tuned.after):
        assert values(evaluate(suite).metrics, reported) == pytest.approx(values(reported, reported))
        tuned.save(tmp_path / TUNING_FILE)


def test_no_message_is_scored_by_a_fit_that_saw_it_and_each_is_ranked_once(skills, monkeypatch):
    def spy(trials, rate, shipped):
        seen = [trial.outcome.case.query for trial in trials]
        return shipped if any("slow" in query.lower() for query in seen) else MUTE

    ranked, matches = [], Meaning.matches
    monkeypatch.setattr(Meaning, "matches", lambda *given: ranked.append(given[1]) or matches(*given))
    monkeypatch.setattr(tuner, "fit", spy)
    query = ROWS[1]["query"].replace("SQL", "database")  # a product's name would be served whatever the fit
    cases = [Case(each, ["sql"]) for each in (query, query.upper(), f"{query}!")] + [Case("thanks", [])]
    tuned = tune([Suite(name, cases, [skills]) for name in "ab"])
    assert (tuned.before["served"].value, tuned.after["served"].value, len(ranked)) == (1, 0, 8)


def test_the_file_in_force_changes_nothing(approved, write, tmp_path):
    suite = read_suite(config=write({"config.toml": ""}, tmp_path) / "config.toml")
    first = tune(suite, false_fire=0.1)
    replace(first, tuning=MUTE).save(tmp_path / TUNING_FILE)
    assert tune(suite, false_fire=0.1) == first
    assert first.tuning != scorer_for(load_encoder()).tuning


def test_off_topic_cases_count_as_no_skill_cases(approved, skills):
    suites = [Suite(id, [Case(f"help with {id}", [id])], [skills / id]) for id in ("pdf", "bread")]
    with pytest.raises(RouterError, match="no case says that no skill fits"):
        tune(suites)
    tuned = tune(suites, off_topic=["pdf", "bread"], false_fire=0.4)
    assert (tuned.after["off_topic"].n, tuned.notes) == (2, ())


def test_the_router_loads_what_the_command_saves(approved, run, cases_file, skills):
    before = Router.from_paths(skills).route(PDF).ranking
    status, out, _ = run(cases_file(ROWS), "--skills", skills)
    file = user_config_file().with_name(TUNING_FILE)
    assert (status, json.loads(file.read_text())["version"]) == (0, 1)
    assert f"Saved {file}" in out

    Path("mine.toml").write_text(re.search("--skills reads no config.*(tuning = .*)", out)[1])
    named = Router.from_paths(skills, config="mine.toml").route(PDF).ranking
    skills.rename(Path.home() / ".skills")
    assert before != named == Router.discover().route(PDF).ranking
    assert f"Replaced {file}" in run("queries.jsonl")[1]


def test_a_few_cases_change_nothing_and_it_says_what_it_needs(run, cases_file):
    status, out, err = run(cases_file(ROWS))
    assert (status, user_config_file().with_name(TUNING_FILE).exists()) == (0, False)
    assert "The fit is not saved" in out
    assert "too few no-skill messages to support a rate of 1%: there are 1, and it takes 99" in err
    assert "with a relevant skill to show what a fit would lose: there are 2, and it takes 10" in err

    run("queries.jsonl", "--output", "new.json")
    assert json.loads(Path("new.json").read_text())["silence"] == scorer_for(load_encoder()).tuning.silence
    Path("mine.json").write_text(earlier := MUTE.to_json("any"))
    run("queries.jsonl", "--output", "mine.json")
    tune("queries.jsonl").save("mine.json")
    assert Path("mine.json").read_text() == earlier


@pytest.mark.parametrize(
    ("before", "after", "objection"),
    [
        ((0.8, 0.02), (0.9, 0.1), None),  # more served, within the rate
        ((0.8, 0.3), (0.6, 0.11), None),  # nearer the rate, at a price
        ((0.8, 0.05), (0.8, 0.02), None),
        ((0.8, 0.05), (0.8, 0.05), "no better"),
        ((0.8, 0.05), (0.7, 0), "no better"),
        ((0.8, 0.05), (1, 0.2), "no better"),
        ((0.89, 0.3), (0.11, 0), "served from 89% to 11%.*such as '0.99'"),
    ],
)
def test_a_fit_must_be_better_for_the_goal(before, after, objection):
    trials = [drawn(step / 100, fits) for step in range(100) for fits in (True, False)]
    pair = [{"served": Estimate(a, 100), "false_fire": Estimate(b, 100)} for a, b in (before, after)]
    assert re.search(objection or "^$", "".join(objections(trials, 0.1, *pair)))


def test_sessions_are_tuned_on_prompt_by_prompt(cases_file):
    rows = [*ROWS, {"query": "open the PDF", "relevant": [], "acceptable": ["pdf"]}]
    tuned = tune(cases_file([row | {"session": "a"} for row in rows]))
    assert (tuned.before["served"].n, tuned.before["false_fire"].n) == (2, 1)


def test_eval_says_which_tuning_it_ignores(run, cases_file, write, capsys):
    command = ["eval", str(cases_file(ROWS))]
    write({TUNING_FILE: MUTE.to_json("another")}, user_config_file().parent)
    main(command)
    assert re.search(f"ignored the tuning .*{TUNING_FILE}: it holds for the usual", capsys.readouterr().err)
    cases_file(MUTE.to_json("another"), "fit.json")
    main([*command, "--config", str(cases_file('tuning = "fit.json"', "mine.toml"))])
    assert re.fullmatch(r".*ignored the tuning .*fit.json: .*'another'.*\n", capsys.readouterr().err)


def test_a_config_chooses_the_place_and_its_pin_is_reported(approved, run, cases_file):
    config = cases_file('tuning = "fits/a.json"\nskills.bread.pin = true', "pinned.toml")
    status, out, err = run(cases_file(ROWS), "--config", config, "--false-fire", "50%")
    assert (status, Path("fits/a.json").is_file()) == (0, True)
    assert "1 of 1 no-skill cases fire: 100.0%, for a target of 50%" in out
    assert re.fullmatch(r".*alone fire on 1 of 1 .*queries.jsonl:3: selected bread .*always on\)\n", err)


@pytest.mark.parametrize(
    ("rows", "output", "message"),
    [
        (ROWS[:2], "new.json", "no case says that no skill fits"),
        (ROWS[2:], "new.json", "no case has a relevant skill"),
        (ROWS, "queries.jsonl", "is not a tuning file"),
        (ROWS, "skills", "is not a tuning file"),
        (ROWS, "queries.jsonl/new.json", "cannot be written"),
    ],
)
def test_a_refusal_writes_nothing(run, cases_file, rows, output, message):
    text = (file := cases_file(rows)).read_text()
    status, _, err = run(file, "--output", output)
    assert (status, file.read_text(), Path("new.json").exists()) == (2, text, False)
    assert message in err


@pytest.mark.parametrize("rate", ["2", "0", "100%", "nan", "0,02", "few"])
def test_a_rate_that_is_no_share_is_refused(run, capsys, rate):
    with pytest.raises(SystemExit):
        run("cases.csv", "--false-fire", rate)
    assert "write it like 0.02 or 2%" in capsys.readouterr().err


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "tuning.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("skills").symlink_to(STARTER_SUITE / "skills")
    Path("cases.jsonl").symlink_to(STARTER_SUITE / "queries.jsonl")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    assert json.loads(Path(TUNING_FILE).read_text())["silence"] == names["tuned"].tuning.silence
