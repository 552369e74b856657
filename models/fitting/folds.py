"""Which prompts and skills each fit must not see, so that it can be scored on them."""

import re
import zlib
from collections import defaultdict

from fitting.labelled import Labelled, Source
from skill_router import Skill
from skill_router.evaluation.runner import OFF_TOPIC_STEP
from skill_router.system.storage import cache_folder

WORK = cache_folder("fit")  # has a folder for each fit, and the vectors that they share
FOLDS = ("a", "b", "c")
SHIPPED = "shipped"  # the fit that leaves out no fold
# Suites that share people, skills or an origin stay together. Any other is placed by a hash of its name.
TOGETHER = {
    "a": "nvidia sdd toole uipath amd lightfast agent-tail cee",
    "b": "addy golang pm clinc150 mongodb gbrain git-sync skills ars-ui lock-code-manager",
    "c": "magnus919 salesforce buildkite dialogues ruby-rails elixir confluent agentv code-insights "
    "bmad-module-skill-forge",
}
NEVER_FITTED = ("multilingual",)
OFF_TOPIC_SUITES = ("nvidia", "pm", "salesforce", "buildkite")  # no skill of one serves the cases of another


def fold_of(name: str) -> str:
    """Of a suite. Session suites are named FAMILY-CATALOGUE, and a family of people stays together."""
    listed = (
        fold for fold, names in TOGETHER.items() if name in names.split() or name.startswith(f"{fold}-")
    )
    return next(listed, FOLDS[zlib.crc32(name.encode()) % len(FOLDS)])


class Folds:
    def __init__(self, labelled: Labelled) -> None:
        self._of_prompt: dict[str, set[str]] = defaultdict(set)
        self._of_skill: dict[str, set[str]] = defaultdict(set)
        in_field: dict[str, set[str]] = defaultdict(set)
        never_fitted = list(labelled.no_skill)
        for source in (source for source in labelled.sources if source.is_public):
            for prompt in source.prompts:
                self._of_prompt[_key(prompt.text)].add(fold_of(source.name))
            for skill in source.skills:
                table = in_field if source.kind == "field" else self._of_skill
                table[_key(skill.description)].add(fold_of(source.name))
            never_fitted += _scored_everywhere(source)
        # Popular skills recur between people, as they will for users, so only the others are hidden.
        for key, folds in in_field.items():
            self._of_skill[key] |= folds if len(folds) == 1 else set()
        for text in never_fitted:
            self._of_prompt[_key(text)].update([*FOLDS, SHIPPED])

    def hiding_prompt(self, text: str) -> set[str]:
        """The fits that must not see a prompt, whatever its source, case and punctuation."""
        return self._of_prompt[_key(text)]

    def hiding_skill(self, skill: Skill) -> set[str]:
        return self._of_skill[_key(skill.description)]


def _scored_everywhere(source: Source) -> list[str]:
    if source.name in OFF_TOPIC_SUITES:
        return [prompt.text for prompt in source.prompts if prompt.relevant][::OFF_TOPIC_STEP]
    return [prompt.text for prompt in source.prompts] if source.name in NEVER_FITTED else []


def _key(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold())) or text
