"""A corpus: documents that are listed now and read when needed, wherever they are kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from jinlin.core.errors import InputError, Note
from jinlin.core.sources.address import file_name, identity
from jinlin.core.sources.article import Article, read_article

Stamp = tuple[int, int, int]  # differs whenever the text may have changed
NO_STAMP = (-1, -1, -1)  # for a document whose changes cannot be told


class Document(NamedTuple):  # a tuple, since a library makes many thousands on every opening
    id: str  # unique in its corpus: in a folder, the relative path with forward slashes
    title: str
    label: str | None
    author: str  # a file stands for its author
    stamp: Stamp


@dataclass(frozen=True)
class Skipped:
    path: str
    note: Note


@dataclass(frozen=True)
class FileReader:
    """From a document's id to its text. It is small, so that it can be sent to worker processes."""

    prefix: str
    encoding: str | None

    def location(self, id: str) -> str:
        return self.prefix + id

    def read(self, id: str) -> Article:
        return read_article(self.location(id), self.encoding)


@dataclass(frozen=True)
class Corpus:
    root: Path
    reader: FileReader
    documents: dict[str, Document]  # by id
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[Note, ...] = ()

    def is_at(self, id: str, source: str | None) -> bool:
        """Whether that document is the very one at the source, and not merely a copy of it."""
        return source is not None and identity(self.reader.location(id)) == identity(source)


def corpus_of_files(sources: Iterable[str], encoding: str | None) -> Corpus:
    """Paths and addresses, each its own id."""
    documents = {source: Document(source, file_name(source), None, source, NO_STAMP) for source in sources}
    return Corpus(Path(), FileReader("", encoding), documents)


def nothing_usable(name: str | list[str], skipped: Iterable[Skipped]) -> InputError:
    for first in skipped:
        return InputError("no_usable_articles", name=name, reason=first.note)
    return InputError("no_articles", name=name)
