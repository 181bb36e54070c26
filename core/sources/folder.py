"""List the articles in a folder. Every visible file is either listed or skipped with a reason."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from jinlin.core.errors import InputError, Note, note
from jinlin.core.sources.article import SUFFIXES

FILE_LIMIT = 200_000
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}


class ListedFile(NamedTuple):  # a tuple, since a library makes many thousands on every opening
    path: str  # relative to the root, with forward slashes
    stamp: tuple[int, int, int]  # size, and the times of the last write and the last change


@dataclass(frozen=True)
class Skipped:
    path: str
    note: Note


@dataclass(frozen=True)
class Listing:
    root: Path
    files: tuple[ListedFile, ...]  # sorted by path
    skipped: tuple[Skipped, ...]
    notes: tuple[Note, ...]


def list_folder(folder: str | Path) -> Listing:
    given = Path(os.path.realpath(os.path.expanduser(folder)))  # noqa: PTH111 - Path's raises on ~name
    try:
        root = unwrapped(given)
    except FileNotFoundError as error:
        raise InputError("library_missing", name=str(folder)) from error
    except NotADirectoryError as error:
        raise InputError("library_is_file", name=str(folder)) from error
    except OSError as error:
        raise InputError("entry_unreadable", name=str(folder)) from error
    files, skipped = _walk(root)
    notes = () if root == given else (note("inner_folder", name=str(root)),)
    return Listing(root, tuple(sorted(files)), tuple(sorted(skipped, key=lambda one: one.path)), notes)


def _visible(folder: str | Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return [
            entry
            for entry in entries
            if not entry.name.startswith((".", "~$")) and entry.name.lower() not in _SYSTEM_FILES
        ]


def unwrapped(folder: Path) -> Path:
    """Unzipping often leaves a library inside a folder that holds nothing else."""
    while len(entries := _visible(folder)) == 1 and entries[0].is_dir(follow_symlinks=False):
        folder = Path(entries[0])
    return folder


def _is_article(name: str) -> bool:
    """Corpora often name plain text files with no suffix, or with a number for one."""
    _, dot, suffix = name.rpartition(".")
    return name.lower().endswith(SUFFIXES) or not dot or suffix.isdigit()


def _walk(root: Path) -> tuple[list[ListedFile], list[Skipped]]:
    files: list[ListedFile] = []
    skipped: list[Skipped] = []
    entered = {root}
    waiting = [(root, "")]

    def skip(path: str, code: str) -> None:
        skipped.append(Skipped(path, note(code, name=path)))

    while waiting:
        folder, prefix = waiting.pop()
        try:
            entries = _visible(folder)
        except OSError:
            skip(prefix, "entry_unreadable")
            continue
        for entry in entries:
            path = prefix + entry.name
            try:
                status = entry.stat()
            except OSError:
                skip(path, "entry_unreadable")
                continue
            if stat.S_ISDIR(status.st_mode):
                target = Path(entry).resolve()
                leads_back = target.is_relative_to(root) or root.is_relative_to(target)
                if target in entered or (entry.is_symlink() and leads_back):
                    skip(path, "link_loop")
                else:
                    entered.add(target)
                    waiting.append((target, path + "/"))
            elif stat.S_ISREG(status.st_mode) and _is_article(entry.name):
                stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
                files.append(ListedFile(path, stamp))
            else:
                skip(path, "not_an_article")
        if len(files) + len(skipped) > FILE_LIMIT:
            raise InputError("library_too_large", name=str(root), limit=FILE_LIMIT)
    return files, skipped
