"""Delimited text to rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from jinlin.core.errors import InputError
from jinlin.core.sources.sheets.layout import Record, usual_length
from jinlin.core.values.digits import is_number, measurement

if TYPE_CHECKING:
    import polars as pl

SPACES = " "
# In order of preference: a file with semicolons may hold decimal commas, but seldom the reverse.
_SEPARATORS = ("\t", ";", "|", SPACES, ",", "，")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_SNIFFED_LINES = 60


def find_separator(text: str) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    filled = re.finditer(r"[^\n]*[^\s][^\n]*\n?", text[:1_000_000])
    lines = [line[0] for line in islice(filled, _SNIFFED_LINES)]
    shares, widths = {}, {}
    for separator in _SEPARATORS:
        try:
            rows = [[cell.strip() for cell in row] for row in _reader(iter(lines), separator)]
        except csv.Error:
            continue
        split = [row for row in rows if len(row) > 1]
        # One column of amounts, such as 500 g, has spaces too.
        amounts = separator == SPACES and len(rows[0] if rows else ()) == 1
        if not split or (amounts and all(measurement(" ".join(row)) for row in split)):
            continue
        width = widths[separator] = usual_length(split)
        if separator != SPACES or (widths.get("\t", width) == width and _are_clean(split)):
            shares[separator] = (len(split) + sum(len(row) == width for row in split)) / 2 / len(rows)
    best = max(shares, key=shares.__getitem__, default="\t")
    return best if shares.get(best, 0) > 0.3 else "\t"


def text_records(text: str, separator: str, name: str) -> Iterator[Record]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in _LINE.finditer(text):
            taken.append(line[0])
            yield line[0]

    line = 1
    try:
        for row in _reader(lines(), separator):
            if len(taken) > 1:  # a stray quote would swallow the rows after it
                list(_reader(iter(taken), separator, strict=True))
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield line, cells
            line += len(taken)
            taken.clear()
    except csv.Error as error:
        raise InputError("open_quote" if len(taken) > 1 else "long_cell", path=name, line=line) from error


def regular_frame(text: str, separator: str, first_line: int, width: int) -> "pl.DataFrame | None":
    """The lines from `first_line` on, many times faster, provided that each is one whole row."""
    import polars as pl

    if not separator.isascii() or (separator == SPACES and "\t" in text) or ('"' in text and ' "' in text):
        return None
    data, above = text.encode(), first_line - 1
    start = sum(len(line[0].encode()) for line in islice(_LINE.finditer(text), above))
    schema = {str(place): pl.String for place in range(width)}
    try:
        frame = pl.read_csv(data, has_header=False, separator=separator, skip_lines=above, schema=schema)
    except pl.exceptions.PolarsError:
        return None
    if b'"' in data and frame.height != data.count(b"\n", start, -1) + 1:
        return None
    if frame.to_series(width - 1).has_nulls() or (separator == SPACES and any(frame.null_count().row(0))):
        # Polars pads a short row, so count the separators.
        blank = len(re.findall(b"\n(?=\n)", data[max(start - 1, 0) :]))
        expected = (frame.height - blank) * (width - 1)
        if separator == SPACES or data.count(separator.encode(), start) != expected:
            return None
    return frame


def _reader(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == SPACES:
        lines = (line.replace("\t", " ").replace("\u3000", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _are_clean(rows: list[list[str]]) -> bool:
    """Spaces are the separator only if they leave no other separator behind in the cells."""
    dirty = sum(any(re.search("[,;|，]", cell) and not is_number(cell) for cell in row) for row in rows)
    return dirty <= len(rows) / 4
