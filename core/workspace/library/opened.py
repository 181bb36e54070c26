"""An open folder of articles: search it, classify with it, correct it and test it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from jinlin.core.articles.comparison import usable_counts
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.articles.words.vectors import VectorSpace
from jinlin.core.articles.words.weights import library_idf, telling_words
from jinlin.core.errors import InputError, Note, note
from jinlin.core.evaluation import Evaluation
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.folder import Skipped
from jinlin.core.store.corrections import Correction, add_correction, corrections_for, source_key
from jinlin.core.workspace.articles import Article, WordOptions, check_options, tokenizer_for
from jinlin.core.workspace.library.batch import read_batch
from jinlin.core.workspace.library.evaluation import cross_validated, tested_on
from jinlin.core.workspace.library.index import Shelf, nothing_usable, open_shelf
from jinlin.core.workspace.library.results import Verdict, Verdicts, verdicts_for
from jinlin.core.workspace.library.training import Voters, file_identity, voters_of

__all__ = ["Match", "OpenLibrary", "Skipped", "Verdict", "Verdicts", "open_library"]

_TELLING_WORDS = 6


@dataclass(frozen=True)
class Match:
    path: str  # relative to the library's root
    category: str | None
    similarity: float


class OpenLibrary:
    def __init__(self, folder: str, options: WordOptions, tokenizer: Tokenizer, shelf: Shelf) -> None:
        self.options, self.root, self.skipped = options, shelf.root, shelf.skipped
        self.key = source_key(shelf.root)
        self.paths = shelf.files.paths
        self.categories: dict[str, int] = dict(sorted(Counter(filter(None, shelf.categories)).items()))
        self._folder, self._tokenizer, self._shelf = folder, tokenizer, shelf
        self._latest_voters: tuple[list[Correction], Voters] | None = None

    def __len__(self) -> int:
        return len(self.paths)

    @property
    def notes(self) -> tuple[Note, ...]:
        loose = len(self) - sum(self.categories.values()) if self.categories else 0
        return self._shelf.listing.notes + ((note("loose_files", count=loose),) if loose else ())

    @cached_property
    def telling_words(self) -> dict[str, list[str]]:
        if not self.categories:
            return {}
        examples = voters_of(self._shelf, self._tokenizer).examples
        words = telling_words(examples.counts, examples.labels, _TELLING_WORDS)
        return dict(zip(examples.classes, words, strict=True))

    def labels(self) -> tuple[str, ...]:
        """The categories, and those that corrections have added."""
        return tuple(sorted({*self.categories, *(correction.label for correction in self._corrections())}))

    def refreshed(self, progress: Progress = silent) -> "OpenLibrary":
        """The library as it is on disk now: this very one, if neither a file nor a word list has changed."""
        tokenizer, shelf = _read(self._folder, self.options, progress, self._shelf)
        return self if shelf is self._shelf else OpenLibrary(self._folder, self.options, tokenizer, shelf)

    def similar(self, article: Article, top: int) -> list[Match]:
        """Those that share a word with it, best first. Its own file is left out, but not copies of it."""
        cosines = self._space.terms(usable_counts([article], self._tokenizer)).cosines
        own = file_identity(article.source)
        ranked = np.argsort(-cosines, kind="stable")[: np.count_nonzero(cosines)]
        others = (row for row in ranked if not own or file_identity(self.root / self.paths[row]) != own)
        return [
            Match(self.paths[row], self._shelf.categories[row], float(cosines[row]))
            for row in islice(others, min(top, len(self)))
        ]

    def classify(self, article: Article, progress: Progress = silent) -> Verdict:
        counts = usable_counts([article], self._tokenizer)
        return verdicts_for(self._voters(), counts, [article.name], [article.source], progress)[0]

    def classify_all(self, sources: Sequence[str | Path], progress: Progress = silent) -> Verdicts:
        """Files, folders and addresses. Those that cannot be used are listed, unless none can."""
        voters = self._voters()
        batch = read_batch(sources, self._tokenizer, self.options.encoding, progress)
        folders = {file_identity(source) for source in sources} - {None}
        own = [name for name in self.categories if file_identity(self.root / name) in folders]
        return Verdicts(
            verdicts_for(voters, batch.counts, batch.names, batch.sources, progress),
            batch.skipped,
            tuple(note("classifying_category", name=name) for name in own),
        )

    def correct(self, article: Article, label: str) -> Correction:
        usable_counts([article], self._tokenizer)
        if not label.strip():
            raise InputError("blank_category")
        return add_correction(self.key, {"name": article.name, "text": article.text}, label.strip())

    def evaluate(self, test: str | Path | None = None, progress: Progress = silent) -> Evaluation:
        voters = voters_of(self._shelf, self._tokenizer)
        if test is None:
            return cross_validated(voters, progress)
        shelf = open_shelf(test, self._tokenizer, self.options.encoding, progress)
        # A test of one category has been taken for a wrapper, and opened at that category's folder.
        loose = shelf.root.name if shelf.root.name in self.categories else None
        tested = voters_of(shelf, self._tokenizer, loose=loose)
        evaluation = tested_on(voters, tested, progress)
        untested = len(shelf.skipped) + len(shelf.categories) - len(tested.names)
        notes = (note("test_files_left_out", count=untested, name=str(shelf.root)),) if untested else ()
        return replace(evaluation, notes=evaluation.notes + notes)

    @cached_property
    def _space(self) -> VectorSpace:
        counts = self._shelf.files.counts
        return VectorSpace(counts, library_idf(counts), self.options.classic)

    def _corrections(self) -> list[Correction]:
        stored = [] if self.options.classic else corrections_for(self.key)
        # Those of a table can have been moved here by mistake, and a folder named "x#y" is not a sheet of x.
        return [one for one in stored if one.source == self.key and one.is_article]

    def _voters(self) -> Voters:
        """The store is read for every answer, since another Jinlin may have changed it."""
        corrections = self._corrections()
        if self._latest_voters is None or self._latest_voters[0] != corrections:
            self._latest_voters = corrections, voters_of(self._shelf, self._tokenizer, corrections)
        return self._latest_voters[1]


def open_library(folder: str | Path, options: WordOptions, progress: Progress = silent) -> OpenLibrary:
    check_options(options)
    return OpenLibrary(str(folder), options, *_read(str(folder), options, progress))


def _read(
    folder: str, options: WordOptions, progress: Progress, before: Shelf | None = None
) -> tuple[Tokenizer, Shelf]:
    tokenizer = tokenizer_for(options)
    shelf = open_shelf(folder, tokenizer, options.encoding, progress, before)
    if not shelf.files.paths:
        raise nothing_usable(folder, shelf.skipped)
    return tokenizer, shelf
