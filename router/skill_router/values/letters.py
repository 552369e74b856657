"""What counts as a letter, as pieces of regexes."""

# Scripts whose words are not set off by spaces: Thai, kana, ideographs and Hangul.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
# Python's \w leaves out combining accents, and the vowel signs of Indic scripts.
LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
