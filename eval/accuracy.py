"""Score us and our peers on public suites, and write the results into docs/accuracy.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from contenders import CONTENDERS, MakeRouter, held_out, peer, shipped
from fitting import LENDERS
from pages import DOCS, parser_for, publish, table
from peers import PEERS, US

from skill_router.evaluation import Report, Suite, evaluate, read_suite
from skill_router.evaluation.metrics import SHARES, Metrics, shown
from skill_router.evaluation.suite import read_no_skill
from skill_router.index.loading import FITTED

SKILL_SUITES = ("nvidia", "pm", "salesforce", "addy", "sdd", "buildkite")
SESSIONS = ("recall", "precision", "noise", "top_1")
OTHER_SUITES = ("toole", "clinc150", "dialogues", "multilingual")
MORE_LENDERS = ("mongodb", "confluent", "amd", "elixir")  # their subjects do not overlap
PADDED = ("nvidia", "salesforce", "buildkite")
HEADLINE = ("top_1", "top_5", "served", "false_fire", "off_topic", "near_miss", "count")
JOINED_TURNS = 2  # the best top-1 of 1, 2, 4 and all, for the plain baseline
OTHER_MODEL = "intfloat/e5-small-v2"


def sessions(bench: Path) -> str:
    from chart import draw

    reports = _reports(_suites(bench / "sessions"))
    pooled, ours = {name: report.metrics for name, report in reports.items()}, reports[US]
    draw(pooled, DOCS / "accuracy.svg")
    intervals = (f"{_title(name)} {_interval(ours.metrics, name)}" for name in SESSIONS)
    return "\n\n".join(
        [
            _metrics(pooled, SESSIONS),
            f"Our 95% intervals: {', '.join(intervals)}.",
            "skill-router by suite:",
            _metrics(ours.by_suite, SESSIONS),
        ]
    )


def skill_suites(bench: Path) -> str:
    reports = {name: _on_skill_suites(bench, make_router) for name, make_router in CONTENDERS.items()}
    pooled = {name: report.metrics for name, report in reports.items()}
    ours = reports[US]
    means = [[name, *(_cell(m, r.mean_over_suites[m]) for m in HEADLINE)] for name, r in reports.items()]
    return "\n\n".join(
        [
            _metrics(pooled, (*HEADLINE, "served_in_full", "full_precision")),
            f"Our top-1 has a 95% interval of {_interval(ours.metrics, 'top_1')}, "
            f"and our calibration error is {ours.metrics['calibration_error'].value:.3f}.",
            "The mean over suites, in which each counts once:",
            table(["", *map(_title, HEADLINE)], means),
            "Top-1 by suite:",
            _top_1({name: report.by_suite for name, report in reports.items()}, SKILL_SUITES),
            "skill-router by suite:",
            _metrics(ours.by_suite, HEADLINE),
        ]
    )


def distractors(bench: Path) -> str:
    suites = [read_suite(bench / "suites" / name) for name in PADDED]
    suites = [replace(suite, cases=[case for case in suite.cases if case.relevant]) for suite in suites]
    reports = _reports(suites, distractors=bench / "library" / "skills")
    return _top_1(
        {name: r.by_suite | {"pooled": r.metrics} for name, r in reports.items()}, (*PADDED, "pooled")
    )


def library(bench: Path) -> str:
    cases = [case for file in _no_skill(bench) for case in read_no_skill(file)]
    reports = _reports(Suite("library", cases, [bench / "library" / "skills"]))
    return _metrics({name: report.metrics for name, report in reports.items()}, ["false_fire"])


def one_suite(bench: Path, name: str, metrics: Sequence[str]) -> str:
    reports = _reports(read_suite(bench / "suites" / name))
    return _metrics({name: report.metrics for name, report in reports.items()}, metrics)


def dialogues(bench: Path) -> str:
    suite = read_suite(bench / "suites" / "dialogues")
    reports = _reports(suite)
    for name in PEERS:
        joining = partial(peer, name=name, turns=JOINED_TURNS)
        reports[f"{name}, turns joined"] = evaluate(suite, make_router=joining)
    parts = {name: {"all": report.metrics} | report.by_group for name, report in reports.items()}
    return _top_1(parts, ("all", "first", "followup", "switch"))


def multilingual(bench: Path) -> str:
    suite, parts = read_suite(bench / "suites" / "multilingual"), {}
    for model in FITTED:
        report = evaluate(suite, make_router=partial(held_out, model=model))
        parts[model] = dict(sorted(report.by_group.items())) | {"all": report.metrics}
    columns = [(name, metric) for name in parts for metric in ("top_1", "served")]
    rows = [
        [language, *(_cell(metric, parts[name][language][metric].value) for name, metric in columns)]
        for language in parts["default"]
    ]
    return table(["", *(f"{name}: {_title(metric)}" for name, metric in columns)], rows)


def multilingual_in_english(bench: Path) -> str:
    make_router = partial(held_out, model="multilingual")
    real = evaluate(_suites(bench / "sessions"), make_router=make_router)
    tidy = _on_skill_suites(bench, make_router)
    return "\n\n".join(
        [
            _metrics({"real prompts": real.metrics}, SESSIONS),
            _metrics({"skill suites": tidy.metrics}, HEADLINE),
        ]
    )


def more_suites(bench: Path) -> str:
    """Whatever else the folder holds. The ranker for other models was fitted on none of these."""
    suites = [
        suite for suite in _suites(bench / "suites") if suite.name not in (*SKILL_SUITES, *OTHER_SUITES)
    ]
    routers: dict[str, MakeRouter] = {
        US: held_out,
        f"with `{OTHER_MODEL}`": partial(shipped, model=OTHER_MODEL),
    }
    lenders = [name for name in MORE_LENDERS if name in (suite.name for suite in suites)]
    reports = {
        name: evaluate(suites, no_skill=_no_skill(bench), off_topic=lenders, make_router=make_router)
        for name, make_router in routers.items()
    }
    return _metrics({name: report.metrics for name, report in reports.items()}, HEADLINE)


def each_suite(bench: Path) -> str:
    """Any folder of suites, with no peer."""
    suites = [*_suites(bench / "sessions"), *_suites(bench / "suites")]
    if not suites:
        raise SystemExit(
            f"{bench} has no suites/NAME/skills or sessions/NAME/skills: name a benchmark folder"
        )
    report = evaluate(suites, no_skill=_no_skill(bench), make_router=held_out)
    return _metrics(report.by_suite, (*SESSIONS, "served", "false_fire", "near_miss"))


def each_signal(bench: Path) -> str:
    from signals import signals

    rows = [
        [label, *(_cell("top_1", each) for each in top_1)] for label, *top_1 in signals(bench, SKILL_SUITES)
    ]
    return table(["", "real prompts", "skill suites"], rows)


def _suites(folder: Path) -> list[Suite]:
    return [read_suite(skills.parent) for skills in sorted(folder.glob("*/skills"))]


def _on_skill_suites(bench: Path, make_router: MakeRouter) -> Report:
    suites = [bench / "suites" / name for name in SKILL_SUITES]
    return evaluate(suites, no_skill=_no_skill(bench), off_topic=LENDERS, make_router=make_router)


def _no_skill(bench: Path) -> list[Path]:
    return sorted((bench / "no-skill").glob("*.jsonl"))


def _reports(suites: Suite | Sequence[Suite], **options: Any) -> dict[str, Report]:
    return {name: evaluate(suites, make_router=make, **options) for name, make in CONTENDERS.items()}


def _metrics(rows: Mapping[str, Metrics], names: Sequence[str]) -> str:
    cells = [[row, *(_cell(n, m[n].value) if n in m else "" for n in names)] for row, m in rows.items()]
    return table(["", *map(_title, names)], cells)


def _top_1(rows: Mapping[str, Mapping[str, Metrics]], parts: Sequence[str]) -> str:
    cells = [[row, *(_cell("top_1", of[part]["top_1"].value) for part in parts)] for row, of in rows.items()]
    return table(["", *parts], cells)


def _interval(metrics: Metrics, name: str) -> str:
    return " to ".join(_cell(name, bound) for bound in metrics[name].interval or ())


def _title(name: str) -> str:
    return name.replace("_", "-")


def _cell(name: str, value: float) -> str:
    return f"{100 * value:.1f}" if name in SHARES else shown(name, value)


PARTS: dict[str, Callable[[Path], str]] = {
    "sessions": sessions,
    "skill-suites": skill_suites,
    "distractors": distractors,
    "library": library,
    "toole": partial(one_suite, name="toole", metrics=("top_1", "top_5", "served", "complete", "count")),
    "clinc150": partial(
        one_suite, name="clinc150", metrics=("top_1", "top_5", "served", "false_fire", "count")
    ),
    "dialogues": dialogues,
    "multilingual": multilingual,
    "multilingual-in-english": multilingual_in_english,
    "more-suites": more_suites,
    "signals": each_signal,
}

if __name__ == "__main__":
    parser = parser_for(__doc__, PARTS)
    parser.add_argument(
        "--each", action="store_true", help="only print our figures for each suite in the folder"
    )
    arguments = parser.parse_args()
    if arguments.each:
        print(each_suite(arguments.bench))
    for part in () if arguments.each else arguments.only:
        publish("accuracy.md", part, PARTS[part](arguments.bench))
