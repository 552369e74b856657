"""Rebuild the table of word rarities that ships in the package: python models/rarity.py BENCH

English rarity is a word's place in an English model's vocabulary, which is sorted by frequency. Rarity
in skills comes from the share of the benchmark library's skills that use the word. No label is read.
"""

import argparse
import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from skill_router.index.rarity import RAREST, TABLE_FILE
from skill_router.index.terms import term, terms

VOCABULARY_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FEWEST_SKILLS = 4  # a word in fewer counts as unknown


def in_english() -> dict[int, float]:
    vocabulary = json.loads(Path(hf_hub_download(VOCABULARY_MODEL, "tokenizer.json")).read_bytes())["model"][
        "vocab"
    ]
    words = [word for word in sorted(vocabulary, key=vocabulary.get) if word.isascii() and word.isalpha()]
    # Reversed, so that a stem gets the rank of its commonest word.
    return {
        term(word): math.log(rank + 50) / math.log(60_000) for rank, word in reversed(list(enumerate(words)))
    }


def in_skills(library: Path) -> dict[int, float]:
    files = list(library.rglob("SKILL.md"))
    users = Counter(found for file in files for found in set(terms(file.read_text("utf-8")).tolist()))
    scale = math.log(len(files) / (FEWEST_SKILLS - 1))
    return {
        found: math.log(len(files) / count) / scale
        for found, count in users.items()
        if count >= FEWEST_SKILLS
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    columns = in_english(), in_skills(parser.parse_args().bench / "library" / "skills")
    known = sorted({found for column in columns for found in column})
    rows = [[found, *(round(column.get(found, 1) * RAREST) for column in columns)] for found in known]
    np.save(TABLE_FILE, np.array(rows, dtype=np.uint32))
