"""Reads many files and counts their words. One bad file never stops the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np

from jinlin.core.articles.words.counting import count_words
from jinlin.core.articles.words.counts import Counts, stacked
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import InputError, Note, note
from jinlin.core.parallel.processes import map_chunks
from jinlin.core.progress import Progress
from jinlin.core.sources.article import read_article


@dataclass(frozen=True, eq=False)
class Counted:
    paths: list[str]  # one for each row of counts
    counts: Counts
    faults: dict[str, Note]  # why the other files have no row


def count_files(
    prefix: str, paths: list[str], tokenizer: Tokenizer, encoding: str | None, progress: Progress
) -> Counted:
    """Reads prefix + path for each path, on all cores."""
    read: list[str] = []
    faults: dict[str, Note] = {}

    def counts_of(chunk: Counted) -> Counts:
        read.extend(chunk.paths)
        faults.update(chunk.faults)
        return chunk.counts

    chunks = map_chunks(partial(_count, prefix, tokenizer, encoding), paths, "reading_articles", progress)
    return Counted(read, stacked(map(counts_of, chunks)), faults)


def _count(prefix: str, tokenizer: Tokenizer, encoding: str | None, paths: Sequence[str]) -> Counted:
    faults: dict[str, Note] = {}

    def text_of(path: str) -> str:
        try:
            return read_article(prefix + path, encoding).text
        except InputError as error:
            named = {key: path for key in ("path", "name") if key in error.note.details}
            faults[path] = Note(error.note.code, error.note.details | named)
            return ""

    counts = count_words(map(text_of, paths), tokenizer)
    for path in compress(paths, counts.sizes == 0):
        faults.setdefault(path, note("no_words", name=path))
    usable = counts.sizes > 0
    without_empty_rows = replace(counts, starts=counts.starts[np.append(True, usable)])
    return Counted(list(compress(paths, usable)), without_empty_rows, faults)
