"""A path or an address becomes a sheet: named columns of cells, as they were written."""

import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from jinlin.core.errors import InputError, Note, note
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.address import MEGABYTE
from jinlin.core.sources.sheets.cells import Cells, FewCells, ManyCells
from jinlin.core.sources.sheets.delimited import find_separator, regular_frame, text_records
from jinlin.core.sources.sheets.layout import SAMPLE_RECORDS, HeaderTest, Layout, Record, find_layout
from jinlin.core.sources.text import decode, read_bytes
from jinlin.core.values.digits import decimal_mark

ROW_LIMIT = 2_000_000
COLUMN_LIMIT = 500
SIZE_LIMIT = 1024 * MEGABYTE
MANY_CHARACTERS = 1_500_000  # from here on Polars repays its import
BLOCK_CELLS = 400_000
CHECKSUM_ROWS = 10
UNNAMED = "column_"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_Body = tuple[list[Cells], np.ndarray, np.ndarray]


@dataclass(frozen=True, eq=False)
class Sheet:
    source: str
    names: tuple[str, ...]
    columns: tuple[Cells, ...]
    lines: np.ndarray  # (rows,) where each row starts in the file
    ragged: np.ndarray  # (rows,) bool: it had too few or too many cells
    positions: tuple[int, ...]  # of the columns among the row's cells: blank ones with no heading are dropped
    width: int  # cells in a row
    header_line: int | None
    tab: str | None = None  # the sheet's name in its workbook
    tabs: Sequence[str] = ()  # all the sheets of its workbook
    notes: Sequence[Note] = ()
    checksum: int | None = None  # of its first rows, by which it is known after a change of name

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: np.ndarray) -> "Sheet":
        if len(rows) == len(self):
            return self
        columns = tuple(cells.take(rows) for cells in self.columns)
        return replace(self, columns=columns, lines=self.lines[rows], ragged=self.ragged[rows])

    @cached_property
    def decimal_marks(self) -> list[str | None]:
        """The mark that each column proves, or else the one that the others do."""
        spread = np.arange(0, len(self), len(self) // SAMPLE_RECORDS + 1)
        marks = [decimal_mark(cells.texts(spread)) for cells in self.columns]
        usual = max(".,", key=marks.count) if any(marks) else None
        return [mark or usual for mark in marks]


def read_sheet(
    source: str,
    is_header: HeaderTest,
    tab: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> Sheet:
    progress("reading_table", 0, 0)
    data, text, separator = read_bytes(source, SIZE_LIMIT), "", ""
    if data.startswith(_WORKBOOKS):
        from jinlin.core.sources.sheets.workbook import workbook_records

        tab, tabs, records = workbook_records(data, source, tab, SIZE_LIMIT)
    else:
        tab, tabs, text = None, [], _table_text(data, source, encoding)
        separator = find_separator(text)
        records = text_records(text, separator, source)
    del data
    first = list(islice(records, SAMPLE_RECORDS))
    if not first:
        raise InputError("no_rows", path=source)
    check_size(source, columns=max(len(cells) - cells.count("") for _, cells in first))
    layout = find_layout([cells for _, cells in first], is_header)
    if layout.start == len(first):
        raise InputError("no_rows", path=source)
    is_large = len(text) > MANY_CHARACTERS
    body = _regular_body(text, separator, first[layout.start][0], layout) if is_large else None
    columns, lines, ragged = body or _body(chain(first[layout.start :], records), layout, source, progress)
    width, headings = layout.width, layout.header or [""] * layout.width
    kept = [place for place, cells in enumerate(columns) if headings[place] or not cells.is_blank()]
    check_size(source, len(lines), len(kept))
    titles = [line for line, _ in first[: layout.titles]]
    notes = [lines_note("title_lines", source, np.array(titles))] if titles else []
    header_line, header_cells = first[layout.titles] if layout.header else (None, headings)
    if len(header_cells) < width and not headings[-1] and kept[-1:] == [width - 1]:
        notes.append(note("header_short", line=header_line))
    names, cells = unique_names([headings[place] for place in kept]), tuple(columns[place] for place in kept)
    crc = zlib.crc32(ascii(first[:CHECKSUM_ROWS]).encode()) if tab else None
    return Sheet(source, names, cells, lines, ragged, tuple(kept), width, header_line, tab, tabs, notes, crc)


def lines_note(code: str, path: str, lines: np.ndarray, **details: object) -> Note:
    """A note that counts these lines, and names the first few."""
    named = [*map(str, lines[:8].tolist()), *["…"] * (len(lines) > 8)]
    return note(code, path=path, count=len(lines), lines=named, **details)


def _table_text(data: bytes, source: str, encoding: str | None) -> str:
    if data.startswith(b"%PDF"):
        raise InputError("binary_file", path=source)
    # Refuse before the text takes any memory. Only a quoted cell can hold a line break.
    if b'"' not in data and data.count(b"\n") > ROW_LIMIT:
        filled = islice(re.finditer(rb"[^\s,;\0][^\n]*", data), ROW_LIMIT + SAMPLE_RECORDS + 1)
        check_size(source, sum(1 for _ in filled) - SAMPLE_RECORDS)
    text = decode(data, source, encoding)
    if re.match(r"\s*<(!doctype|html|\?xml|table|head|meta)\b", text[:200], re.IGNORECASE):
        raise InputError("page_not_table", path=source)
    return unicodedata.normalize("NFC", text)  # so that names that look the same are the same


def check_size(source: str, rows: int = 0, columns: int = 0) -> None:
    if rows > ROW_LIMIT:
        raise InputError("too_many_rows", path=source, limit=ROW_LIMIT)
    if columns > COLUMN_LIMIT:
        raise InputError("too_many_columns", path=source, count=columns, limit=COLUMN_LIMIT)


def _regular_body(text: str, separator: str, first_line: int, layout: Layout) -> _Body | None:
    import polars as pl

    frame = regular_frame(text, separator, first_line, layout.width)
    if frame is None:
        return None
    lines = np.arange(first_line, first_line + frame.height)
    if all(frame.null_count().row(0)):
        filled = frame.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        frame, lines = frame.filter(filled), lines[filled.to_numpy()]
    return [ManyCells(series) for series in frame], lines, np.zeros(len(lines), bool)


def _body(records: Iterator[Record], layout: Layout, source: str, progress: Progress) -> _Body:
    width, size = layout.width, max(BLOCK_CELLS // layout.width, 1)
    columns: list[Cells] = []
    lines: list[int] = []
    ragged: list[int] = []
    while block := list(islice(records, size)):
        for row, (_, cells) in enumerate(block, len(lines)):
            if len(cells) != width:
                if len(cells) < layout.least or any(cells[width:]):
                    ragged.append(row)
                cells += [""] * (width - len(cells))
                cells[width - 1 :] = [", ".join(filter(None, cells[width - 1 :]))]
        lines += [line for line, _ in block]
        check_size(source, len(lines))
        progress("reading_table", len(lines), 0)
        added: list[Cells] = [FewCells(cells) for cells in zip(*(cells for _, cells in block), strict=True)]
        if columns:  # a long sheet moves to Polars, since Python's strings would take ten times the memory
            added = [ManyCells(a.series().append(b.series())) for a, b in zip(columns, added, strict=True)]
        columns = added
    return columns, np.array(lines), np.isin(np.arange(len(lines)), ragged)


def unique_names(headings: list[str]) -> tuple[str, ...]:
    """Each on one line, and no two alike."""
    names: list[str] = []
    for place, heading in enumerate(headings, 1):
        name = " ".join(unicodedata.normalize("NFC", heading).split()) or f"{UNNAMED}{place}"
        while name in names:
            name += f"_{place}"
        names.append(name)
    return tuple(names)
