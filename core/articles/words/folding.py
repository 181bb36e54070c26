"""Fold width, case and Traditional characters, one character to one, so that positions hold."""

import unicodedata
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

# Typographic marks that NFKC leaves apart from their plain forms, and the two lower-case sigmas.
_ALIKE = {"’": "'", "‐": "-", "ς": "σ", "\0": " "}
_FIRST_HAN = "\u2e80"

# Code point -> folded code point; 0 until that character is first met.
_folded = np.zeros(0x110000, np.uint32)


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def fold_codes(text: str) -> Codes:
    """The folded code point of each character: (len(text),)."""
    codes = codes_of(text)
    folded = _folded.take(codes)
    if folded.all():
        return folded
    for code in set(codes[folded == 0].tolist()):
        _folded[code] = ord(_fold_character(chr(code)))
    return _folded.take(codes)


def fold(text: str) -> str:
    return text_of(fold_codes(text))


def _fold_character(character: str) -> str:
    narrow = unicodedata.normalize("NFKC", character)
    character = (narrow if len(narrow) == 1 else character).lower()[0]
    if character >= _FIRST_HAN and character.isalpha():
        character = _to_simplified().convert(character)[0]
    return _ALIKE.get(character, character)


@cache
def _to_simplified() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
