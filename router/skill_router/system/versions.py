"""The version check that every stored format shares."""

import reprlib


def version_mismatch(found: object, supported: int) -> str | None:
    """Why stored data of this version cannot be read, or None if it can. `found` may be any parsed value."""
    if found == supported:
        return None
    try:
        shown = reprlib.repr(found)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        shown = "too long to show"
    return f"version is {shown}, but this release reads only {supported}"
