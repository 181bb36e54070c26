"""Who votes in a library: the articles in its categories, and the user's corrections."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.classify.classifier import Classifier, Examples, fit
from jinlin.core.articles.classify.confidence import Calibration, calibrate
from jinlin.core.articles.words.counting import count_words
from jinlin.core.articles.words.counts import Counts, stacked
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import InputError
from jinlin.core.progress import Progress
from jinlin.core.store import cache
from jinlin.core.store.corrections import Correction
from jinlin.core.workspace.library.index import Shelf

MOST_CATEGORIES = 500  # the votes take articles × categories


@dataclass(eq=False)
class Voters:
    root: Path
    examples: Examples  # files first, then corrections
    names: list[str]  # a file's path in the library, or a corrected article's name
    corrected: dict[int, str]  # the label of each corrected text, by its fingerprint
    classic: bool
    _classifier: Classifier | None = field(default=None, init=False)
    _calibration: Calibration | None = field(default=None, init=False)

    @property
    def files(self) -> int:
        return len(self.names) - len(self.corrected)

    def classifier(self, progress: Progress) -> Classifier:
        if self._classifier is None:
            name, key = self._cached_as("votes")
            stored = cache.load(name, key)
            self._classifier = fit(self.examples, self.classic, progress, stored["votes"] if stored else None)
            if not stored and self._classifier.votes is not None:
                cache.save(name, key, {"votes": self._classifier.votes})
        return self._classifier

    def calibration(self, progress: Progress) -> Calibration | None:
        if self._calibration is None and not self.classic:
            name, key = self._cached_as("calibration")
            if not (stored := cache.load(name, key)):
                stored = {"figures": np.array(calibrate(self.examples, progress))}
                cache.save(name, key, stored)
            self._calibration = Calibration(*stored["figures"].tolist())
        return self._calibration

    def among(self, queries: Counts, sources: Sequence[str | None]) -> NDArray[np.bool_]:
        """Which queries are voters themselves: the very same file, or a corrected text."""
        alike = np.flatnonzero(np.isin(self.examples.counts.fingerprints[: self.files], queries.fingerprints))
        files = {file_identity(self.root / self.names[row]) for row in alike} - {None}
        pairs = zip(queries.fingerprints.tolist(), sources, strict=True)
        return np.array([text in self.corrected or file_identity(source) in files for text, source in pairs])

    def _cached_as(self, kind: str) -> tuple[str, str]:
        examples = self.examples
        key = cache.digest(self.classic, examples.counts.fingerprints, examples.labels, examples.classes)
        return cache.digest(str(self.root), kind), key


def voters_of(
    shelf: Shelf, tokenizer: Tokenizer, corrections: Sequence[Correction] = (), loose: str | None = None
) -> Voters:
    """A correction takes the place of earlier ones, and of files, that have the same words.

    Files outside every category are left out, unless `loose` names one for them.
    """
    taught = count_words((correction.example["text"] for correction in corrections), tokenizer)
    usable = np.flatnonzero(taught.sizes)
    latest = dict(zip(taught.rows(usable).fingerprints.tolist(), usable.tolist(), strict=True))

    counts = shelf.files.counts
    categories = [category or loose or "" for category in shelf.categories]
    votes = np.fromiter(map(bool, categories), bool)
    if latest:
        votes &= ~np.isin(counts.fingerprints, np.array(list(latest), np.uint64))
    rows = np.flatnonzero(votes).tolist()
    counts = counts if votes.all() else counts.rows(rows)
    if latest:
        counts = stacked([counts, taught.rows(list(latest.values()))])
    standing = [corrections[index] for index in latest.values()]
    labels = [categories[row] for row in rows] + [correction.label for correction in standing]
    names = [shelf.files.paths[row] for row in rows] + [correction.example["name"] for correction in standing]
    corrected = {text: corrections[index].label for text, index in latest.items()}
    return Voters(shelf.root, examples_of(counts, labels), names, corrected, tokenizer.classic)


def examples_of(counts: Counts, labels: Sequence[str]) -> Examples:
    index = {name: place for place, name in enumerate(sorted(set(labels)))}
    return Examples(counts, np.array([index[label] for label in labels], np.intp), tuple(index))


def check_categories(voters: Voters) -> None:
    count, name = len(voters.examples.classes), str(voters.root)
    if count < 2:
        raise InputError("needs_categories", name=name)
    if count > MOST_CATEGORIES:
        raise InputError("too_many_categories", name=name, count=count, limit=MOST_CATEGORIES)


def file_identity(source: str | Path | None) -> tuple[int, int] | None:
    """The same for every path to one file; None for pasted text and addresses."""
    with suppress(OSError, ValueError):
        status = os.stat(source or "")  # noqa: PTH116 - Path("") would be the current folder
        return status.st_dev, status.st_ino
    return None
