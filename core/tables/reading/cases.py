"""A second sheet, read in the terms of a table: cases to answer, or rows to test on."""

import re
from dataclasses import dataclass, replace

import numpy as np

from jinlin.core.errors import InputError, Note, note
from jinlin.core.sources.sheets.cells import Cells, FewCells
from jinlin.core.sources.sheets.sheet import Sheet, lines_note
from jinlin.core.tables.reading.labels import folded
from jinlin.core.tables.reading.profile import read_numbers
from jinlin.core.tables.reading.table import Reading, cells_note, names_of
from jinlin.core.tables.schema import Case, Column, Table
from jinlin.core.values.digits import MISSING, is_number


@dataclass(frozen=True, eq=False)
class Cases:
    sheet: Sheet
    places: dict[str, int]  # where the table's columns are in the sheet
    cells: np.ndarray  # (rows, table columns) as in `Table.cells`
    errors: dict[int, Note]  # by row index: why it cannot be answered
    unseen: np.ndarray  # (rows,) bool: it names a category that the table lacks
    notes: tuple[Note, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """Of the sheet's columns: where it has no header, the table's."""
        if self.sheet.header_line:
            return self.sheet.names
        return tuple(sorted(self.places, key=self.places.__getitem__))

    @property
    def usable(self) -> np.ndarray:
        """(rows,) bool"""
        usable = np.ones(len(self.cells), bool)
        usable[list(self.errors)] = False
        return usable


def heads_cases(reading: Reading, row: list[str]) -> bool | None:
    """A file of cases may hold a single row, so the table has to say what a header looks like."""
    choices = {choice for column in reading.table.columns for choice in column.choices}
    values = [cell for cell in row if cell in choices or is_number(cell)]
    names = _meanings(reading)
    named = sum(folded(cell) in names for cell in row)
    if named and 2 * named > len(values):
        return True
    return False if values else None


def read_cases(sheet: Sheet, reading: Reading, by_position: bool) -> Cases:
    columns, path = reading.table.columns, sheet.source
    places, notes = _places(sheet, reading, by_position), list(sheet.notes)
    cells, unseen = np.full((len(sheet), len(columns)), np.nan), np.zeros(len(sheet), bool)
    errors = {
        row: note("case_ragged", width=len(sheet.names)) for row in np.flatnonzero(sheet.ragged).tolist()
    }
    strangers: dict[int, Note] = {}
    for index, column in enumerate(columns):
        if column.name not in places:
            notes.append(note("cases_column_absent", path=path, column=column.name))
            continue
        place = places[column.name]
        if column.choices:
            cells[:, index], odd = _choices(sheet.columns[place], column)
            strangers |= _faults(
                "case_unseen", sheet.columns[place], column, odd, choices=column.choices[:40]
            )
            unseen[odd] = True
            notes += [cells_note("cases_unseen", sheet, place, column.name, odd)] if len(odd) else []
        else:
            cells[:, index], faults = _numbers(
                sheet.columns[place], sheet.decimal_marks[place] or reading.decimal_mark, column
            )
            errors = faults | errors
    for row in np.flatnonzero(np.isnan(cells).all(axis=1)).tolist():
        errors.setdefault(row, strangers.get(row) or note("case_empty"))
    if errors:
        notes.append(
            lines_note("cases_unusable", path, sheet.lines[sorted(errors)], cause=errors[min(errors)])
        )
    return Cases(sheet, places, cells, errors, unseen, tuple(notes))


def one_case(case: Case, table: Table) -> Cases:
    names = tuple(column.name for column in table.columns)
    texts = [f"{value:.15g}" if isinstance(value, float) else value or "" for value in case]
    columns, places = tuple(FewCells([text]) for text in texts), tuple(range(len(names)))
    sheet = Sheet("", None, 1, names, columns, places, len(names), np.ones(1, int), np.zeros(1, bool), ())
    return Cases(sheet, dict(zip(names, places, strict=True)), table.encode(case)[None], {}, sheet.ragged, ())


def _meanings(reading: Reading) -> dict[str, str]:
    """Every way to head a column, to its name."""
    headings = dict(zip(reading.names, reading.headings, strict=True))
    meanings = {
        name: column.name for column in reading.table.columns for name in names_of(column.about, column.name)
    }
    return meanings | {folded(text): name for name, heading in headings.items() for text in (heading, name)}


def _places(sheet: Sheet, reading: Reading, by_position: bool) -> dict[str, int]:
    table, path = reading.table, sheet.source
    needed = [column.name for column in table.columns]
    if sheet.header_line:
        meanings = _meanings(reading)
        named = [name if name in reading.names else meanings.get(folded(name)) for name in sheet.names]
        places = {name: named.index(name) for name in named if name}
        absent = [name for name in needed if name not in places]
        # Beside a heading that means nothing, an absent column is likelier misspelt than unknown.
        if not absent or (None not in named and len(absent) < len(needed)):
            return places
        in_order = all(
            place < len(reading.names) and reading.names[place] == name for name, place in places.items()
        )
        if not (in_order and (by_position or reading.header_line is None)):
            raise InputError("cases_columns", path=path, absent=absent, found=sheet.names)
    unlabelled = [name for name in reading.names if name != table.label_name]
    for positions, width in (sheet.positions, sheet.width), (range(len(sheet.names)), len(sheet.names)):
        for order in (needed, reading.names, unlabelled, [*needed, table.label_name]):
            if len(order) == width:
                return {order[at]: place for place, at in enumerate(positions)}
    raise InputError("cases_width", path=path, count=sheet.width, columns=needed)


def _choices(cells: Cells, column: Column) -> tuple[np.ndarray, np.ndarray]:
    """The cells (rows,), and the rows that name an unseen category."""
    texts, codes = cells.distinct()
    places = {folded(choice): place for place, choice in enumerate(column.choices)}
    exact = {choice: place for place, choice in enumerate(column.choices)}
    found = np.array([exact.get(text, places.get(folded(text), np.nan)) for text in texts], float)
    given = np.array([text.casefold() not in MISSING for text in texts])
    return found[codes], np.flatnonzero((given & np.isnan(found))[codes])


def _numbers(cells: Cells, mark: str, column: Column) -> tuple[np.ndarray, dict[int, Note]]:
    about = column.about
    if not about.unit:  # the cases may not bring a unit of their own, save one that the heading has
        own = dict.fromkeys(re.findall(r"[^\W\d_]+", column.name.casefold()), 1.0)
        about = replace(about, unit={"": ""}, units=own | {"%": column.percent} | about.units)
    numbers = read_numbers(cells, mark, about)
    faults = _faults("case_not_number", cells, column, numbers.bad)
    faults |= _faults(
        "case_too_low", cells, column, np.flatnonzero(numbers.values < about.min), limit=about.min
    )
    faults |= _faults(
        "case_too_high", cells, column, np.flatnonzero(numbers.values > about.max), limit=about.max
    )
    return numbers.values, faults


def _faults(code: str, cells: Cells, column: Column, rows: np.ndarray, **details: object) -> dict[int, Note]:
    texts = zip(rows.tolist(), cells.texts(rows), strict=True)
    return {row: note(code, column=column.name, text=text[:40], **details) for row, text in texts}
