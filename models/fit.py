"""Fit a model's work head and its ranker: python models/fit.py BENCH

Writes the fit that ships, and in `held-out/` one for each fold, which never saw that fold's people or skills.
"""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from corpus import corpus_of
from episodes import episodes
from folds import FOLDS, HELD_OUT, SHIPPED, Folds
from heads import common_head, fold_head, save_head
from kept_vectors import Keeping
from labelled import LABELS, Labelled, read_labelled
from stages import fit_ranker

from skill_router.index.loading import FITTED
from skill_router.index.work import FITS
from skill_router.routing.fits import RANKER_FILE

Folders = dict[str, Path]  # for each fold, and for the fit that ships


def fit_heads(labelled: Labelled, model: str, folders: Folders, effort: float) -> None:
    if not labelled.offerings or not any(asking.own for asking in labelled.askings):
        raise SystemExit(
            f"{labelled.labels} lacks kinds of work: add work/prompts/*.txt and work/skills/*.txt"
        )
    encoder = Keeping(FITTED[model]())
    corpus = corpus_of(labelled, Folds(labelled), encoder)
    common = common_head(corpus, encoder.tunes_layers, effort)
    for fold, folder in folders.items():
        save_head(fold_head(common, corpus, fold, effort), folder)
        print("wrote a work head in", folder, flush=True)


def fit_rankers(labelled: Labelled, model: str, folders: Folders, effort: float) -> None:
    encoders = {fold: Keeping(FITTED[model](folder)) for fold, folder in folders.items()}
    found = episodes(labelled, Folds(labelled), encoders)
    for fold, folder in folders.items():
        weights = fit_ranker([episode for episode in found if fold not in episode.hidden], effort)
        save_ranker({"encoder": encoders[fold].work_name, **weights}, folder)
        print("wrote a ranker in", folder, flush=True)


def save_ranker(weights: dict[str, Any], folder: Path) -> None:
    """With each list on one line, so that a feature's weights stand beside its name."""
    text = re.sub(r"\[[^\]]*\]", lambda match: "".join(match[0].split()), json.dumps(weights, indent=1))
    (folder / RANKER_FILE).write_text(text + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bench", type=Path, help="a folder with any of suites/, sessions/, jobs/ and library/"
    )
    parser.add_argument(
        "--labels", type=Path, default=LABELS, help="labels that are fitted on and never scored"
    )
    parser.add_argument("--model", choices=FITTED, default="default")
    parser.add_argument("--keep-heads", action="store_true", help="fit only the rankers")
    parser.add_argument("--effort", type=float, default=1, help="scales the number of steps")
    parser.add_argument("--out", type=Path, help="write every fit here, and leave the project's alone")
    arguments = parser.parse_args()
    for folder in (arguments.bench, arguments.labels):
        if not folder.is_dir():  # or a slip would replace the project's fits with ones that saw little
            parser.error(f"{folder} is not a folder")

    model, labelled = arguments.model, read_labelled(arguments.bench.resolve(), arguments.labels.resolve())
    Folds(labelled).refuse_overlap()
    folders = {fold: (arguments.out or HELD_OUT) / model / fold for fold in FOLDS}
    folders[SHIPPED] = arguments.out / model / SHIPPED if arguments.out else FITS / model
    if not arguments.keep_heads:
        fit_heads(labelled, model, folders, arguments.effort)
    fit_rankers(labelled, model, folders, arguments.effort)


if __name__ == "__main__":
    main()
