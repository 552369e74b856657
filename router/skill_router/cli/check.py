"""`skill-router check`: what is wrong with a skill library, worst first."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import groupby
from pathlib import Path

from skill_router.api.router import Router
from skill_router.checks import Finding, check
from skill_router.checks.baseline import new_findings, read_baseline, save_baseline
from skill_router.checks.finding import KINDS
from skill_router.cli.options import add_library_options, locations_of
from skill_router.cli.terminal import counted, one_line, show_progress
from skill_router.system.output import check_output

FINDINGS_SHOWN = 8  # for each kind
IDS_SHOWN = 3  # for each finding

# Escapes for GitHub's workflow commands. Line breaks need none, as `one_line` has removed them.
_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def add_arguments(parser: ArgumentParser) -> None:
    add_library_options(parser)
    parser.add_argument("--budget", type=int, metavar="N", help="the token budget that bodies must fit")
    parser.add_argument("--all", action="store_true", help=f"show more than {FINDINGS_SHOWN} of each kind")
    parser.add_argument("--strict", action="store_true", help="exit with status 1 on warnings too")
    several = partial(parser.add_argument, nargs="+", action="extend", default=[])
    several("--ignore", metavar="KIND[:SKILL]", help="leave these findings out, such as spec or size:pdf-*")
    parser.add_argument("--baseline", metavar="FILE", help="leave out the findings saved in this file")
    outputs = parser.add_mutually_exclusive_group()
    outputs.add_argument("--save-baseline", metavar="FILE", help="save today's findings, for --baseline")
    outputs.add_argument("--json", action="store_true", help="print every finding as JSON")
    outputs.add_argument("--github", action="store_true", help="print every finding as a GitHub annotation")


def run(arguments: Namespace) -> int:
    saving = arguments.save_baseline is not None
    if saving:
        check_output(Path(arguments.save_baseline).expanduser())
    baseline = None if saving or arguments.baseline is None else read_baseline(arguments.baseline)
    # Not `open_router`: the notes that it prints, and the empty library that it refuses, are findings here.
    locations = locations_of(arguments)
    router = Router(locations, model=arguments.model, progress=show_progress)
    progress = partial(show_progress, doing="checking")
    found = check(router, budget=arguments.budget, ignore=arguments.ignore, progress=progress)
    if saving:
        save_baseline(arguments.save_baseline, found)
        print(f"Saved {counted(len(found), 'finding')} in {one_line(arguments.save_baseline)}")
        return 0

    roots = [root.path for root in (*locations.roots, *router.snapshot.config.roots)]
    findings = new_findings(found, baseline or (), roots)
    errors = sum(finding.severity == "error" for finding in findings)
    counts = {"skills": len(router.skills), "errors": errors, "warnings": len(findings) - errors}
    known = {"known": len(found) - len(findings)} if baseline is not None else {}
    if arguments.json:
        print(json.dumps({**counts, **known, "findings": list(map(asdict, findings))}, indent=2))
    else:
        show_all = arguments.all or arguments.diagnostics
        for line in map(_annotation, findings) if arguments.github else _sections(findings, show_all):
            print(line)
        totals = [counted(count, noun.removesuffix("s")) for noun, count in counts.items()]
        print(*totals, *(f"{count:,} more in the baseline" for count in known.values()), sep=", ")
    return int(bool(findings if arguments.strict else errors))


def _sections(findings: Sequence[Finding], show_all: bool) -> Iterator[str]:
    for _, group in groupby(findings, lambda finding: finding.kind):
        yield from (*_section(list(group), show_all), "")


def _section(findings: Sequence[Finding], show_all: bool) -> Iterator[str]:
    """The lines for one kind. Findings that share a fix are grouped above it."""
    severity, kind = findings[0].severity, findings[0].kind
    yield f"{severity} [{kind}] {KINDS[kind]}: {len(findings):,}"
    shown = findings if show_all else findings[:FINDINGS_SHOWN]
    for fix in dict.fromkeys(finding.fix for finding in shown):
        yield from (f"  {one_line(_line(finding, show_all))}" for finding in shown if finding.fix == fix)
        yield f"    Fix: {one_line(fix)}."
    if hidden := len(findings) - len(shown):
        yield f"  and {hidden:,} more: see them with --all"


def _line(finding: Finding, show_all: bool) -> str:
    ids = finding.skills if show_all else finding.skills[:IDS_SHOWN]
    subject = ", ".join(ids)
    if more := len(finding.skills) - len(ids):
        subject += f" and {more:,} more"
    if len(ids) < 2 and finding.file:
        subject = str(finding.file_within(Path.cwd()))
    return f"{subject}: {finding.cause}" if subject else finding.cause


def _annotation(finding: Finding) -> str:
    repository = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    properties = {"file": finding.file_within(repository).as_posix()} if finding.file else {}
    properties["title"] = f"skill-router [{finding.kind}]"
    place = ",".join(f"{key}={one_line(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    message = one_line(f"{_line(finding, show_all=False)}. Fix: {finding.fix}.")
    return f"::{finding.severity} {place}::{message.translate(_IN_MESSAGE)}"
