"""A pasted stack trace is read as an error, not as a list of whatever its files happen to be called."""

import re

# A line that is a place in the code and little else, as Python, JavaScript, Java, Go, Ruby and Rust print it.
_FRAME = r"""[ \t]*(?:
      File\ "[^"\n]+",\ line\ \d+.*(?:\n[ \t]{4,}\S.*){0,2}
    | (?:at|from|\#\d+|\d+:)\ .{0,300}?[\w>)]\.\w{1,6}(?::line\ |[:(])\d+.{0,120}
    | \S{1,300}\.\w{1,6}:\d+(?::in\ .*|\ \+0x\w+)
)(?:\n|\Z)"""
_FRAMES = re.compile(rf"^(?:{_FRAME})+", re.MULTILINE | re.VERBOSE)
_FOLDERS = re.compile(r"(?<![^\s(\"'\[])(?:[\w.~@:-]*[/\\])+(?=[\w.-]+\.\w{1,6}[:(]\d)")
_SUFFIX = re.compile(r"\.([a-z]{1,6})(?:\", line |:line |[:(])\d")


def without_frames(text: str) -> str:
    """Each run of frames becomes one that tells only the language; "file:line" loses its folders."""
    return _FOLDERS.sub("", _FRAMES.sub(_one_frame, text))


def _one_frame(frames: re.Match[str]) -> str:
    suffix = _SUFFIX.search(frames[0])
    return f"  at file.{suffix[1]}:1\n" if suffix else "  at file:1\n"
