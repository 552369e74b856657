"""Tidy requests: the test messages of skill collections, and public sets of tools, intents and dialogues."""

from collections.abc import Mapping
from dataclasses import replace

from fitting.folds import OFF_TOPIC_SUITES

from measures.contenders import Bench, held_out
from measures.pages import cells, metrics_table, table
from measures.peers import US
from skill_router.evaluation import evaluate
from skill_router.evaluation.metrics import Metrics, dashed

SKILL_SUITES = ("nvidia", "pm", "salesforce", "addy", "sdd", "buildkite")
PADDED_SUITES = ("nvidia", "salesforce", "buildkite")
OTHER_SUITES = {
    "toole": ("top_1", "served"),
    "clinc150": ("top_1", "served", "false_fire"),
    "dialogues": ("top_1", "served", "false_fire"),
    "multilingual": ("top_1", "served"),
}
FURTHER_OFF_TOPIC = ("mongodb", "confluent", "amd", "elixir")  # their subjects do not overlap
METRICS = ("top_1", "served", "false_fire", "off_topic", "near_miss")


def skill_suites(bench: Bench) -> str:
    suites = list(map(bench.suite, SKILL_SUITES))
    scores = bench.scores(suites, no_skill=bench.no_skill, off_topic=OFF_TOPIC_SUITES)
    padded = [replace(s, cases=[c for c in s.cases if c.relevant]) for s in suites if s.name in PADDED_SUITES]
    among_many = bench.scores(padded, distractors=bench.folder / "library" / "skills")
    rows = ([name, *cells(scores[name], METRICS), *cells(among_many[name], ["top_1"])] for name in scores)
    return table(["", *map(dashed, METRICS), "top-1 in the library"], rows)


def other_suites(bench: Bench) -> str:
    scores = {name: bench.scores(bench.suite(name)) for name in OTHER_SUITES}
    rows = ([each, *(_joined(scores[name][each], name) for name in scores)] for each in bench.contenders)
    return table(["", *(f"`{name}`" for name in scores)], rows)


def _joined(metrics: Metrics, suite: str) -> str:
    return "/".join(cells(metrics, OTHER_SUITES[suite]))


def further_suites(bench: Bench) -> str:
    suites = [suite for suite in bench.suites("suites") if suite.name not in (*SKILL_SUITES, *OTHER_SUITES)]
    report = evaluate(suites, no_skill=bench.no_skill, off_topic=FURTHER_OFF_TOPIC, make_router=held_out)
    return metrics_table({US: report.metrics}, METRICS)


def each_suite(bench: Bench) -> Mapping[str, Metrics]:
    suites = [suite for kind in ("field", "sessions", "suites") for suite in bench.suites(kind)]
    if not suites:
        raise SystemExit(f"{bench.folder} has no suites/NAME/skills: name a benchmark folder")
    return {suite.name: evaluate(suite, make_router=held_out).metrics for suite in suites}
