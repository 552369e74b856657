"""Reading what a framework was given but does not hand to its extensions."""

import inspect
from collections.abc import Iterator
from types import FrameType


def calling_frames(package: str) -> Iterator[FrameType]:
    """The package's frames on this call stack, the innermost first. Callers must cope with finding none."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__", "").partition(".")[0] == package:
            yield frame
