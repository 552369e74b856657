"""`skill-router check`: what is wrong with a skill library, worst first."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from skill_router.api.router import Router
from skill_router.checks import Finding, check
from skill_router.checks.finding import KINDS
from skill_router.cli.options import add_library_options, locations_of
from skill_router.cli.terminal import counted, one_line, show_progress

FINDINGS_SHOWN = 8  # of each kind
IDS_SHOWN = 3  # of each finding


def add_arguments(parser: ArgumentParser) -> None:
    add_library_options(parser)
    parser.add_argument("--budget", type=int, metavar="N", help="the token budget that bodies must fit")
    parser.add_argument("--all", action="store_true", help=f"show more than {FINDINGS_SHOWN} of each kind")
    parser.add_argument("--strict", action="store_true", help="exit with status 1 on warnings too")
    parser.add_argument("--json", action="store_true", help="print every finding as JSON")


def run(arguments: Namespace) -> int:
    # Not `open_router`: the notes that it prints, and the empty library that it refuses, are findings here.
    router = Router(locations_of(arguments), model=arguments.model, progress=show_progress)
    findings = check(router, budget=arguments.budget)
    errors = sum(finding.severity == "error" for finding in findings)
    skills, warnings = len(router.skills), len(findings) - errors
    if arguments.json:
        counts = {"skills": skills, "errors": errors, "warnings": warnings}
        print(json.dumps({**counts, "findings": list(map(asdict, findings))}, indent=2))
    else:
        for _, group in groupby(findings, lambda finding: finding.kind):
            print(*_section(list(group), arguments.all or arguments.diagnostics), sep="\n", end="\n\n")
        print(counted(skills, "skill"), counted(errors, "error"), counted(warnings, "warning"), sep=", ")
    return int(bool(findings if arguments.strict else errors))


def _section(findings: Sequence[Finding], whole: bool) -> Iterator[str]:
    """The lines for one kind. Findings that share a fix stand together above it."""
    severity, kind = findings[0].severity, findings[0].kind
    yield f"{severity} [{kind}] {KINDS[kind]}: {len(findings):,}"
    shown = findings if whole else findings[:FINDINGS_SHOWN]
    for fix in dict.fromkeys(finding.fix for finding in shown):
        yield from (f"  {one_line(_line(finding, whole))}" for finding in shown if finding.fix == fix)
        yield f"    Fix: {one_line(fix)}."
    if hidden := len(findings) - len(shown):
        yield f"  and {hidden:,} more: see them with --all"


def _line(finding: Finding, whole: bool) -> str:
    ids = finding.skills if whole else finding.skills[:IDS_SHOWN]
    subject = ", ".join(ids)
    if more := len(finding.skills) - len(ids):
        subject += f" and {more:,} more"
    if len(ids) < 2 and finding.file:
        file = Path(finding.file)
        subject = str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
    return f"{subject}: {finding.cause}" if subject else finding.cause
