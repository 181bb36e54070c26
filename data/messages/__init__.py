"""The message catalogues, and the language that they are read in."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh")
# Escape sequences, control codes and direction overrides.
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_current = "en"


def language() -> str:
    return _current


def set_language(code: str) -> None:
    global _current
    _current = code


def printable(text: object) -> str:
    """The bytes of a file name that is not UTF-8 are spelled out, so that such names stay distinct."""
    return _UNPRINTABLE.sub("", str(text)).encode(errors="backslashreplace").decode()


def t(key: str, edit: Callable[[str], str] = str, /, **details: Any) -> str:
    """The sentence for `key`, or for `key_one` when count is 1 and the catalogue has it."""
    sentences = catalogue(_current)
    sentence = sentences.get(f"{key}_one", sentences[key]) if details.get("count") == 1 else sentences[key]
    return printable(edit(sentence).format_map({name: _spelled(value) for name, value in details.items()}))


def worded(wording: Mapping[str, str], default: str) -> str:
    """A description file's text in the current language, else in any that it has."""
    return printable(wording.get(_current) or next(iter(wording.values()), default))


@cache
def catalogue(code: str) -> dict[str, str]:
    return {
        f"{section}.{name}": sentence
        for file in Path(__file__).with_name(code).iterdir()
        for section, sentences in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for name, sentence in sentences.items()
    }


def _spelled(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return t("word.comma").join(map(str, value))
    return value
