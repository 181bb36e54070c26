"""Opens articles under the options in force, and compares two."""

from pathlib import Path
from typing import Any

from jinlin.core.articles.comparison import Comparison, comparison_of, usable_counts
from jinlin.core.articles.words.lists import built_in_stop_words, parse_dictionary, parse_stop_words
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.options import Options
from jinlin.core.sources.address import expanded
from jinlin.core.sources.article import Article, read_article
from jinlin.core.sources.text import EmptyFile, read_text

ArticleLike = str | Path | Article


def compare(a: ArticleLike, b: ArticleLike, **options: Any) -> Comparison:
    """The similarity of two articles, the words that make it up, and the passages that they share."""
    chosen = Options().changed("comparison", options)
    a, b = open_article(a, chosen), open_article(b, chosen)
    template = open_article(chosen.template, chosen) if chosen.template else None
    return comparison_of(a, b, tokenizer_for(chosen), template)


def open_article(source: ArticleLike, options: Options) -> Article:
    return source if isinstance(source, Article) else read_article(source, options.encoding)


def usable_article(source: ArticleLike, options: Options) -> Article:
    """Raises now what comparing it would raise later."""
    article = open_article(source, options)
    usable_counts([article], tokenizer_for(options))
    return article


def tokenizer_for(options: Options) -> Tokenizer:
    """The lists are read every time, so that an edit to one counts at once."""
    stop_file, dictionary_file = options.stop_words, options.dictionary
    stop_words = parse_stop_words(_word_list(stop_file)) if stop_file else built_in_stop_words()
    dictionary = parse_dictionary(_word_list(dictionary_file)) if dictionary_file else ()
    return Tokenizer(stop_words, dictionary, options.classic)


def _word_list(source: str) -> str:
    try:
        return read_text(expanded(source))
    except EmptyFile:  # the way to ask for no stop words at all
        return ""
