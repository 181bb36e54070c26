"""Finds the copies in a folder."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from jinlin.core.articles.passages.common import CommonPassage
from jinlin.core.articles.passages.copies import shared_text
from jinlin.core.articles.passages.windows import Windows, letters_of, template_hashes, windows_of
from jinlin.core.errors import InputError, Note, note
from jinlin.core.parallel.processes import map_chunks
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.article import Article, read_article
from jinlin.core.sources.folder import Listing, Skipped, list_folder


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

    root: Path
    template: Article | None
    encoding: str | None
    files: tuple[str, ...]  # those that were compared
    pairs: tuple[Pair, ...]  # most copied first; the first file of a group stands for all of it
    groups: tuple[tuple[str, ...], ...]  # files with identical text, largest group first
    common: tuple[CommonText, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[Note, ...]


def find_copies(
    folder: str | Path, template: str | None = None, encoding: str | None = None, progress: Progress = silent
) -> Copies:
    listing = list_folder(folder)
    template = template and os.path.expanduser(template)  # noqa: PTH111 - it may be an address
    given = read_article(template, encoding) if template else None
    discounted = template_hashes(given.text if given else None)
    template_name = _name_within(listing, template)
    names = [file.path for file in listing.files if file.path != template_name]
    read = partial(_read, str(listing.root), encoding, discounted)

    texts: dict[bytes, tuple[Windows, list[str]]] = {}
    skipped = list(listing.skipped)
    outcomes = chain.from_iterable(map_chunks(read, names, "reading_passages", progress))
    for outcome, name in zip(outcomes, names, strict=True):
        if isinstance(outcome, Note):
            skipped.append(Skipped(name, outcome))
        else:
            digest, windows = outcome
            texts.setdefault(digest, (windows, []))[1].append(name)
    if not texts:
        raise _nothing_to_compare(folder, skipped)

    same = [paths for _, paths in texts.values()]
    shared = shared_text([windows for windows, _ in texts.values()], progress)
    files = tuple(chain.from_iterable(same))
    return Copies(
        root=listing.root,
        template=given,
        encoding=encoding,
        files=files,
        pairs=tuple(Pair(same[a][0], same[b][0], (of_a, of_b)) for a, b, of_a, of_b in shared.pairs),
        groups=tuple(sorted((tuple(paths) for paths in same if len(paths) > 1), key=len, reverse=True)),
        common=tuple(
            _common_text(passage, listing.root, same, encoding, discounted) for passage in shared.common
        ),
        skipped=tuple(sorted(skipped, key=lambda one: one.path)),
        notes=listing.notes + ((note("copies_one_file", name=str(folder)),) if len(files) == 1 else ()),
    )


def _read(
    root: str, encoding: str | None, template: np.ndarray | None, names: Sequence[str]
) -> list[tuple[bytes, Windows] | Note]:
    """For each file, the digest of its text and its windows, or the reason why it is skipped."""
    outcomes: list[tuple[bytes, Windows] | Note] = []
    for name in names:
        try:
            text = read_article(f"{root}/{name}", encoding).text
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
    passage: CommonPassage,
    root: Path,
    same: list[list[str]],
    encoding: str | None,
    template: np.ndarray | None,
) -> CommonText:
    # The texts are not kept, since few are ever shown.
    path = root / same[passage.text][0]
    text = read_article(path, encoding).text
    places = letters_of(text, template).places
    if len(places) < passage.stop:
        raise InputError("copies_file_changed", name=str(path))
    paths = tuple(path for holder in passage.holders for path in same[holder])
    return CommonText(text[places[passage.start] : places[passage.stop - 1] + 1], paths)


def _name_within(listing: Listing, template: str | None) -> str | None:
    """A template kept among the files is not one of them."""
    path = Path(template).resolve() if template else None
    return path.relative_to(listing.root).as_posix() if path and path.is_relative_to(listing.root) else None


def _nothing_to_compare(folder: str | Path, skipped: list[Skipped]) -> InputError:
    if skipped:
        return InputError("copies_all_skipped", name=str(folder), reason=skipped[-1].note)
    return InputError("copies_no_files", name=str(folder))
