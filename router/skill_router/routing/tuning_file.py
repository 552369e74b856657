"""Reading the tuning file that `tune` writes, also one from an earlier release."""

import json
import reprlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from skill_router.index.default_encoder import DefaultEncoder
from skill_router.index.encoders import Encoder
from skill_router.library.files import Unusable, read_text
from skill_router.routing.scorer import probability, scorer_for
from skill_router.routing.tuning import RANGES, VERSION, Tuning, logit
from skill_router.system.versions import version_mismatch
from skill_router.values.errors import Diagnostic

# The default thresholds of earlier releases, by the name that their tuning files give the default model.
# A file for any other encoder names the bare encoder, and has those of release 0.1.
MINILM = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
GRANITE = "ibm-granite/granite-embedding-97m-multilingual-r2@d0638e6c9b1f30388df3fd3187951b547c422883"
RELEASE_0_1, RELEASE_0_2 = Tuning(0.5, 0.17, 0.56), Tuning(0.39, 0.15, 0.48)
EARLIER = {MINILM: RELEASE_0_1, f"{MINILM}+c16e3d0e9d45": RELEASE_0_2, f"{GRANITE}+09a7fa902f46": RELEASE_0_2}

_AGAIN = "run skill-router tune again"
_AFRESH = f"correct it, or delete it and {_AGAIN}"


def model_name(encoder: Encoder) -> str:
    """Names the encoder and the scorer, and so what a tuning file's numbers apply to."""
    return f"{encoder.name}+{scorer_for(encoder).checksum}"


def read_tuning(path: Path | None, encoder: Encoder) -> tuple[Tuning | None, list[Diagnostic]]:
    """A file that cannot be used leaves the defaults in force, and says so."""
    if path is None:
        return None, []
    try:
        model, tuning = _parsed(read_text(path))
    except Unusable as problem:
        return None, [Diagnostic("ignored", str(path), problem.cause, problem.fix)]
    defaults = scorer_for(encoder).tuning
    if model == model_name(encoder):
        return tuning, []
    if model == encoder.name:
        return migrated(tuning, RELEASE_0_1, defaults), []
    if model in EARLIER and isinstance(encoder, DefaultEncoder):
        cause = "it was tuned for an earlier model, so it keeps your trade but not your exact false-fire rate"
        return migrated(tuning, EARLIER[model], defaults), [Diagnostic("outdated", str(path), cause, _AGAIN)]
    cause = f"it was tuned for the model {model!r}, not {model_name(encoder)!r}"
    return None, [Diagnostic("ignored", str(path), cause, _AGAIN)]


def migrated(tuning: Tuning, old_defaults: Tuning, defaults: Tuning) -> Tuning:
    """Each threshold stays as far from its default as it was, in the scorer's log-odds."""
    moved = {}
    for name in ("silence", "pointer", "full"):
        value, old, new = (getattr(each, name) for each in (tuning, old_defaults, defaults))
        value = min(value, 0.99) if name == "silence" else value  # it was compared with a sum, which passed 1
        if 0 < value < 1:
            moved[name] = float(probability(logit(value) + tuning.slope * (logit(new) - logit(old))))
    return replace(tuning, **moved)


def is_tuning_file(path: Path) -> bool:
    """Also one for another model or release, or with a wrong value."""
    try:
        return _object(read_text(path)).keys() >= {"version", "model", "silence"}
    except Unusable:
        return False


def _object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unusable(f"it is not valid JSON ({error})", _AFRESH) from error
    if not isinstance(data, dict):
        raise Unusable("it is not a JSON object", _AFRESH)
    return data


def _parsed(text: str) -> tuple[str, Tuning]:
    data = _object(text)
    if missing := [key for key in ("version", "model") if key not in data]:
        raise Unusable(f"it has no {missing[0]}", _AFRESH)
    if cause := version_mismatch(version := data.pop("version"), VERSION):
        raise Unusable(cause, f"upgrade skill-router, or {_AGAIN}" if type(version) is int else _AFRESH)
    model = str(data.pop("model"))
    if unknown := data.keys() - RANGES.keys():
        raise Unusable(f"the key {min(unknown)!r} is unknown", f"use only {', '.join(RANGES)}")
    for name, (least, most) in RANGES.items():
        if type(value := data.get(name)) not in (int, float) or not least <= data[name] <= most:
            cause = f"{name} is {reprlib.repr(value) if name in data else 'missing'}"
            raise Unusable(cause, f"write a number from {least} to {most}")
    return model, Tuning(**data)
