"""A sheet of an xlsx, xls or ods workbook to rows of cells."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import python_calamine as calamine

from jinlin.core.errors import ChoiceNeeded, InputError
from jinlin.core.sources.address import MEGABYTE
from jinlin.core.sources.sheets.layout import Record
from jinlin.core.sources.sheets.percentages import percent_columns


def workbook_records(
    data: bytes, name: str, wanted: str | None, limit: int
) -> tuple[str, list[str], Iterator[Record]]:
    """The name of the wanted sheet, or of the only one that is filled; every sheet's name; and its rows."""
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > limit:
                    raise InputError("too_large", path=name, megabytes=limit // MEGABYTE)
        with calamine.load_workbook(io.BytesIO(data)) as book:
            sheet = _named(book, name, wanted) if wanted else _only_filled(book, name)
            names = book.sheet_names
    except (calamine.CalamineError, zipfile.BadZipFile, OSError) as error:
        code = "too_many_cells" if "Cell limit" in str(error) else "bad_workbook"
        raise InputError(code, path=name) from error
    return sheet.name, names, _records(sheet, percent_columns(data, sheet.name))


def _named(book: calamine.CalamineWorkbook, name: str, wanted: str) -> calamine.CalamineSheet:
    sheets = book.sheet_names
    meanings = {str(place): sheet for place, sheet in enumerate(sheets, 1)}
    meanings |= {sheet.strip().casefold(): sheet for sheet in sheets}
    if wanted.strip().casefold() not in meanings:
        raise InputError("no_such_sheet", path=name, sheet=wanted, sheets=sheets)
    return _load(book, meanings[wanted.strip().casefold()])


def _only_filled(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    worksheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    shown = [each.name for each in worksheets if each.visible == calamine.SheetVisibleEnum.Visible]
    filled = [sheet for tab in shown if (sheet := _load(book, tab)).height]
    if len(filled) > 1:
        raise ChoiceNeeded("which_sheet", "sheet", {sheet.name: "" for sheet in filled}, name)
    if not filled:
        raise InputError("empty_file", path=name)
    return filled[0]


def _load(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _records(sheet: calamine.CalamineSheet, percentages: Iterator[set[int]]) -> Iterator[Record]:
    if not sheet.start:
        return
    # A cell merged downwards belongs to every row that it covers.
    merged: dict[int, list[int]] = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in range(top + 1, min(bottom + 1, sheet.start[0] + sheet.height)) if left == right else ():
            merged.setdefault(row, []).append(left - sheet.start[1])
    above: list[str] = []
    rows: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(rows):
        cells = list(map(_text, values))
        for column in (place - sheet.start[1] for place in next(percentages)):
            if type(values[column]) in (int, float):
                cells[column] = f"{values[column] * 100:.13g}%"
        for column in merged.get(row, ()):
            if 0 <= column < min(len(above), len(cells)):
                cells[column] = above[column]
        if any(cells):
            yield row + 1, cells
        above = cells


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # all that Excel shows
    if isinstance(value, bool):
        return str(value).upper()
    return str(value.value if isinstance(value, calamine.CellError) else value).strip()
