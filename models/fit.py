"""Fit the weights that ship: the head, the scorer, and the scorer for other encoders.

Each step saves its result in the work folder, so a run that is stopped goes on where it was. A step runs
again when its file is missing, or older than one that it was made from.
"""

import argparse
import multiprocessing
import pickle
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import numpy as np
import torch
from fitting.clause_map import fit_clause_map
from fitting.corpus import Corpus
from fitting.episodes import Episode, episodes
from fitting.folds import FOLDS, SHIPPED, WORK, Folds, fold_of
from fitting.head_training import fit_head
from fitting.labelled import LABELS, read_labelled
from fitting.rows import UNFITTED, Row, rows_of, texts_of
from fitting.scorer_training import fit_scorer
from fitting.states import CachedGranite
from fitting.thresholds import Scored, choose_thresholds, session_counts
from fitting.vectors import CachedEncoder

from skill_router import Encoder
from skill_router.index.clauses import clauses
from skill_router.index.default_encoder import HEAD_FILE, WEIGHTS, DefaultEncoder
from skill_router.routing.scorer import OTHER_SCORER_FILE, SCORER_FILE, Scorer, probability
from skill_router.system.storage import atomic_write, digest

FITS = (*FOLDS, SHIPPED)
OTHER_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SEEDS = (0, 1)  # the head has a network for each, for each fold
CLAUSE_TEXTS = 2500

T = TypeVar("T")


class Fit:
    def __init__(self, bench: Path, labels: Path, work: Path, effort: float) -> None:
        self.work, self.effort = work, effort
        self.labelled = read_labelled(bench, labels)
        self.folds, self.episodes = Folds(self.labelled), episodes(self.labelled)
        self.label_files = [file for file in labels.rglob("*.*") if file.suffix != ".md"]

    @cached_property
    def granite(self) -> CachedGranite:
        return CachedGranite(self.work / "states")

    def heads(self) -> None:
        """A fold's head is the networks that left that fold out. The one that ships is all of them."""
        files = {(fold, seed): self.work / fold / f"network-{seed}.npz" for seed in SEEDS for fold in FOLDS}
        if not _is_stale(self.work / SHIPPED / HEAD_FILE, self.label_files):
            return
        corpus = Corpus(self.labelled, self.folds, self.granite)

        def network(key: tuple[str, int]) -> None:
            print(f"Fitting {files[key]}", flush=True)
            _save(files[key], fit_head(corpus, *key, self.effort).arrays())

        _in_parallel(network, [key for key, file in files.items() if _is_stale(file, self.label_files)])
        own = [each for each in self.episodes if not each.source.is_public]
        texts = sorted({each.prompt.text for each in own})
        texts = Random(0).sample(texts, min(len(texts), CLAUSE_TEXTS))
        texts += [each.prompt.text for each in own if each.variation == "joined"]
        shared = fit_clause_map(texts, corpus.centres[1], self.granite) | {"centres": corpus.centres}
        for fit in FITS:
            networks = [np.load(file) for (fold, _), file in files.items() if fit in (fold, SHIPPED)]
            stacked = {name: np.stack([each[name] for each in networks]) for name in networks[0]}
            _save(self.work / fit / HEAD_FILE, stacked | shared)

    def default_scorers(self) -> None:
        for texts in texts_of(self.episodes):
            self.granite.prepare(texts)
        encoders = {fold: DefaultEncoder(self.granite, self.work / fold) for fold in FOLDS}
        self._scorers(SCORER_FILE, self.episodes, encoders, [self.work / fold / HEAD_FILE for fold in FOLDS])

    def other_scorers(self) -> None:
        """Without a head there is less to learn, so a part of the episodes will do."""
        if not _is_stale(self.work / SHIPPED / OTHER_SCORER_FILE, self.label_files):
            return
        random = Random(0)
        kept = [each for each in self.episodes if _sets_thresholds(each) or random.random() < 0.4]
        kept = [each for each in kept if each.source.kind != "work"]  # these teach when to trust the head
        encoder, (messages, skills) = CachedEncoder(OTHER_MODEL, self.work / "vectors"), texts_of(kept)
        encoder.encode([*messages, *(part for text in messages for part in clauses(text))], query=True)
        encoder.encode(skills, query=False)
        self._scorers(OTHER_SCORER_FILE, kept, dict.fromkeys(FOLDS, encoder), self.label_files)

    def _scorers(
        self, name: str, all: Sequence[Episode], encoders: Mapping[str, Encoder], sources: Sequence[Path]
    ) -> None:
        """The scorer itself judges earlier turns, so a first one is fitted on episodes that have none."""
        plain = [each for each in all if not each.has_context]
        rows = self._rows(f"{name}.plain", plain, encoders, sources, lambda: UNFITTED)
        first = cache(lambda: Scorer.of(fit_scorer(plain, [rows[each] for each in plain], self.effort / 3)))
        with_context = [each for each in all if each.has_context]
        rows |= self._rows(f"{name}.context", with_context, encoders, sources, first)

        def scorer(fit: str) -> None:
            print(f"Fitting {name} for {fit}", flush=True)
            seen = [each for each in all if fit not in self._hiding(each)]
            _save(self.work / fit / name, fit_scorer(seen, [rows[each] for each in seen], self.effort))

        _in_parallel(
            scorer, [fit for fit in FITS if _is_stale(self.work / fit / name, self.work.glob(f"*/{name}.*"))]
        )
        arrays = {fit: dict(np.load(self.work / fit / name)) for fit in FITS}
        left_out = {fold: Scorer.of(arrays[fold]) for fold in FOLDS}
        scored = [_scored(e, rows[e], left_out[fold_of(e.source.name)]) for e in all if _sets_thresholds(e)]
        tuning = choose_thresholds(scored)
        counts = session_counts(scored, tuning)
        print(f"{name}: {tuning}; left out: recall {counts.recall:.1%}, precision {counts.precision:.1%}")
        for fit in FITS:
            _save(
                self.work / fit / name,
                arrays[fit] | {"thresholds": [tuning.silence, tuning.pointer, tuning.full]},
            )

    def _rows(
        self,
        name: str,
        all: Sequence[Episode],
        encoders: Mapping[str, Encoder],
        sources: Sequence[Path],
        scorer: Callable[[], Scorer],
    ) -> dict[Episode, Row]:
        """Each episode is read by the head that left its source out."""
        of_fold = {fold: [each for each in all if fold_of(each.source.name) == fold] for fold in FOLDS}

        def write(scorer: Scorer, fold: str) -> None:
            print(f"Computing {name} for {fold}: {len(of_fold[fold]):,} episodes", flush=True)
            rows = list(rows_of(of_fold[fold], encoders[fold], scorer))
            with atomic_write(self.work / fold / name) as stream:
                pickle.dump(rows, stream)

        if stale := [fold for fold in FOLDS if _is_stale(self.work / fold / name, sources)]:
            _in_parallel(partial(write, scorer()), stale)
        saved = (row for fold in FOLDS for row in pickle.loads((self.work / fold / name).read_bytes()))
        return dict(zip((each for fold in FOLDS for each in of_fold[fold]), saved, strict=True))

    def _hiding(self, episode: Episode) -> set[str]:
        return {fold_of(episode.source.name)} | self.folds.hiding_prompt(episode.prompt.text)


def _sets_thresholds(episode: Episode) -> bool:
    return episode.variation == "own" and episode.source.kind in ("field", "sessions")


def _scored(episode: Episode, row: Row, scorer: Scorer) -> Scored:
    log_odds = scorer.log_odds(
        dict(zip(row.names, row.inputs.T, strict=True)), np.ones(len(row.targets), bool)
    )
    best = np.argsort(-log_odds)[:10]
    ids = (episode.skills[place].id for place in row.candidates[best])
    return Scored(episode, list(zip(ids, probability(log_odds[best]).tolist(), strict=True)))


def _is_stale(file: Path, sources: Iterable[Path]) -> bool:
    return not file.exists() or any(source.stat().st_mtime > file.stat().st_mtime for source in sources)


def _save(file: Path, arrays: dict[str, Any]) -> None:
    arrays.pop("checksum", None)
    checksum = digest(*(np.asarray(values).tobytes().hex() for values in arrays.values()))[:12]
    with atomic_write(file) as stream:
        np.savez(stream, checksum=checksum, **arrays)


def _in_parallel(job: Callable[[T], None], items: Sequence[T]) -> None:
    """A process for each, which shares the memory of this one."""
    processes = [multiprocessing.get_context("fork").Process(target=job, args=[item]) for item in items]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    if any(process.exitcode for process in processes):
        raise SystemExit("A step of the fit failed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="a folder of suites; any part may be absent")
    parser.add_argument("--labels", type=Path, default=LABELS)
    parser.add_argument(
        "--work", type=Path, default=WORK, help="for the steps' results (default: %(default)s)"
    )
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="for the weights (default: the package's)")
    parser.add_argument("--effort", type=float, default=1, help="a share of the training steps, for trials")
    arguments = parser.parse_args()
    if not arguments.bench.is_dir():
        parser.error(f"{arguments.bench} is not a folder")
    torch.set_num_threads(1)  # the fits run side by side

    fit = Fit(arguments.bench, arguments.labels, arguments.work, arguments.effort)
    fit.heads()
    fit.default_scorers()
    fit.other_scorers()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in (HEAD_FILE, SCORER_FILE, OTHER_SCORER_FILE):
        shutil.copyfile(arguments.work / SHIPPED / name, arguments.out / name)


if __name__ == "__main__":
    main()
