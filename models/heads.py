"""A work head for each fold, and the one that ships."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from corpus import LOOSE, REAL, TIDY, WRITTEN
from folds import FOLDS, SHIPPED
from head_export import export
from head_fit import Corpus, Head, Recipe, fit_head, new_head
from head_network import Checkpoint
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from skill_router.index.minilm import SHARED_LAYERS
from skill_router.index.work import ASKED, OFFERED

CHECKPOINT, REVISION, LAYERS = (
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    6,
)


class Recipes(NamedTuple):
    common: Recipe  # every fold starts from one head that read only prompts of ours, which no fold hides
    of_fold: Recipe


ON_FROZEN_VECTORS = Recipes(
    Recipe(steps=450, batch={LOOSE: 64}),
    Recipe(steps=260, batch={REAL: 32, WRITTEN: 6, TIDY: 12, LOOSE: 14}),
)
# Against the recipes above, these add 3 points to the head's own held-out recall at 65% precision.
WITH_TUNED_LAYERS = Recipes(
    Recipe(steps=1100, batch={LOOSE: 64}, layer_rate=3e-4, joined=0.3),
    Recipe(steps=450, batch={REAL: 24, WRITTEN: 6, TIDY: 12, LOOSE: 22}, joined=0.3),
)


def common_head(corpus: Corpus, tunes_layers: bool, effort: float) -> Head:
    start = new_head(corpus, last_layers() if tunes_layers else ())
    return fit_head(start, corpus, {*FOLDS, SHIPPED}, _scaled(_recipes(start).common, effort))


def fold_head(common: Head, corpus: Corpus, fold: str, effort: float) -> Head:
    return fit_head(common, corpus, {fold}, _scaled(_recipes(common).of_fold, effort))


def save_head(head: Head, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, side in zip((ASKED, OFFERED), head, strict=True):
        (folder / name).write_bytes(export(side))


def last_layers() -> list[Checkpoint]:
    tensors = load_file(hf_hub_download(CHECKPOINT, "model.safetensors", revision=REVISION))
    prefixes = [f"encoder.layer.{number}." for number in range(SHARED_LAYERS, LAYERS)]
    return [
        {name.removeprefix(p): each for name, each in tensors.items() if name.startswith(p)} for p in prefixes
    ]


def _recipes(head: Head) -> Recipes:
    return WITH_TUNED_LAYERS if head.asked.layers else ON_FROZEN_VECTORS


def _scaled(recipe: Recipe, effort: float) -> Recipe:
    return replace(recipe, steps=max(round(recipe.steps * effort), 1))
