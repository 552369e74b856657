"""Real prompts: beside people's own skills, and beside public catalogues in several shapes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from fitting.labelled import LABELS, read_examples

from measures.contenders import Bench, held_out_encoder
from measures.pages import cells, metrics_table, table
from measures.peers import US, skills_at
from skill_router import Router, Skill
from skill_router.evaluation import Suite, evaluate

METRICS = ("recall", "precision", "noise", "top_1")


def field(bench: Bench) -> str:
    scores = bench.scores(bench.suites("field"))
    names = ("host_and_us", "recall", "precision", "noise", "top_1")
    rows = [[f"with {name}", *cells(metrics, names)] for name, metrics in scores.items()]
    header = ["The agent", "has the skill", "recall", "precision", "wrong per 100 prompts", "top-1"]
    return table(header, [["alone", *cells(scores[US], ["host"]), "", "", "", ""], *rows])


def sessions(bench: Bench) -> str:
    return metrics_table(bench.scores(bench.suites("sessions")), METRICS)


def shape(bench: Bench) -> str:
    examples = read_examples(LABELS)
    changes: dict[str, Callable[[str, Skill], Skill]] = {
        "without bodies": lambda _, skill: replace(skill, body=""),
        "with eight examples a skill": lambda suite, skill: replace(
            skill, examples=examples.get((suite, skill.id), ())
        ),
    }
    suites = bench.suites("sessions")
    scores = {title: evaluate(suites, make_router=partial(_changed, each)) for title, each in changes.items()}
    return metrics_table({title: report.metrics for title, report in scores.items()}, METRICS)


def _changed(change: Callable[[str, Skill], Skill], suite: Suite, paths: Sequence[Path]) -> Router:
    router = Router.from_paths([], model=held_out_encoder(suite.name))
    router.register(*(change(suite.name, skill) for skill in skills_at(paths)))
    return router
