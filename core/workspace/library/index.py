"""The word counts of a folder's files, kept up to date file by file."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import numpy as np

from jinlin.core.articles.words.counts import Counts, stacked, unpacked
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import InputError, Note
from jinlin.core.progress import Progress
from jinlin.core.sources.folder import Listing, Skipped, list_folder
from jinlin.core.store import cache
from jinlin.core.workspace.library.reading import Counted, count_files

Stamp = tuple[int, int, int]

_STORED = ("index", "words", "starts", "columns", "times")
_SECOND = 10**9
_NO_STAMP = (-1, -1, -1)
_PASSING_FAULTS = ("unreadable", "missing_file")  # such as a file that another program has locked


@dataclass(frozen=True, eq=False)
class Shelf:
    listing: Listing
    key: str  # stands for the settings that the counts depend on
    stamps: dict[str, Stamp]  # of each file when it was read
    files: Counted  # sorted by path

    @property
    def root(self) -> Path:
        return self.listing.root

    @cached_property
    def categories(self) -> list[str | None]:
        """The first-level folder of each row."""
        return [path.partition("/")[0] if "/" in path else None for path in self.files.paths]

    @cached_property
    def skipped(self) -> tuple[Skipped, ...]:
        faults = (Skipped(path, fault) for path, fault in self.files.faults.items())
        return tuple(sorted([*self.listing.skipped, *faults], key=lambda one: one.path))


def open_shelf(
    folder: str | Path,
    tokenizer: Tokenizer,
    encoding: str | None,
    progress: Progress,
    before: Shelf | None = None,
) -> Shelf:
    """Reads only what has changed since `before`, or since the cache was saved. No change gives `before`."""
    progress("listing_articles", 0, 0)
    listing = list_folder(folder)
    name = cache.digest(str(listing.root), tokenizer.classic)
    readers = [version(package) for package in ("jinlin", "rjieba", "charset-normalizer")]
    key = cache.digest(name, sorted(tokenizer.stop_words), tokenizer.dictionary, encoding, readers)
    before = before if before and before.key == key else None
    old_stamps, old = (before.stamps, before.files) if before else _restored(cache.load(name, key))

    stamps = _settled_stamps(listing)
    current = {path for path, stamp in stamps.items() if old_stamps.get(path) == stamp != _NO_STAMP}
    current -= {path for path, fault in old.faults.items() if fault.code in _PASSING_FAULTS}
    stale = [path for path in stamps if path not in current]
    fresh = count_files(f"{listing.root}/", stale, tokenizer, encoding, progress)
    faults = {path: fault for path, fault in old.faults.items() if path in current} | fresh.faults
    if stamps == old_stamps and faults == old.faults and not fresh.paths:
        return before if before and before.listing == listing else Shelf(listing, key, stamps, old)

    shelf = Shelf(listing, key, stamps, Counted(*_merged(old, current, fresh), faults))
    cache.save(name, key, _stored(shelf))
    return shelf


def nothing_usable(name: str | list[str], skipped: Sequence[Skipped]) -> InputError:
    if not skipped:
        return InputError("no_articles", name=name)
    return InputError("no_usable_articles", name=name, reason=skipped[0].note)


def _settled_stamps(listing: Listing) -> dict[str, Stamp]:
    """Some disks keep time in steps of two seconds, so a file just written may change without a sign."""
    now = time.time_ns()
    return {
        path: _NO_STAMP if stamp[1] % _SECOND == 0 and abs(now - stamp[1]) < 3 * _SECOND else stamp
        for path, stamp in listing.files
    }


def _merged(old: Counted, current: set[str], fresh: Counted) -> tuple[list[str], Counts]:
    kept = [row for row, path in enumerate(old.paths) if path in current]
    if not kept:
        return fresh.paths, fresh.counts
    paths = [old.paths[row] for row in kept] + fresh.paths
    order = sorted(range(len(paths)), key=paths.__getitem__)
    return sorted(paths), stacked([old.counts.rows(kept).trimmed(), fresh.counts]).rows(order)


def _stored(shelf: Shelf) -> cache.Arrays:
    files = shelf.files
    faults = {path: (fault.code, fault.details) for path, fault in files.faults.items()}
    index = np.frombuffer(json.dumps([shelf.stamps, files.paths, faults]).encode(), np.uint8)
    return dict(zip(_STORED, (index, *files.counts.packed()), strict=True))


def _restored(arrays: cache.Arrays | None) -> tuple[dict[str, Stamp], Counted]:
    if arrays is None:
        return {}, Counted([], stacked([]), {})
    index, *counts = (arrays[name] for name in _STORED)
    stamps, paths, faults = json.loads(index.tobytes())
    notes = {path: Note(*fault) for path, fault in faults.items()}
    return {path: tuple(stamp) for path, stamp in stamps.items()}, Counted(paths, unpacked(*counts), notes)
