"""What each of the ranker's signals adds, by refitting it with the code in `models/`."""

import sys
from pathlib import Path
from statistics import fmean

from remembered import Remembered

from skill_router.routing.ranker import Network

sys.path.append(str(Path(__file__).resolve().parents[1] / "models"))

from episodes import Episode, episodes
from labelled import LABELS, SKILL_SUITES
from stages import fit_choice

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
}


def signals(bench: Path) -> list[tuple[str, float]]:
    """Top-1 on the skill suites, each left out of its fit, as signals are added in turn."""
    data, rows = episodes(bench, Remembered(None)), []
    without = [name for names in SIGNALS.values() for name in names]
    for label, names in SIGNALS.items():
        without = [name for name in without if name not in names]
        hits = []
        for suite in SKILL_SUITES:
            choice = Network.of(fit_choice([each for each in data if not each.involves(suite)], without))
            hits += [_is_hit(choice, each) for each in data if each.source == suite and _is_scored(each)]
        rows.append((label, fmean(hits)))
    return rows


def _is_scored(episode: Episode) -> bool:
    is_public = not episode.case.source.startswith(str(LABELS))
    return episode.kind == "labelled" and is_public and not episode.foreign and bool(episode.case.relevant)


def _is_hit(choice: Network, episode: Episode) -> bool:
    found = episode.evidence()
    return found.rows[choice.scores({**found.of_skills, **found.of_message}).argmax()] in episode.relevant
