"""Which ranker goes with which encoder, and with which tuning file."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from skill_router.index.encoders import Encoder
from skill_router.index.work import FITS, FittedEncoder
from skill_router.routing.ranker import Ranker
from skill_router.routing.tuning import StoredTuning, read_tuning
from skill_router.system.storage import digest
from skill_router.values.errors import Diagnostic, RouterError

RANKER_FILE = "ranker.json"
# Never refit it: tuning files that name a bare encoder hold numbers on the scale of these weights.
GENERAL_RANKER = FITS / "general.json"


def ranker_for(encoder: Encoder) -> Ranker:
    """The one that was fitted for this encoder, or else the general one, which reads no work vectors."""
    if not isinstance(encoder, FittedEncoder):
        return _general(encoder)
    weights, checksum = _weights(file := encoder.fit / RANKER_FILE)
    if weights["encoder"] != encoder.work_name:
        raise RouterError(f"{file} was fitted for {weights['encoder']}, not {encoder.work_name}: refit it")
    return Ranker.of(weights, f"{encoder.name}+{checksum}")


def stored_tuning(path: Path | None, encoder: Encoder) -> tuple[StoredTuning | None, list[Diagnostic]]:
    """A file that was tuned on the general ranker keeps that one in use, and so the trade that it chose."""
    usual = ranker_for(encoder).scale
    stored, notes = read_tuning(path, [usual, encoder.name])
    if stored and stored.scale != usual:
        cause = "it was tuned for an earlier ranker, which stays in use but is weaker on real prompts"
        notes = [Diagnostic("outdated", str(path), cause, "run skill-router tune again, or delete it")]
    return stored, notes


def tuned(ranker: Ranker, encoder: Encoder, stored: StoredTuning | None) -> Ranker:
    if stored is None:
        return ranker
    return replace(ranker if stored.scale == ranker.scale else _general(encoder), tuning=stored.tuning)


def _general(encoder: Encoder) -> Ranker:
    return Ranker.of(_weights(GENERAL_RANKER)[0], encoder.name)


@cache
def _weights(file: Path) -> tuple[Any, str]:
    text = file.read_text("utf-8")
    return json.loads(text), digest(text)[:12]
