"""Keys that are misspelled or outside the frontmatter, which would otherwise be ignored silently."""

import re
from difflib import get_close_matches
from functools import lru_cache

from skill_router.library.fields import Fields, normal_key
from skill_router.library.frontmatter import with_plain_keys

OPT_OUT = "disable-model-invocation"
MIN_SIMILARITY = 0.85  # allows one typo in a key of seven letters

# The keys that decide when a skill is selected.
_KEYS = {
    normal_key(key): key
    for key in f"""description aliases when_to_use examples keywords triggers threshold always auto_load paths
    file_pattern entity_pattern module_pattern priority_weight depends-on active {OPT_OUT}""".split()
}
_RULE_KEYS = {normal_key(key): key for key in ("alwaysApply", "globs", "applyTo")}
# What other programs call them, and typos that are below MIN_SIMILARITY.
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
# In other programs, `trigger` names how a skill is invoked. These values need no warning.
_USUAL_MODES = ("auto", "command", "model_decision")
_STRAY_KEY = re.compile(r"(?m)^(?:description|(disable.model.invocation))[ \t]*[:=][ \t]*(?!false)\S")


def report_misspelled_keys(fields: Fields, is_rule: bool) -> bool:
    """Returns whether one of them makes the skill manual only. In doubt, it does."""
    opts_out = False
    for key in fields.typed_keys[:100]:
        if not (intended := _intended_key(normal_key(key)[:50], is_rule)) or fields.get(key) in ("", []):
            continue
        mode = fields.text(key) if key == "trigger" else ""
        if mode == "manual" or (intended == OPT_OUT and fields.flag(key, unclear=True)):
            opts_out = True
            fields.notes.append(("repaired", f"the key {key!r} was taken for {OPT_OUT}", "rename it"))
        elif intended != OPT_OUT and intended not in fields and mode not in _USUAL_MODES:
            fields.ignore(f"the key {key!r} has no effect", f"write {intended}")
    return opts_out


def report_stray_keys(fields: Fields, body: str) -> bool:
    """The same for keys near the top of a file with no frontmatter, such as one saved in a code fence."""
    if found := _STRAY_KEY.findall(with_plain_keys(body[:2000])):
        outcome = ", so only a mention selects the skill" if any(found) else ""
        fields.ignore(f"its keys are not frontmatter{outcome}", "put them first, between two lines of ---")
    return any(found)


@lru_cache(maxsize=1024)
def _intended_key(key: str, is_rule: bool) -> str | None:
    known = _KEYS | _RULE_KEYS if is_rule else _KEYS
    if key in known:
        return None
    nearest = get_close_matches(key, known, 1, MIN_SIMILARITY)
    return known[nearest[0]] if nearest else _OTHER_NAMES.get(key)
