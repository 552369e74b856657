"""Processes of our own that run in the background."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping


def start(
    module: str, *arguments: str, environment: Mapping[str, str] | None = None, piped: bool = False
) -> subprocess.Popen[bytes]:
    """Start a detached process. It inherits no stream, because a host waits until its pipes are closed."""
    flags = 0
    if sys.platform == "win32":
        # Not DETACHED_PROCESS: a virtual environment's launcher starts a child, which would open a console.
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    stream = subprocess.PIPE if piped else subprocess.DEVNULL
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=stream,
        stdout=stream,
        stderr=subprocess.DEVNULL,
        env=environment,
        start_new_session=True,
        creationflags=flags,
    )


def kill(pid: int) -> None:
    """End a process, even if it is hung or suspended."""
    if sys.platform == "win32":
        os.kill(pid, signal.SIGTERM)
    else:
        os.kill(pid, signal.SIGKILL)
