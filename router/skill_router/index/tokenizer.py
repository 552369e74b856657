"""Granite's byte-pair encoding.

The tokenizers library needs over a second and 200 MB to load this model's 400,000 merge rules. They are
implied by the vocabulary, which is in merge order, so only the vocabulary is read here.
"""

import json
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

START, END = 179_934, 179_938  # the ids of the tokens that surround every text
HEADER_BYTES = 5_000_000  # the part of the file that holds everything but the merge rules
MAX_WORD_BYTES = 256  # merging is quadratic, and a longer run of letters is not a word


class Tokenizer:
    def __init__(self, file: Path) -> None:
        from tokenizers import Regex, pre_tokenizers

        with file.open("rb") as stream:
            header = stream.read(HEADER_BYTES).partition(b'"merges":')[0].rstrip(b", \n")
        settings = json.loads(header + b"}}")
        pattern = Regex(settings["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"])
        self._splitter = pre_tokenizers.Sequence(
            [
                pre_tokenizers.Split(pattern, "isolated"),
                pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
            ]
        )
        self._ids: dict[str, int] = settings["model"]["vocab"]
        self._word_ids = lru_cache(maxsize=10_000)(self._merged)

    def tokens(self, text: str) -> list[tuple[int, int]]:
        """Each token's id, and the offset in the text of the word that it is part of."""
        words = self._splitter.pre_tokenize_str(text)
        found = [(id, start) for word, (start, _) in words for id in self._word_ids(word[:MAX_WORD_BYTES])]
        return [(START, 0), *found, (END, len(text))]

    def _merged(self, word: str) -> list[int]:
        # The vocabulary lacks some bytes, such as most control characters.
        parts = [word] if word in self._ids else [byte for byte in word if byte in self._ids]
        while len(parts) > 1:
            rank, place = min((self._ids.get(a + b, START), i) for i, (a, b) in enumerate(pairwise(parts)))
            if rank == START:
                break
            parts[place : place + 2] = [parts[place] + parts[place + 1]]
        return [self._ids[part] for part in parts]
