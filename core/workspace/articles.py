"""Opens articles, and compares two."""

from dataclasses import dataclass
from os.path import expanduser
from pathlib import Path

from jinlin.core.articles.comparison import Comparison, compare, usable_counts
from jinlin.core.articles.words.lists import built_in_stop_words, dictionary_in, stop_words_in
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import InputError
from jinlin.core.sources.article import Article, pasted_article, read_article
from jinlin.core.sources.text import decode, read_text

__all__ = [
    "Article",
    "Comparison",
    "WordOptions",
    "check_article",
    "check_options",
    "compare_articles",
    "open_article",
    "pasted_article",
    "tokenizer_for",
]


@dataclass(frozen=True)
class WordOptions:
    classic: bool = False
    stop_words: str | None = None  # a file that replaces the built-in list
    dictionary: str | None = None  # a file of words to keep whole
    encoding: str | None = None  # of the articles


def open_article(source: str | Path, options: WordOptions) -> Article:
    return read_article(expanduser(source), options.encoding)  # noqa: PTH111 - a Path would spoil an address


def check_article(article: Article, options: WordOptions) -> None:
    """Raises what comparing it would."""
    usable_counts([article], tokenizer_for(options))


def check_options(options: WordOptions) -> None:
    tokenizer_for(options)
    if options.encoding:
        decode(b"\0\0\0\0", options.encoding, options.encoding)  # valid in every encoding that exists


def compare_articles(
    a: Article, b: Article, options: WordOptions, template: Article | None = None
) -> Comparison:
    return compare(a, b, tokenizer_for(options), template)


def tokenizer_for(options: WordOptions) -> Tokenizer:
    """The lists are read every time, so that an edit to one counts at once."""
    stop_words = (
        stop_words_in(_word_list(options.stop_words)) if options.stop_words else built_in_stop_words()
    )
    dictionary = dictionary_in(_word_list(options.dictionary)) if options.dictionary else ()
    return Tokenizer(stop_words, dictionary, options.classic, (options.stop_words, options.dictionary))


def _word_list(source: str) -> str:
    try:
        return read_text(expanduser(source))  # noqa: PTH111
    except InputError as error:
        if error.note.code == "empty_file":  # the way to ask for no stop words at all
            return ""
        raise
