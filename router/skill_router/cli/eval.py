"""`skill-router eval`: route labelled cases, and report how it went."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from skill_router.api.router import Router
from skill_router.cli.options import add_sensitivity_option
from skill_router.cli.terminal import counted, one_line, print_table, say, show_progress
from skill_router.configuration.config import TUNING_FILE, user_config_file
from skill_router.evaluation import Suite, compare, evaluate, read_run, read_suite, to_html, to_json
from skill_router.evaluation.bounds import Bound
from skill_router.evaluation.routers import RouterFactory
from skill_router.evaluation.suite import STARTER_SUITE
from skill_router.evaluation.summary import summary
from skill_router.system.output import check_output, write_output
from skill_router.values.errors import Diagnostic, RouterError

LISTED = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "suites",
        nargs="*",
        metavar="SUITE",
        help="a folder of skills, a suite's folder or a cases file (default: the starter suite)",
    )
    add_input_options(parser)
    choosing = parser.add_argument_group("how to choose")
    add_sensitivity_option(choosing)
    about = "read only names and descriptions, as a host's model does"
    choosing.add_argument("--descriptions-only", action="store_true", help=about)
    outputs = parser.add_argument_group("what to report")
    outputs.add_argument("--all", action="store_true", help=f"list everything, not the first {LISTED}")
    outputs.add_argument("--json", action="store_true", help="print the run as JSON, which --compare reads")
    outputs.add_argument("--html", metavar="FILE", help="write a page with plots and every failure")
    outputs.add_argument("--compare", metavar="FILE", help="name the cases won and lost since a saved run")
    bound = partial(outputs.add_argument, nargs="+", action="extend", default=[], metavar="METRIC=N")
    bound("--min", help="exit with status 1 below this, such as served=80%%")
    bound(
        "--max",
        help="exit with status 1 above this, such as false-fire=2%%, lost=0, uncovered=0 or body-only=0",
    )


def add_input_options(parser: ArgumentParser) -> None:
    inputs = parser.add_argument_group("what to route")
    several = partial(inputs.add_argument, nargs="+", action="extend", default=[])
    several("--skills", metavar="PATH", help="the skills (default: the suite's own, or the usual folders)")
    several("--no-skill", metavar="FILE", help="messages that no skill fits, run against every suite")
    several("--distractors", metavar="PATH", help="more skills to pad each suite's with")
    several("--off-topic", metavar="NAME", help="suites whose cases serve as negatives for each other")
    inputs.add_argument("--config", metavar="FILE", help="a config file")
    inputs.add_argument("--model", metavar="NAME_OR_FOLDER", help="any sentence-transformers model")


def run(arguments: Namespace) -> int:
    bounds = [Bound.parse("min", text) for text in arguments.min]
    bounds += [Bound.parse("max", text) for text in arguments.max]
    if arguments.compare is None and any(bound.name == "lost" for bound in bounds):
        raise RouterError("lost counts cases against a saved run: add --compare FILE")
    # Otherwise `eval --html cases.jsonl` would overwrite the cases.
    if arguments.html is not None and not arguments.html.lower().endswith((".html", ".htm")):
        raise RouterError(f"--html {arguments.html!r} is not a page: give a name that ends in .html")
    if arguments.html:
        check_output(Path(arguments.html).expanduser())
    before = None if arguments.compare is None else read_run(arguments.compare)

    suites = suites_of(arguments)
    report = evaluate(
        suites,
        no_skill=arguments.no_skill,
        distractors=arguments.distractors,
        off_topic=arguments.off_topic,
        make_router=RouterFactory(arguments.model, arguments.sensitivity, show_progress, _say_notes),
        descriptions_only=arguments.descriptions_only,
        progress=show_routing if sys.stderr.isatty() else None,
    )
    comparison = compare(report, before) if before else None
    if arguments.json:
        print(json.dumps(to_json(report, comparison), indent=1))
    else:
        for index, table in enumerate(summary(report, comparison, None if arguments.all else LISTED)):
            print(("\n" if index else "") + one_line(table.title))
            print_table([("", *row) for row in table.rows])
    if arguments.html:
        write_output(Path(arguments.html).expanduser(), to_html(report, comparison))

    values = {name: estimate.value for name, estimate in report.metrics.items()}
    values["uncovered"] = sum(map(len, report.uncovered.values()))
    values["body_only"] = len(report.body_only)
    values |= {"lost": len(comparison.lost)} if comparison else {}
    breaches = [breach for bound in bounds if (breach := bound.breach(values))]
    if bounds and any(suite.skipped for suite in suites):
        breaches.append("some cases were skipped, so the bounds cannot be confirmed: correct them")
    sys.stdout.flush()  # so that a log ends with the verdict
    for breach in breaches:
        say(breach)
    return 1 if breaches else 0


def suites_of(arguments: Namespace) -> list[Suite]:
    if not arguments.suites and not all(Path(path).expanduser().is_dir() for path in arguments.skills):
        raise RouterError("--skills needs cases: name their file first, as in eval cases.csv --skills PATH")
    paths = list(dict.fromkeys(arguments.suites or arguments.skills)) or [STARTER_SUITE]
    suites = [read_suite(path, skills=arguments.skills, config=arguments.config) for path in paths]
    for problem in (problem for suite in suites for problem in suite.skipped):
        say(f"skipped {problem}")
    uses = Counter(suite.name for suite in suites)
    return [
        replace(suite, name=Path(path).as_posix()) if uses[suite.name] > 1 else suite
        for suite, path in zip(suites, paths, strict=True)
    ]


def _say_notes(suite: Suite, router: Router) -> None:
    if taught := {lesson.query for lesson in router.lessons} & {case.query for case in suite.cases}:
        say(f"{suite.name}: lessons decide {counted(len(taught), 'case')}: name --skills to measure without")
    if skipped := [note for note in router.diagnostics if note.kind == "skipped"]:
        count, first = counted(len(skipped), "file"), skipped[0]
        say(f"{suite.name}: {count} skipped, such as {first.file}: {first.cause}: {first.fix}")
    for note in _unused_tunings(suite, router):
        say(f"{suite.name}: ignored the tuning {note.file}: {note.cause}: {note.fix}")


def _unused_tunings(suite: Suite, router: Router) -> Iterator[Diagnostic]:
    in_force = router.snapshot.config.tuning
    for note in router.diagnostics:
        if note.kind == "ignored" and (note.file == str(in_force) or Path(note.file).name == TUNING_FILE):
            yield note
    if suite.skills and not suite.config and (usual := user_config_file().with_name(TUNING_FILE)).is_file():
        fix = "to use it, add --config with a config that names it or lies beside it"
        yield Diagnostic("ignored", str(usual), "it holds for the usual folders", fix)


def show_routing(done: int, total: int) -> None:
    line = f"routing {done:,}/{total:,}"
    print(f"\r{line if done < total else ' ' * len(line)}", end="\r", file=sys.stderr, flush=True)
