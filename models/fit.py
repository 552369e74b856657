"""Refit the ranker: python models/fit.py BENCH

Writes the weights that ship, and for each suite in `held-out/` the weights of a fit that never saw it.
"""

import argparse
import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

from episodes import Episode, episodes
from labelled import OTHER_SUITES, SKILL_SUITES
from stages import fit_choice, fit_clause, fit_follow_up, fit_gate

from skill_router import Encoder
from skill_router.index.encoders import OnnxEncoder
from skill_router.routing.ranker import WEIGHTS_FILE, Network, Ranker
from skill_router.routing.tuning import Tuning

HELD_OUT = Path(__file__).with_name("held-out")
# Speak when a skill is likelier than none; the levels hold near misses under 18% and full precision at 92%.
THRESHOLDS = Tuning(silence=0.5, pointer=0.17, full=0.56)


def fit(data: Sequence[Episode]) -> dict:
    choice = fit_choice(data)
    gate = fit_gate(data, Network.of(choice))
    reader = Ranker(Network.of(choice), Network.of(gate), None, None, THRESHOLDS)
    rest = {"clause": fit_clause(data, reader), "follow_up": fit_follow_up(data, reader)}
    return {"tuning": asdict(THRESHOLDS), "choice": choice, "gate": gate, **rest}


def save(weights: dict, path: Path) -> None:
    """With each list on one line, so that a feature's weights stand beside its name."""
    text = re.sub(r"\[[^\]]*\]", lambda match: "".join(match[0].split()), json.dumps(weights, indent=1))
    path.parent.mkdir(exist_ok=True)
    path.write_text(text + "\n")
    print("wrote", path, flush=True)


def refit(bench: Path, encoder: Encoder) -> None:
    data = episodes(bench, encoder)
    save(fit(data), WEIGHTS_FILE)
    for suite in (*SKILL_SUITES, *OTHER_SUITES, "library"):
        save(fit([episode for episode in data if not episode.involves(suite)]), HELD_OUT / f"{suite}.json")


class EncodeOnce(OnnxEncoder):
    """Each message meets many catalogues."""

    _encode_one = cache(OnnxEncoder._encode_one)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="the benchmark data")
    refit(parser.parse_args().bench, EncodeOnce())
