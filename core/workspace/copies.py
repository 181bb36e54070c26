"""Finds the copies in a folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from jinlin.core.articles.passages.common import CommonPassage
from jinlin.core.articles.passages.copies import shared_text
from jinlin.core.articles.passages.pair import Passages, copied_passages
from jinlin.core.articles.passages.windows import Windows, letters_of, template_hashes, windows_of
from jinlin.core.errors import InputError, Note, note
from jinlin.core.options import Options
from jinlin.core.parallel.processes import map_chunks
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.article import Article, read_article
from jinlin.core.sources.corpus import Corpus, FileReader, Skipped, nothing_usable
from jinlin.core.sources.folder import corpus_of_folder

_Outcome = tuple[bytes, Windows] | Note  # a file's digest and windows, or the reason why it is skipped


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    copied: tuple[float, float]  # the share of a, and of b, that their passages cover


@dataclass(frozen=True)
class CommonText:
    text: str
    paths: tuple[str, ...]


@dataclass(frozen=True)
class Copies:
    """Every path is relative to the root, with forward slashes."""

    corpus: Corpus = field(repr=False)
    template: Article | None = field(repr=False)
    files: tuple[str, ...]  # those that were compared
    pairs: tuple[Pair, ...]  # most copied first; the first file of a group stands for all of it
    groups: tuple[tuple[str, ...], ...]  # files with identical text, largest group first
    common: tuple[CommonText, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[Note, ...]

    @property
    def root(self) -> Path:
        return self.corpus.root

    def read(self, pair: Pair) -> tuple[Article, Article]:
        return self.corpus.reader.read(pair.a), self.corpus.reader.read(pair.b)

    def passages(self, pair: Pair) -> tuple[tuple[str, str], Passages]:
        """A pair's texts, and its passages with the shares that the list gives."""
        a, b = (article.text for article in self.read(pair))
        passages = copied_passages(a, b, self.template.text if self.template else None)
        return (a, b), replace(passages, shares=pair.copied)


def find_copies(folder: str | Path, *, progress: Progress = silent, **options: Any) -> Copies:
    """The files in a folder that share passages, or are identical."""
    chosen = Options().changed("copies", options)
    corpus = corpus_of_folder(folder, chosen.encoding)
    template = read_article(chosen.template, chosen.encoding) if chosen.template else None
    discounted = template_hashes(template.text if template else "")
    # A template that is kept among the files is not one of them.
    namesakes = [one.id for one in corpus.documents.values() if template and one.title == template.name]
    templates = {id for id in namesakes if template and corpus.is_at(id, template.source)}
    names = [id for id in corpus.documents if id not in templates]
    read = partial(_read, corpus.reader, discounted)

    texts: dict[bytes, tuple[Windows, list[str]]] = {}
    skipped = list(corpus.skipped)
    outcomes = chain.from_iterable(map_chunks(read, names, "reading_passages", progress))
    for outcome, name in zip(outcomes, names, strict=True):
        if isinstance(outcome, Note):
            skipped.append(Skipped(name, outcome))
        else:
            digest, windows = outcome
            texts.setdefault(digest, (windows, []))[1].append(name)
    if not texts:
        raise nothing_usable(str(folder), skipped[::-1])

    same = [paths for _, paths in texts.values()]
    pairs, common = shared_text([windows for windows, _ in texts.values()], progress)
    files = tuple(chain.from_iterable(same))
    return Copies(
        corpus=corpus,
        template=template,
        files=files,
        pairs=tuple(Pair(same[a][0], same[b][0], (of_a, of_b)) for a, b, of_a, of_b in pairs),
        groups=tuple(sorted((tuple(paths) for paths in same if len(paths) > 1), key=len, reverse=True)),
        common=tuple(_common_text(passage, corpus.reader, same, discounted) for passage in common),
        skipped=tuple(sorted(skipped, key=lambda one: one.path)),
        notes=corpus.notes + ((note("copies_one_file", name=str(folder)),) if len(files) == 1 else ()),
    )


def _read(reader: FileReader, template: np.ndarray, names: Sequence[str]) -> list[_Outcome]:
    outcomes: list[_Outcome] = []
    for name in names:
        try:
            text = reader.read(name).text
        except InputError as error:
            outcomes.append(error.note)
            continue
        if len(windows := windows_of(letters_of(text, template))):
            outcomes.append((hashlib.sha256(text.encode()).digest(), windows))
        else:
            has_letters = len(letters_of(text).codes)
            outcomes.append(note("copies_only_template" if has_letters else "copies_no_text", name=name))
    return outcomes


def _common_text(
    passage: CommonPassage, reader: FileReader, same: list[list[str]], template: np.ndarray
) -> CommonText:
    name = same[passage.text][0]
    text = reader.read(name).text  # the texts are not kept, since few are ever shown
    places = letters_of(text, template).places
    if len(places) < passage.stop:
        raise InputError("copies_file_changed", name=name)
    paths = tuple(path for each in passage.texts for path in same[each])
    return CommonText(text[places[passage.start] : places[passage.stop - 1] + 1], paths)
