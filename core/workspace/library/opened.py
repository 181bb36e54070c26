"""An open library: search it, classify with it, correct it and test it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from os.path import isdir
from pathlib import Path
from typing import Any

import numpy as np

from jinlin.core.articles.comparison import usable_counts
from jinlin.core.articles.words.counts import stacked
from jinlin.core.articles.words.vectors import VectorSpace
from jinlin.core.articles.words.weights import library_idf, telling_words
from jinlin.core.errors import InputError, Note, note
from jinlin.core.evaluation import Evaluation
from jinlin.core.options import Options
from jinlin.core.progress import Progress, silent
from jinlin.core.results import Result
from jinlin.core.sources.address import expanded, is_address
from jinlin.core.sources.article import Article
from jinlin.core.sources.corpus import Corpus, Skipped, corpus_of_files, nothing_usable
from jinlin.core.sources.folder import corpus_of_folder
from jinlin.core.sources.text import check_encoding
from jinlin.core.store.corrections import Correction, add_correction, corrections_for
from jinlin.core.store.source import Source, SourceKind
from jinlin.core.target import Target
from jinlin.core.workspace.comparison import ArticleLike, open_article, tokenizer_for, usable_article
from jinlin.core.workspace.library.evaluation import cross_validated, tested_on
from jinlin.core.workspace.library.index import CorpusIndex, index_of
from jinlin.core.workspace.library.results import ArticleResults, Queries, classified
from jinlin.core.workspace.library.training import TrainingSet, training_set

_KEYWORDS = 6


@dataclass(frozen=True)
class Match:
    path: str  # relative to the library's root
    category: str | None
    similarity: float


class OpenLibrary:
    def __init__(self, folder: str, options: Options, progress: Progress, before: CorpusIndex | None) -> None:
        if options.encoding:
            check_encoding(options.encoding)
        self.options, self._folder, self._tokenizer = options, folder, tokenizer_for(options)
        self._index = index_of(self._listed(folder, progress), self._tokenizer, progress, before)
        self.corpus, self.skipped = self._index.corpus, self._index.skipped
        self.root, self.source = self.corpus.root, Source.at(self.corpus.root)
        self.word_lists = (options.stop_words, options.dictionary)
        self._latest: tuple[list[Correction], TrainingSet] | None = None
        if not len(self):
            raise nothing_usable(folder, self.skipped)

    def __len__(self) -> int:
        return len(self._index.counted.ids)

    @cached_property
    def target(self) -> Target:
        """The categories. Corrections may add more."""
        return Target.of([document.label for document in self._index.documents if document.label])

    @property
    def notes(self) -> tuple[Note, ...]:
        loose = len(self) - len(self.target) if len(self.target) else 0
        return self.corpus.notes + ((note("loose_files", count=loose),) if loose else ())

    @cached_property
    def keywords(self) -> dict[str, list[str]]:
        """Each category's most telling words."""
        counts = training_set(self._index, self._tokenizer).examples.counts
        words = telling_words(counts, self.target.codes, _KEYWORDS) if len(self.target) else []
        return dict(zip(self.target.classes, words, strict=True))

    def with_options(self, *, progress: Progress = silent, **changes: Any) -> "OpenLibrary":
        """As it is on disk now: this very one, if no option, document or word list has changed."""
        other = OpenLibrary(self._folder, self.options.changed("library", changes), progress, self._index)
        return self if other._index is self._index and other.options == self.options else other

    def similar(self, article: ArticleLike, top: int = 10) -> list[Match]:
        """Those that share a word with it, best first. Its own file is left out, but not copies of it."""
        article, documents = open_article(article, self.options), self._index.documents
        cosines = self._space.terms(usable_counts([article], self._tokenizer)).cosines
        ranked = np.argsort(-cosines, kind="stable")[: np.count_nonzero(cosines)]
        matches = (Match(documents[row].id, documents[row].label, float(cosines[row])) for row in ranked)
        others = (match for match in matches if not self.corpus.is_at(match.path, article.source))
        return list(islice(others, min(max(top, 0), len(self))))

    def classify(self, article: ArticleLike, *, progress: Progress = silent) -> Result:
        return self.classify_all([open_article(article, self.options)], progress=progress)[0]

    def classify_all(self, articles: Any, *, progress: Progress = silent) -> ArticleResults:
        """Among files, folders and addresses, one that cannot be used gets an error, unless none can."""
        given: list[Any] = [articles] if isinstance(articles, ArticleLike) else list(articles)
        if not given or any(isinstance(each, Article) for each in given):
            read = [open_article(each, self.options) for each in given]
            names, sources = [each.name for each in read], [each.source for each in read]
            return self._classified(Queries(usable_counts(read, self._tokenizer), names, sources), progress)
        places = list(dict.fromkeys(map(expanded, given)))
        folders = list(filter(isdir, places))
        own = (name for name in self.target.classes if any(self.corpus.is_at(name, each) for each in folders))
        notes = tuple(note("classifying_category", name=name) for name in own)
        return self._classified(replace(self._queries(places, progress), notes=notes), progress)

    def evaluate(self, test: str | Path | None = None, *, progress: Progress = silent) -> Evaluation:
        training = training_set(self._index, self._tokenizer)
        if test is None:
            return cross_validated(training, progress)
        index = index_of(self._listed(test, progress), self._tokenizer, progress)
        # A test folder with a single category is opened inside that sub-folder, so its name is their label.
        root = index.corpus.root
        loose = root.name if root.name in self.target.classes else None
        tested = training_set(index, self._tokenizer, loose=loose)
        evaluation = tested_on(training, tested, progress)
        untested = len(index.skipped) + len(index.documents) - len(tested.names)
        notes = (note("test_files_left_out", count=untested, name=str(root)),) if untested else ()
        return replace(evaluation, notes=evaluation.notes + notes)

    def correct(self, article: ArticleLike, label: str) -> None:
        article = usable_article(article, self.options)
        if not label.strip():
            raise InputError("blank_category")
        example = {"name": article.name, "text": article.text}
        add_correction(SourceKind.LIBRARY, self.source, example, label.strip())

    @cached_property
    def _space(self) -> VectorSpace:
        counts = self._index.counted.counts
        return VectorSpace(counts, library_idf(counts), self.options.classic)

    def _listed(self, folder: str | Path, progress: Progress) -> Corpus:
        progress("listing_articles", 0, 0)
        return corpus_of_folder(folder, self.options.encoding or None)

    def _queries(self, places: list[str], progress: Progress) -> Queries:
        corpora: list[Corpus] = []
        for are_folders, group in groupby(places, isdir):
            run = list(group)
            folders = (self._listed(folder, progress) for folder in run)
            corpora += folders if are_folders else [corpus_of_files(run, self.options.encoding)]
        parts = [index_of(corpus, self._tokenizer, progress) for corpus in corpora]
        unread = ((part.corpus.reader, one) for part in parts for one in part.skipped)
        skipped = [Skipped(reader.location(one.path), one.note) for reader, one in unread]
        found = [(part.corpus.reader, document) for part in parts for document in part.documents]
        if found:
            names = [one.id if reader.prefix or is_address(one.id) else one.title for reader, one in found]
            sources = [reader.location(document.id) for reader, document in found]
            return Queries(stacked(part.counted.counts for part in parts), names, sources, tuple(skipped))
        if skipped and [one.path for one in skipped] == places[:1]:
            raise InputError(skipped[0].note.code, **skipped[0].note.details)
        raise nothing_usable(places, skipped)

    def _classified(self, queries: Queries, progress: Progress) -> ArticleResults:
        """The store is read for every answer, since another Jinlin may have changed it."""
        stored = corrections_for(self.source) if self.options.corrections and not self.options.classic else []
        corrections = [each for each in stored if each.kind is SourceKind.LIBRARY]
        if self._latest is None or self._latest[0] != corrections:
            self._latest = corrections, training_set(self._index, self._tokenizer, corrections)
        return classified(self._latest[1], queries, self.word_lists, progress)


def open_library(folder: str | Path, *, progress: Progress = silent, **options: Any) -> OpenLibrary:
    """A folder of articles. Its first-level sub-folders are the categories."""
    return OpenLibrary(str(folder), Options().changed("library", options), progress, None)
