"""`skill-router uninstall`: take out what `install` put in a host's settings."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skill_router.cli.install import add_settings_options, apply, open_registration
from skill_router.cli.terminal import printable
from skill_router.configuration.config import user_config_file
from skill_router.hook import state
from skill_router.hook.decision_log import DecisionLog
from skill_router.hook.usage import UsageFile
from skill_router.resident import control
from skill_router.resident.address import Address
from skill_router.system.cache_root import cache_root


def add_arguments(parser: ArgumentParser) -> None:
    add_settings_options(parser)


def run(arguments: Namespace) -> int:
    registration = open_registration(arguments)
    registration.remove()
    if not registration.changes:
        print(printable(f"The hook is not in {registration.file.path}."))
    if apply(registration, arguments.dry_run):
        state.failed(arguments.host).clear()  # no later answer would clear it
        if control.stop(Address()):  # the hook of any other host starts it again
            print("Stopped the resident process.")
        _say_what_stays()
    return 0


def _say_what_stays() -> None:
    places = [
        (UsageFile().path, "the counts of use (skill-router stats --clear deletes them)"),
        (DecisionLog().path, "the log of your prompts (skill-router log --clear deletes it)"),
        (user_config_file().parent, "your settings and lessons"),
        (Path(cache_root()), "the cache, which can be deleted"),
    ]
    print("Left in place: the model, in Hugging Face's cache.")
    for path, what in places:
        if os.path.exists(path):
            print(printable(f"Left in place: {what}, in {path}."))
