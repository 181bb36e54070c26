"""The built-in word lists, and the formats in which users bring their own."""

import re
from functools import cache

from jinlin.core.articles.words.folding import fold
from jinlin.data import DATA_FOLDER

# jieba's format: word [frequency] [POS tag]. A lone tag must follow Chinese, or it may be an English word.
_FREQUENCY_AND_TAG = re.compile(r"\s+\d+(?:\s+[a-zA-Z]+)?$|(?<=[^\0-\u2e7f])\s+[a-z]{1,4}$")


@cache
def built_in_stop_words() -> frozenset[str]:
    import stopwordsiso

    # stopwordsiso's English list has content words such as "computer" and "research", so we ship our own.
    return frozenset(stopwordsiso.stopwords("zh")) | _bundled_list("english-stop.txt")


@cache
def common_english_words() -> frozenset[str]:
    return _bundled_list("english-common.txt")


def parse_stop_words(text: str) -> frozenset[str]:
    """Words separated by line breaks, spaces or commas."""
    return frozenset(re.split(r"[\s,，、]+", text)) - {""}


def parse_dictionary(text: str) -> tuple[str, ...]:
    """One word or phrase on each line."""
    return tuple(sorted({_FREQUENCY_AND_TAG.sub("", line.strip()) for line in text.splitlines()} - {""}))


def fold_words(words: frozenset[str] | tuple[str, ...]) -> frozenset[str]:
    return frozenset(fold("\n".join(words)).split("\n")) - {""}


def _bundled_list(name: str) -> frozenset[str]:
    return frozenset((DATA_FOLDER / "words" / name).read_text(encoding="utf-8").split())
