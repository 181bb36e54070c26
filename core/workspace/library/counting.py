"""Reads many documents and counts their words. One bad document never stops the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress

import numpy as np

from jinlin.core.articles.words.counting import count_words
from jinlin.core.articles.words.counts import Counts, stacked
from jinlin.core.articles.words.tokenizer import Tokenizer
from jinlin.core.errors import InputError, Note, note
from jinlin.core.parallel.processes import map_chunks
from jinlin.core.progress import Progress
from jinlin.core.sources.corpus import FileReader
from jinlin.core.sources.text import Unavailable


@dataclass(frozen=True, eq=False)
class Counted:
    ids: list[str]  # one for each row of counts
    counts: Counts
    faults: dict[str, Note]  # why the other documents have no row
    unavailable: list[str] = field(default_factory=list)  # those of them that are worth trying again


def count_documents(reader: FileReader, ids: list[str], tokenizer: Tokenizer, progress: Progress) -> Counted:
    """On all cores. Each chunk's counts are merged as it arrives, while the workers go on."""
    whole = Counted([], stacked([]), {})

    def counts_of(chunk: Counted) -> Counts:
        whole.ids.extend(chunk.ids)
        whole.faults.update(chunk.faults)
        whole.unavailable.extend(chunk.unavailable)
        return chunk.counts

    chunks = map_chunks(partial(_count, reader, tokenizer), ids, "reading_articles", progress)
    return replace(whole, counts=stacked(map(counts_of, chunks)))


def _count(reader: FileReader, tokenizer: Tokenizer, ids: Sequence[str]) -> Counted:
    faults: dict[str, Note] = {}
    unavailable: list[str] = []

    def text_of(id: str) -> str:
        try:
            return reader.read(id).text
        except InputError as error:
            named = {key: id for key in ("path", "name") if key in error.note.details}
            faults[id] = Note(error.note.code, error.note.details | named)
            unavailable.extend([id] * isinstance(error, Unavailable))
            return ""

    counts = count_words(map(text_of, ids), tokenizer)
    for id in compress(ids, counts.sizes == 0):
        faults.setdefault(id, note("no_words", name=id))
    usable = counts.sizes > 0
    without_empty_rows = replace(counts, starts=counts.starts[np.append(True, usable)])
    return Counted(list(compress(ids, usable)), without_empty_rows, faults, unavailable)
