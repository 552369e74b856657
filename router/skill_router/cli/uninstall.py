"""`skill-router uninstall`: take out what `install` put in a host's settings."""

from argparse import ArgumentParser, Namespace

from skill_router.cli.install import add_settings_options, apply, open_registration
from skill_router.cli.terminal import printable
from skill_router.hook import state
from skill_router.resident import control
from skill_router.resident.address import Address


def add_arguments(parser: ArgumentParser) -> None:
    add_settings_options(parser)


def run(arguments: Namespace) -> int:
    registration = open_registration(arguments)
    registration.remove()
    if not registration.changes:
        print(printable(f"The hook is not in {registration.file.path}."))
    if apply(registration, arguments.dry_run):
        state.failed(arguments.host).clear()  # no later answer will
        if control.stop(Address()):  # the hook of any other host starts it again
            print("Stopped the resident process.")
    return 0
