import json
import math
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router import Decision, RouterError
from skill_router.cli.main import main
from skill_router.evaluation import Case, Outcome, Report, evaluate, read_suite
from skill_router.evaluation.outcome import with_turns
from skill_router.evaluation.sessions import Counts, count_sessions, with_history
from skill_router.values.decision import Ranked, Selected

FIGURES = ("recall", "precision", "noise", "top_1")


def prompt(query, relevant=(), acceptable=(), session="a"):
    return Case(query, relevant, session=session, acceptable=acceptable)


def test_needs_and_sends_are_counted_once_a_session():
    counts = count_sessions(
        [
            (prompt("early", [], ["sql"]), ["sql", "bread"], "sql"),  # bread is noise
            (prompt("another's", ["sql"], session="b"), [], "sql"),  # a need, unmet though ranked first
            (prompt("met by the early send", ["sql"]), ["bread"], "bread"),
            (prompt("no need, as sql was relevant", ["sql", "pdf"]), [], None),
            (prompt("late, but once relevant"), ["pdf"], "pdf"),
        ]
    )
    assert counts == Counts(prompts=5, needs=2, met=1, first=1, sends=3, wrong=1)
    assert [getattr(counts + counts, name) for name in FIGURES] == pytest.approx([0.5, 2 / 3, 20, 0.5])
    assert math.isnan(Counts().precision)


ids = st.lists(st.sampled_from("xyz"), unique=True)


@given(st.lists(st.tuples(st.sampled_from("st"), st.sampled_from("ab"), ids, ids, ids), min_size=1))
def test_a_report_agrees_with_the_pooled_counts(rows):
    outcomes = [
        Outcome(
            suite,
            prompt("q", relevant, acceptable, session),
            tuple(Selected(id, "pointer", 1, (), 1) for id in selected),
            (),
            tuple(Ranked(id, 1) for id in selected),
            *(0, 0, 0),
        )
        for suite, session, relevant, acceptable, selected in rows
    ]
    suites = ([(o.case, o.ids, o.first) for o in outcomes if o.suite == suite] for suite in "st")
    counts, metrics = sum(map(count_sessions, suites), Counts()), Report(with_turns(outcomes)).metrics
    for name in FIGURES:
        value = metrics[name].value if name in metrics else math.nan
        assert value == pytest.approx(getattr(counts, name), nan_ok=True)


def test_earlier_prompts_of_the_same_session_are_the_history(cases_file):
    file = cases_file(
        "Session,Query,Relevant,session_id\n1,a,none,x\n2,b,pdf,\n1,c,sql,\n,d,none,\n", "s.csv"
    )
    seen = {}

    def route(message, history):
        seen[message] = [turn["content"] for turn in history]
        return Decision((), (), (), "", 0, ())

    evaluate(file, make_router=lambda suite, paths: SimpleNamespace(route=route))
    assert seen == {"a": [], "b": [], "c": ["a"], "d": []}


def recorded(query, relevant, **keys):
    return {"session": query, "query": query, "relevant": relevant, "offer": "", "steps": [], **keys}


def test_the_agents_own_share_is_reported_beside_ours(cases_file):
    rows = [
        recorded("thanks", ["pdf"], host="claude", loaded=["PDF"]),
        recorded("ok", ["pdf", "sql"], host="claude", had=["sql", "since-removed"], unlisted=["pdf"]),
        recorded("@pdf", ["pdf"], host="codex", loaded=["sql"]),
        recorded("bye", ["pdf"], host="codex"),
        recorded("@sql", ["sql"], host="codex", unlisted=["sql"]),
        recorded("@bread", ["bread"]),
        recorded("thanks", ["pdf"], host="claude", had=["pdf"]),  # not a new need
    ]
    report = evaluate(cases_file(rows))
    figures = [(report.metrics[name].value, report.metrics[name].n) for name in ("host", "host_and_us")]
    assert figures == [(0.5, 4), (0.75, 4)]
    assert report.by_skill["office"]["pdf"]["host"].value == pytest.approx(1 / 3)
    counts = count_sessions((each.case, each.ids, each.first) for each in report.outcomes)
    assert ((counts + counts).host, (counts + counts).host_and_us, counts.recall) == (0.5, 0.75, 0.5)


def test_a_recorded_session_keeps_its_keys_and_is_routed_without_history(cases_file):
    steps = [{"shell": "make", "failed": "Exit code 2"}]
    rows = [{"query": "a", "relevant": []}, recorded("b", [], offer="Shall I?", steps=steps)]
    suite = read_suite(cases_file([row | {"session": "one"} for row in [*rows, rows[0]]]))
    assert (suite.cases[1].offer, list(suite.cases[1].steps)) == ("Shall I?", steps)
    assert [case.history for case in with_history(suite.cases)] == [(), (), ()]


def test_an_acceptable_skill_must_exist(cases_file):
    with pytest.raises(RouterError, match=r"line 1.*pfd"):
        read_suite(cases_file([{"session": "a", "query": "x", "relevant": [], "acceptable": ["pfd"]}]))


def test_the_command_replays_a_folder_of_sessions(cases_file, tmp_path, capsys):
    rows = [("@pdf", ["pdf"]), ("@pdf again", []), ("@bread", []), ("thanks", ["sql"])]
    rows = [{"session": "a", "query": query, "relevant": relevant} for query, relevant in rows]
    command, saved = ["eval", str(cases_file(rows, "sessions.jsonl").parent)], tmp_path / "run.json"

    assert main([*command, "--json", "--min", "recall=50%", "--max", "noise=25"]) == 0
    saved.write_text(capsys.readouterr().out)
    run = json.loads(saved.read_text())
    assert [run["by_suite"]["office"][name]["value"] for name in FIGURES[:3]] == [0.5, 0.5, 25]
    assert [case["failure"] for case in run["cases"]] == [None, None, "noise", "silent"]

    assert main([*command, "--compare", str(saved), "--max", "noise=7", "lost=0"]) == 1
    printed = capsys.readouterr()
    assert "0 won, 0 lost, 0 added" in printed.out
    assert "noise is 25.0, above the maximum of 7.0" in printed.err
