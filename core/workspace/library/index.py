"""The word counts of a corpus, cached and kept up to date document by document."""

import json
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

import numpy as np

from jinlin.core.articles.words.counts import Counts, stacked, unpacked
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import Note
from jinlin.core.progress import Progress
from jinlin.core.sources.corpus import NO_STAMP, Corpus, Document, Skipped, Stamp
from jinlin.core.store import cache
from jinlin.core.workspace.library.counting import Counted, count_documents

_STORED = ("index", "words", "starts", "columns", "times")


@dataclass(frozen=True, eq=False)
class CorpusIndex:
    corpus: Corpus
    key: str  # stands for the options that the counts depend on
    stamps: dict[str, Stamp]  # of each document when it was read
    counted: Counted  # sorted by id

    @cached_property
    def documents(self) -> list[Document]:
        """One for each row of the counts."""
        return list(map(self.corpus.documents.__getitem__, self.counted.ids))

    @cached_property
    def skipped(self) -> tuple[Skipped, ...]:
        faults = (Skipped(id, fault) for id, fault in self.counted.faults.items())
        return tuple(sorted([*self.corpus.skipped, *faults], key=lambda one: one.path))


def index_of(
    corpus: Corpus, tokenizer: Tokenizer, progress: Progress, before: CorpusIndex | None = None
) -> CorpusIndex:
    """Reads only what has changed since `before`, or since the cache was saved. No change gives `before`."""
    name = cache.digest(str(corpus.root), tokenizer.classic)
    version = import_module("importlib.metadata").version  # slow to load, and only a library needs it
    readers = [version(package) for package in ("jinlin", "rjieba", "charset-normalizer")]
    settings = sorted(tokenizer.stop_words), tokenizer.dictionary, corpus.reader.encoding
    key = cache.digest(name, *settings, readers)
    before = before if before and before.key == key else None
    old_stamps, old = (before.stamps, before.counted) if before else _restored(cache.load(name, key))

    stamps = {id: document.stamp for id, document in corpus.documents.items()}
    current = {id for id, stamp in stamps.items() if old_stamps.get(id) == stamp != NO_STAMP}
    fresh = count_documents(corpus.reader, [id for id in stamps if id not in current], tokenizer, progress)
    stamps |= dict.fromkeys(fresh.unavailable, NO_STAMP)
    faults = {id: fault for id, fault in old.faults.items() if id in current} | fresh.faults
    if stamps == old_stamps and faults == old.faults and not fresh.ids:
        return before if before and before.corpus == corpus else CorpusIndex(corpus, key, stamps, old)

    counted = Counted(*_merged(old, current, fresh), faults)
    if corpus.root.is_absolute():  # loose files have no folder to be cached under
        cache.save(name, key, _stored(stamps, counted))
    return CorpusIndex(corpus, key, stamps, counted)


def _merged(old: Counted, current: set[str], fresh: Counted) -> tuple[list[str], Counts]:
    kept = [row for row, id in enumerate(old.ids) if id in current]
    if not kept:
        return fresh.ids, fresh.counts
    ids = [old.ids[row] for row in kept] + fresh.ids
    order = sorted(range(len(ids)), key=ids.__getitem__)
    return sorted(ids), stacked([old.counts.rows(kept).trimmed(), fresh.counts]).rows(order)


def _stored(stamps: dict[str, Stamp], counted: Counted) -> cache.Arrays:
    faults = {id: (fault.code, fault.details) for id, fault in counted.faults.items()}
    index = np.frombuffer(json.dumps([stamps, counted.ids, faults]).encode(), np.uint8)
    return dict(zip(_STORED, (index, *counted.counts.packed()), strict=True))


def _restored(arrays: cache.Arrays | None) -> tuple[dict[str, Stamp], Counted]:
    if arrays is None:
        return {}, Counted([], stacked([]), {})
    index, *counts = (arrays[name] for name in _STORED)
    stamps, ids, faults = json.loads(index.tobytes())
    notes = {id: Note(*fault) for id, fault in faults.items()}
    return {id: tuple(stamp) for id, stamp in stamps.items()}, Counted(ids, unpacked(*counts), notes)
