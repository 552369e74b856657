"""Keys that were meant to be ours. Passed over like any other unknown key, they would fail in silence."""

import re
from difflib import get_close_matches
from functools import lru_cache

from skill_router.library.fields import Fields, normal_key
from skill_router.library.frontmatter import with_plain_keys

OPT_OUT = "disable-model-invocation"
LIKENESS = 0.85  # one slip in a key of seven letters

# Those that decide when a skill is selected.
_KEYS = {
    normal_key(key): key
    for key in f"""description aliases when_to_use examples keywords triggers threshold always auto_load paths
    file_pattern entity_pattern module_pattern priority_weight depends-on active {OPT_OUT}""".split()
}
_RULE_KEYS = {normal_key(key): key for key in ("alwaysApply", "globs", "applyTo")}
# What other programs call them, and slips that likeness does not catch.
_OTHER_NAMES = {
    "alias": "aliases",
    "alwaysapply": "always",
    "alwayson": "always",
    "applyto": "paths",
    "globs": "paths",
    "triggerwords": "triggers",
    "triggerphrases": "triggers",
    "triggerkeywords": "triggers",
    "enabled": "active",
    "disabled": "active",
    "manualonly": OPT_OUT,
    "disableinvocation": OPT_OUT,
    "disableautoinvocation": OPT_OUT,
}
# Elsewhere, `trigger` holds no words, but says how a skill is invoked.
_USUAL_MODES = ("auto", "command", "model_decision")
_STRAY_KEY = re.compile(r"(?m)^(?:description|(disable.model.invocation))[ \t]*[:=][ \t]*(?!false)\S")


def report_near_misses(fields: Fields, is_rule: bool) -> bool:
    """Say whether one of them is an opt-out, which counts as set unless it is plainly off."""
    opts_out = False
    for key in fields.typed_keys[:100]:
        if not (meant := _meant(normal_key(key)[:50], is_rule)) or fields.get(key) in ("", []):
            continue
        mode = fields.text(key) if key == "trigger" else ""
        if mode == "manual" or (meant == OPT_OUT and fields.flag(key, unclear=True)):
            opts_out = True
            fields.notes.append(("repaired", f"the key {key!r} was taken for {OPT_OUT}", "rename it"))
        elif meant != OPT_OUT and meant not in fields and mode not in _USUAL_MODES:
            fields.ignore(f"the key {key!r} has no effect", f"write {meant}")
    return opts_out


def report_stray_keys(fields: Fields, body: str) -> bool:
    """The same, for keys near the top of a file that has no frontmatter, as when it was saved in a fence."""
    if found := _STRAY_KEY.findall(with_plain_keys(body[:2000])):
        outcome = ", so only a mention selects the skill" if any(found) else ""
        fields.ignore(f"its keys are not frontmatter{outcome}", "put them first, between two lines of ---")
    return any(found)


@lru_cache(maxsize=1024)
def _meant(key: str, is_rule: bool) -> str | None:
    known = _KEYS | _RULE_KEYS if is_rule else _KEYS
    if key in known:
        return None
    nearest = get_close_matches(key, known, 1, LIKENESS)
    return known[nearest[0]] if nearest else _OTHER_NAMES.get(key)
