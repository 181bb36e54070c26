"""The rules that every export obeys."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jinlin.core.errors import InputError
from jinlin.core.sources.atomic import replacing


@contextmanager
def export(path: Path, inputs: Iterable[str | Path | None], replace: bool) -> Iterator[Path]:
    """Yields a draft to write. It never replaces an input, and another file only when told to."""
    try:
        if path.is_dir():
            raise InputError("is_folder", path=path)
        if path.exists():
            if any(_is_same_file(path, source) for source in inputs if source):
                raise InputError("export_over_input", path=path)
            if not replace or not path.is_file():
                raise InputError("export_exists" if path.is_file() else "not_a_file", path=path)
        if not path.parent.is_dir():
            raise InputError("export_no_folder", path=path.parent)
        with replacing(path) as draft:
            yield draft
    except OSError as error:
        raise InputError("export_failed", path=path, cause=error.strerror or str(error)) from error


def check_csv_name(path: Path) -> None:
    """No article ends in .csv, so this also keeps an export off the articles of any library."""
    if path.suffix.lower() != ".csv":
        raise InputError("export_csv_only", path=path)


def _is_same_file(path: Path, source: str | Path) -> bool:
    with suppress(OSError):  # an address, or an input that has gone
        return path.samefile(source)
    return False
