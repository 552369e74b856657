"""Comparing text whatever its case, and making any text encodable."""

import unicodedata


def fold(text: str) -> str:
    """The form in which names and words are compared: case and Unicode form make no difference.

    Turkish pairs İ with i and I with ı. The language is not known here, so all four are one letter.
    """
    if text.isascii():
        return text.lower()
    folded = unicodedata.normalize("NFKC", text).casefold().replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFC", folded)


def without_surrogates(text: str) -> str:
    """The text with "?" for each lone surrogate, which UTF-8, tokenizers and RE2 all refuse.

    They come from truncated emoji, from escapes in JSON or YAML, and from file names that are not UTF-8.
    """
    return text.encode(errors="replace").decode()
