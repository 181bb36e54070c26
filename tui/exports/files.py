"""The rules that every export obeys."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from jinlin.core import InputError, identity, replacing

SHEET = (".csv",)
REPORT = (".html", ".htm", *SHEET)


class AlreadyExists(InputError):
    """The file may be replaced, once the user says so."""


@dataclass(frozen=True)
class Export:
    name: str  # the file name that is suggested
    suffixes: tuple[str, ...]
    inputs: Sequence[str | Path | None]
    write: Callable[[Path], object]  # given a temporary file with the chosen suffix

    def save(self, path: Path, replace: bool) -> None:
        """It never replaces an input, and another file only when told to."""
        try:
            if path.exists() and any(_is_same_file(path, source) for source in self.inputs if source):
                raise InputError("export_over_input", path=path)
            if path.exists() and not path.is_file():
                raise InputError("is_folder" if path.is_dir() else "not_a_file", path=path)
            check_name(path, self.suffixes)
            if path.exists() and not replace:
                raise AlreadyExists("export_exists", path=path)
            if not path.parent.is_dir():
                raise InputError("export_no_folder", path=path.parent)
            with replacing(path) as draft:
                self.write(draft)
        except OSError as error:
            raise InputError("export_failed", path=path, cause=error.strerror or str(error)) from error


def check_name(path: Path, suffixes: tuple[str, ...]) -> None:
    """Other programs trust a suffix, so a file is never written under another format's."""
    if path.suffix.lower() not in suffixes:
        raise InputError("export_suffix", path=path, suffixes=[each for each in suffixes if each != ".htm"])


def _is_same_file(path: Path, source: str | Path) -> bool:
    with suppress(OSError, ValueError):  # an address, or an input that has gone
        return os.stat(path).st_size == os.stat(source).st_size and identity(path) == identity(source)  # noqa: PTH116
    return False
