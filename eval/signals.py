"""What each of the ranker's signals adds, by refitting it with the code in `models/`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from fitting import HELD_OUT, Keeping

# isort: split
from episode import Episode
from episodes import episodes
from folds import FOLDS, Folds, fold_of
from labelled import read_labelled
from stages import fit_choice

from skill_router.index.minilm import MiniLmEncoder
from skill_router.routing.ranker import Network

SIGNALS = {
    "one cosine": ["cosine"],
    "+ cosines to the name, sentences and examples": [
        "name_cosine",
        "detail_cosine",
        "example_cosine",
        "has_examples",
    ],
    "+ words of the description": ["description_cover", "opening_words"],
    "+ words of the body": ["text_words", "text_cover", "plain_cover", "likelihood", "text_length"],
    "+ word pairs": ["pairs", "pairs_relative"],
    "+ words that tell the candidates apart": ["text_distinctive", "description_distinctive"],
    '+ "not for ..." clauses': ["exclusion_lead", "exclusions_cover", "excluded_words"],
    "+ the work head": ["work", "same_kind", "is_general", "asks_for_work"],
}


def signals(bench: Path, skill_suites: Sequence[str]) -> Iterator[tuple[str, float, float]]:
    """Top-1 on real prompts and on the skill suites, each left out of its fit, as signals join in turn."""
    labelled = read_labelled(bench)
    encoders = {fold: Keeping(MiniLmEncoder(HELD_OUT / "default" / fold)) for fold in FOLDS}
    data = episodes(labelled, Folds(labelled), encoders)
    scored = [
        each for each in data if labelled.is_public(each.case) and not each.foreign and each.case.relevant
    ]
    real = [each for each in scored if each.kind == "session"]
    tidy = [each for each in scored if each.kind == "labelled" and each.source in skill_suites]
    without = [name for names in SIGNALS.values() for name in names]
    for label, names in SIGNALS.items():
        without = [name for name in without if name not in names]
        choices = {
            fold: Network.of(fit_choice([each for each in data if fold not in each.hidden], without))
            for fold in FOLDS
        }
        yield label, _top_1(choices, real), _top_1(choices, tidy)


def _top_1(choices: dict[str, Network], scored: Sequence[Episode]) -> float:
    hits = []
    for episode in scored:
        found = episode.evidence()
        scores = choices[fold_of(episode.source)].scores({**found.of_skills, **found.of_message})
        hits.append(found.rows[scores.argmax()] in episode.relevant)
    return fmean(hits)
