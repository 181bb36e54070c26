"""The articles of a batch, from any mix of files, folders and addresses."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from os.path import expanduser, isdir
from pathlib import Path

from jinlin.core.articles.words.counts import Counts, stacked
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import InputError
from jinlin.core.progress import Progress
from jinlin.core.sources.address import is_address
from jinlin.core.sources.folder import Skipped
from jinlin.core.workspace.library.index import nothing_usable, open_shelf
from jinlin.core.workspace.library.reading import count_files


@dataclass(frozen=True, eq=False)
class Batch:
    counts: Counts
    names: list[str]
    sources: list[str]
    skipped: tuple[Skipped, ...]  # each path is a source


def read_batch(
    given: Sequence[str | Path], tokenizer: Tokenizer, encoding: str | None, progress: Progress
) -> Batch:
    parts: list[Counts] = []
    names: list[str] = []
    sources: list[str] = []
    skipped: list[Skipped] = []
    places = list(dict.fromkeys(expanduser(source) for source in given))  # noqa: PTH111 - may be an address
    for are_folders, run in groupby(places, isdir):
        if not are_folders:
            files = count_files("", list(run), tokenizer, encoding, progress)
            parts.append(files.counts)
            names += (path if is_address(path) else Path(path).name for path in files.paths)
            sources += files.paths
            skipped += (Skipped(path, fault) for path, fault in files.faults.items())
            continue
        for folder in run:
            shelf = open_shelf(folder, tokenizer, encoding, progress)
            parts.append(shelf.files.counts)
            names += shelf.files.paths
            sources += (str(shelf.root / path) for path in shelf.files.paths)
            skipped += (Skipped(str(shelf.root / one.path), one.note) for one in shelf.skipped)
    if sources:
        return Batch(stacked(parts), names, sources, tuple(skipped))
    if [one.path for one in skipped] == places[:1]:
        raise InputError(skipped[0].note.code, **skipped[0].note.details)
    raise nothing_usable(places, skipped)
