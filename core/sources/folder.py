"""A folder as a corpus. Every visible file is either listed or skipped with a reason."""

import os
import stat
import time
from pathlib import Path

from jinlin.core.errors import InputError, note
from jinlin.core.sources.address import expanded
from jinlin.core.sources.article import SUFFIXES
from jinlin.core.sources.corpus import NO_STAMP, Corpus, Document, FileReader, Skipped, Stamp

FILE_LIMIT = 200_000
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_SECOND = 10**9


def corpus_of_folder(folder: str | Path, encoding: str | None = None) -> Corpus:
    """Its first-level sub-folders are the labels. The documents are sorted by id."""
    given = Path(os.path.realpath(expanded(folder)))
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
    documents = {document.id: document for document in sorted(files)}
    skipped.sort(key=lambda one: one.path)
    return Corpus(root, FileReader(os.path.join(root, ""), encoding), documents, tuple(skipped), notes)  # noqa: PTH118


def _visible(folder: str | Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        unhidden = (entry for entry in entries if not entry.name.startswith((".", "~$")))
        return [entry for entry in unhidden if entry.name.lower() not in _SYSTEM_FILES]


def unwrapped(folder: Path) -> Path:
    """Unzipping often leaves a library inside a folder that holds nothing else."""
    while len(entries := _visible(folder)) == 1 and entries[0].is_dir(follow_symlinks=False):
        folder = Path(entries[0])
    return folder


def _is_article(name: str) -> bool:
    """Corpora often name plain text files with no suffix, or with a number for one."""
    return name.lower().endswith(SUFFIXES) or "." not in name or name.rpartition(".")[2].isdigit()


def _walk(root: Path) -> tuple[list[Document], list[Skipped]]:
    files: list[Document] = []
    skipped: list[Skipped] = []
    entered = {root}
    waiting = [(root, "")]

    def skip(path: str, code: str) -> None:
        skipped.append(Skipped(path, note(code, name=path)))

    while waiting:
        folder, prefix = waiting.pop()
        label = prefix.partition("/")[0] or None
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
                files.append(Document(path, entry.name, label, path, _stamp(status)))
            else:
                skip(path, "not_an_article")
        if len(files) + len(skipped) > FILE_LIMIT:
            raise InputError("library_too_large", name=str(root), limit=FILE_LIMIT)
    return files, skipped


def _stamp(status: os.stat_result) -> Stamp:
    """Some disks keep time in steps of two seconds, so a file just written may change without a sign."""
    written = status.st_mtime_ns
    if written % _SECOND == 0 and abs(time.time_ns() - written) < 3 * _SECOND:
        return NO_STAMP
    return status.st_size, written, status.st_ctime_ns
