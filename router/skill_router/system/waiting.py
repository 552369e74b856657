"""A deadline for blocking calls that have no portable timeout."""

from __future__ import annotations

import threading
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Result = TypeVar("Result")


def call_before(deadline: float, call: Callable[[], Result]) -> Result:
    """Raises TimeoutError at the deadline, on the monotonic clock, and leaves the call behind on a thread."""
    results: list[Result] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.append(call())
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(deadline - time.monotonic())
    if results:
        return results[0]
    raise errors[0] if errors else TimeoutError
