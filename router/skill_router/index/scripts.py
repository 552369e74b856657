"""Letters outside the Latin script, which the default model cannot read."""

import re
import unicodedata

_OTHER_LETTER = re.compile(r"[^\W\d_\0-\u036f\u1e00-\u2bff\uff00-\uff5f]")
_LATIN_LETTER = re.compile("[a-zA-Z]")
FEWEST_LETTERS = 3  # fewer are symbols, as in "set λ to 2"
LATIN_PER_OTHER = 4  # code and product names stay in Latin letters, whatever the language
_NAMES = {"Cjk": "Chinese or Japanese", "Hiragana": "Japanese", "Katakana": "Japanese", "Hangul": "Korean"}


def other_script(text: str) -> str | None:
    """Its name, if a good part of the text is written in one."""
    others = [] if text.isascii() else _OTHER_LETTER.findall(text)
    if len(others) < FEWEST_LETTERS or len(others) * LATIN_PER_OTHER < len(_LATIN_LETTER.findall(text)):
        return None
    name = re.split("[ -]", unicodedata.name(min(others), "such"))[0].title()  # kana come before ideographs
    return _NAMES.get(name, name)


def gibberish(text: str) -> str:
    """In the text's other script, with words as long as its own, and with no meaning."""
    return "".join(chr(ord(letter) + 1) if _OTHER_LETTER.match(letter) else " " for letter in text)
