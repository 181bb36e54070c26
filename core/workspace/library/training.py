"""A library's training set: the documents in its categories, and the user's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.classify.classifier import Classifier, Examples, fit
from jinlin.core.articles.classify.confidence import Calibration, calibrate
from jinlin.core.articles.words.counting import count_words
from jinlin.core.articles.words.counts import Counts, stacked
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import InputError
from jinlin.core.progress import Progress
from jinlin.core.sources.address import identity
from jinlin.core.sources.corpus import Corpus
from jinlin.core.store import cache
from jinlin.core.store.corrections import Correction
from jinlin.core.target import Target
from jinlin.core.workspace.library.index import CorpusIndex

MOST_CATEGORIES = 500  # the votes take articles × categories


@dataclass(eq=False)
class TrainingSet:
    corpus: Corpus
    examples: Examples  # documents first, then corrections
    names: list[str]  # a document's id, or a corrected article's name
    corrected: dict[int, str]  # the label of each corrected text, by its fingerprint
    classic: bool
    _classifier: Classifier | None = field(default=None, init=False)
    _calibration: Calibration | None = field(default=None, init=False)

    @property
    def documents(self) -> int:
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

    def contains(self, queries: Counts, sources: Sequence[str | None]) -> NDArray[np.bool_]:
        """(queries,) those that are in it: the very same document, or a corrected text."""
        known = self.examples.counts.fingerprints[: self.documents]
        alike = np.flatnonzero(np.isin(known, queries.fingerprints))
        places = {identity(self.corpus.reader.location(self.names[row])) for row in alike}
        is_own = [identity(source or "") in places for source in sources] if places else False
        return np.isin(queries.fingerprints, np.array(list(self.corrected), np.uint64)) | is_own

    def check(self) -> None:
        count, name = sum(map(bool, self.examples.target.sizes.values())), str(self.corpus.root)
        if count < 2:
            raise InputError("needs_categories", name=name)
        if count > MOST_CATEGORIES:
            raise InputError("too_many_categories", name=name, count=count, limit=MOST_CATEGORIES)

    def _cached_as(self, kind: str) -> tuple[str, str]:
        counts, target = self.examples.counts, self.examples.target
        key = cache.digest(self.classic, counts.fingerprints, target.codes, target.classes)
        return cache.digest(str(self.corpus.root), kind), key


def training_set(
    index: CorpusIndex, tokenizer: Tokenizer, corrections: Sequence[Correction] = (), loose: str | None = None
) -> TrainingSet:
    """A correction takes the place of earlier ones, and of documents, that have the same words.

    Documents with no label are left out, unless `loose` gives them one.
    """
    counts, documents = index.counted.counts, index.documents
    rows = np.flatnonzero([bool(document.label or loose) for document in documents])
    target = Target.of([documents[row].label or loose or "" for row in rows.tolist()])
    added = count_words((correction.example["text"] for correction in corrections), tokenizer)
    usable = np.flatnonzero(added.sizes)
    latest = dict(zip(added.rows(usable).fingerprints.tolist(), usable.tolist(), strict=True))
    if latest:
        kept = ~np.isin(counts.fingerprints[rows], np.array(list(latest), np.uint64))
        rows, target = rows[kept], target.take(kept)
        counts = stacked([counts.rows(rows), added.rows(list(latest.values()))])
    elif len(rows) < len(counts):
        counts = counts.rows(rows)
    corrected = {text: corrections[at].label for text, at in latest.items()}
    names = [documents[row].id for row in rows.tolist()]
    names += [corrections[at].example["name"] for at in latest.values()]
    examples = Examples(counts, target.extended(list(corrected.values())))
    return TrainingSet(index.corpus, examples, names, corrected, tokenizer.classic)
