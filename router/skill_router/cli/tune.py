"""`skill-router tune`: fit the thresholds to labelled cases, report, and save a better fit."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict
from pathlib import Path

from skill_router.cli.eval import add_input_options, show_routing, suites_of
from skill_router.cli.terminal import one_line, print_table, say
from skill_router.configuration.config import TUNING_FILE, Config, read_config, user_config_file
from skill_router.evaluation import Tuned, tune
from skill_router.evaluation.metrics import dashed, shown
from skill_router.evaluation.thresholds import with_threshold
from skill_router.evaluation.tuner import FALSE_FIRE, FOLDS, check_replaceable, save_tuning
from skill_router.evaluation.verdict import fired
from skill_router.index.loading import load_encoder
from skill_router.library.roots import absolute
from skill_router.routing.scorer import scorer_for
from skill_router.routing.tuning_file import model_name, read_tuning
from skill_router.system.output import write_output
from skill_router.values.errors import RouterError

UNAFFECTED = ("top_1", "top_5", "mrr", "ndcg_10", "listing_tokens")  # no tuning changes the order of skills


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="cases, as for eval")
    goals = parser.add_mutually_exclusive_group()
    about = "fit nothing, but set this threshold, as in a row of eval's page"
    goals.add_argument("--threshold", type=_rate, metavar="CONFIDENCE", help=about)
    goals.add_argument(
        "--false-fire",
        type=_rate,
        default=FALSE_FIRE,
        metavar="RATE",
        help=f"how often a message that no skill fits may get one (default: {FALSE_FIRE:.0%}%)",
    )
    parser.add_argument("--output", metavar="FILE", help="where to save (default: where the router looks)")
    add_input_options(parser)


def run(arguments: Namespace) -> int:
    setting = arguments.threshold is not None
    if setting and (arguments.suites or arguments.skills):
        raise RouterError("--threshold fits nothing: leave out the cases and the skills")
    if not setting and not arguments.suites:
        raise RouterError("there is nothing to tune on: name a cases file, or give --threshold")
    config_file = absolute(arguments.config) if arguments.config else user_config_file()
    has_config = os.path.lexists(config_file) or (arguments.config and not setting)
    config = read_config(config_file) if has_config else Config()
    loaded = config.tuning or config_file.with_name(TUNING_FILE)
    file = loaded if arguments.output is None else absolute(arguments.output)
    check_replaceable(file)  # before the slow part
    if setting:
        _set_threshold(arguments.threshold, file, config, arguments.model)
        if arguments.config and not has_config:
            write_output(config_file, f"# This config loads the {TUNING_FILE} beside it.\n", private=False)
            print(one_line(f"Created {config_file}"))
        advice = _how_to_use(file, loaded, config_file, bool(arguments.config), named_skills=False)
        print(*map(one_line, advice + _model_advice(arguments.model or config.model, config)), sep="\n")
    else:
        _fit(arguments, file, loaded, config_file, config)
    return 0


def _set_threshold(threshold: float, file: Path, config: Config, model: str | None) -> None:
    """The calibration that is in force stays."""
    encoder = load_encoder(model or config.model)
    stored, notes = read_tuning(config.tuning, encoder)
    if not stored and notes and file == config.tuning and file.exists():
        raise RouterError(f"{file} is not in use, and would be lost ({notes[0].cause}): move it away")
    save_tuning(file, with_threshold(stored or scorer_for(encoder).tuning, threshold), model_name(encoder))
    print(one_line(f"Saved the threshold {threshold:g} in {file}"))


def _fit(arguments: Namespace, file: Path, loaded: Path, config_file: Path, config: Config) -> None:
    suites = suites_of(arguments)
    tuned = tune(
        suites,
        false_fire=arguments.false_fire,
        no_skill=arguments.no_skill,
        distractors=arguments.distractors,
        off_topic=arguments.off_topic,
        model=arguments.model,
        progress=show_routing if sys.stderr.isatty() else None,
    )
    _report(tuned, arguments.false_fire)
    if not tuned.better:
        # A script that names a file expects it to exist afterwards.
        _keep(tuned, file, named=bool(arguments.output or arguments.config))
        return
    values = ", ".join(f"{name} {value:g}" for name, value in asdict(tuned.tuning).items())
    print(f"Fitted on all cases: {values}")
    verb = "Replaced" if file.exists() else "Saved"
    tuned.save(file)
    print(one_line(f"{verb} {file}"))

    named_skills = any(suite.skills for suite in suites)
    model = arguments.model or (None if named_skills and not arguments.config else config.model)
    advice = _how_to_use(file, loaded, config_file, bool(arguments.config), named_skills)
    print(*map(one_line, advice + _model_advice(model, config)), sep="\n", flush=True)
    for note in tuned.notes:
        say(note)


def _model_advice(model: str | None, config: Config) -> list[str]:
    if model == config.model:
        return []
    return [f"It holds only for {f'the model {model}' if model else 'the built-in model'}."]


def _keep(tuned: Tuned, file: Path, named: bool) -> None:
    print("The fit is not saved: these cases do not show it to be better.")
    if file.exists():
        print(one_line(f"Left {file} as it is: delete it to return to the shipped tuning"))
    elif named:
        tuned.save(file)
        print(one_line(f"Wrote the shipped tuning to {file}"))
    sys.stdout.flush()
    for note in tuned.notes:
        say(note)


def _rate(text: str) -> float:
    try:
        rate = float(text.replace("%", "e-2").replace(" e", "e"))
    except ValueError:
        rate = 0
    if not 0 < rate < 1:
        raise ArgumentTypeError(f"{text!r} is not between 0 and 100%: write it like 0.02 or 2%")
    return rate


def _report(tuned: Tuned, rate: float) -> None:
    rows = [("", "metric", "shipped", "tuned", "95% interval", "over")]
    for name, after in tuned.after.items():
        if name not in UNAFFECTED:
            before = shown(name, tuned.before[name].value) if name in tuned.before else "-"
            interval = " to ".join(shown(name, end) for end in after.interval or ())
            rows.append(("", dashed(name), before, shown(name, after.value), interval, f"{after.n:,}"))
    print(f"Each case is scored by a fit that left it out ({FOLDS} folds)")
    print_table(rows)
    fires, total = fired(tuned.after)
    print(
        f"{fires:,} of {total:,} no-skill cases fire: {fires / total:.1%}, for a target of {rate * 100:g}%\n"
    )


def _how_to_use(file: Path, loaded: Path, config: Path, named_config: bool, named_skills: bool) -> list[str]:
    setting = f"tuning = {json.dumps(str(file), ensure_ascii=False)}"
    if file.resolve() != loaded.resolve():
        advice = [f"To use it, put {setting} at the top of {config}"]
    elif named_config:
        advice = [f"The router loads it with --config {config}"]
    else:
        advice = ["The router now loads it for the usual folders, in every project."]
    if named_skills and not named_config:
        advice.append(f"--skills reads no config: there, add --config FILE, a file with the line {setting}")
    return advice
