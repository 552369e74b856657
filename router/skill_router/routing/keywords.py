"""Finding whole words and phrases in what the user typed."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from skill_router.text.prose import without_addresses, without_blocks_of_code
from skill_router.text.user_text import ends
from skill_router.values.letters import LETTER
from skill_router.values.unicode import fold

SEARCHED_CHARACTERS = 20_000  # of a longer message, only the two ends are searched for words and names

_SEPARATORS = re.compile(r"[\s\u2010-\u2015-]+")
_LETTERS = re.compile(rf"{LETTER}+")
_START = re.compile(rf"(?<!{LETTER}|_)")
_END = re.compile(rf"(?!{LETTER}|_|[+#]++(?!\w))")
_PART_OF_ADDRESS = re.compile(r"\.\w|\w[/\\]")  # `.pdf`, `package.json`, `docs/adr`

_KATAKANA = re.compile("[ァ-ヺー]*")
_SMALL_KANA = re.compile("[ァィゥェォャュョ]")  # each joins the kana before it in one beat (mora)
_ONE_HANGUL_SYLLABLE = re.compile("[가-힣](?![가-힣])")

# Katakana compounds have no spaces, so length tells a compound of two words from one long word.
MIN_WORD_MORAE, MIN_COMPOUND_MORAE = 3, 6
NEIGHBOURING_CHARACTERS = 12


class Keyword(NamedTuple):
    text: str
    words: frozenset[str]
    # Only an edge that is a letter or digit needs a boundary: `c++`, `.net` and CJK words have none.
    starts_word: bool
    ends_word: bool
    is_address: bool


class KeywordSearch:
    """A message, prepared once for many keywords.

    Keywords do not match in paths and URLs, unless they look like one themselves.
    """

    def __init__(self, message: str) -> None:
        self._message = message

    def find(self, written: str) -> str | None:
        """The keyword in its normalised form, if the message has it."""
        keyword = _prepared(written)
        if not keyword.text or not keyword.words <= self._words:
            return None
        text = self._normalised if keyword.is_address else self._without_addresses
        start = -1
        while (start := text.find(keyword.text, start + 1)) >= 0:
            end = start + len(keyword.text)
            starts_well = not keyword.starts_word or _START.match(text, start)
            ends_well = not keyword.ends_word or _END.match(text, end)
            if starts_well and ends_well and not _is_inside_loanword(text, start, end):
                return keyword.text
        return None

    @cached_property
    def _prose(self) -> str:
        # Cutting may separate a fence from its end, so code is removed before the final cut.
        prose = without_blocks_of_code(ends(self._message, 10 * SEARCHED_CHARACTERS))
        return ends(prose, SEARCHED_CHARACTERS)

    @cached_property
    def _normalised(self) -> str:
        return _normalise(self._prose)

    @cached_property
    def _without_addresses(self) -> str:
        return _normalise(without_addresses(self._prose))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_LETTERS.findall(self._normalised))


def _is_inside_loanword(text: str, start: int, end: int) -> bool:
    """レビュー (review) is a word of コードレビュー (code review), but not of プレビュー (preview)."""
    word, before = text[start:end], text[max(start - NEIGHBOURING_CHARACTERS, 0) : start]
    after = text[end : end + NEIGHBOURING_CHARACTERS].lstrip("ー")  # サーバ and サーバー are one word
    if "가" <= word[0] <= "힣":  # the same in Korean, where only particles follow a word without a space
        return bool(_ONE_HANGUL_SYLLABLE.match(before[::-1]))
    for own, neighbour in ((word[::-1], after), (word, before[::-1])):
        inside, outside = _leading_morae(own), _leading_morae(neighbour)
        if inside and outside and (outside < MIN_WORD_MORAE or inside + outside < MIN_COMPOUND_MORAE):
            return True
    return False


def _leading_morae(text: str) -> int:
    katakana = _KATAKANA.match(text)
    return len(_SMALL_KANA.sub("", katakana[0])) if katakana else 0


def _normalise(text: str) -> str:
    return _SEPARATORS.sub(" ", fold(text).replace("’", "'")).strip()


@lru_cache(maxsize=65_536)
def _prepared(written: str) -> Keyword:
    text = _normalise(written)
    starts_word, ends_word = bool(_LETTERS.match(text)), bool(_LETTERS.match(text[-1:]))
    words = frozenset(_LETTERS.findall(text))
    return Keyword(text, words, starts_word, ends_word, is_address=bool(_PART_OF_ADDRESS.search(text)))
