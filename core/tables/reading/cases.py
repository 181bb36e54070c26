"""New cases, read in the terms of a table: one, or a sheet of them to answer or to test on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from jinlin.core.errors import InputError, Note, note
from jinlin.core.results import Case
from jinlin.core.sources.sheets.cells import sifted
from jinlin.core.sources.sheets.sheet import Sheet, lines_note
from jinlin.core.tables.column import Column, Unseen
from jinlin.core.tables.reading.reader import Reading, cells_note
from jinlin.core.values.digits import is_number


@dataclass(frozen=True, eq=False)
class Cases:
    cells: np.ndarray  # (rows, table columns) as in `Table.cells`
    unseen: np.ndarray  # (rows,) bool: it names a category that the table lacks
    errors: dict[int, Note] = field(default_factory=dict)  # by row index: why it cannot be answered
    notes: tuple[Note, ...] = ()
    sheet: Sheet | None = None
    places: dict[str, int] = field(default_factory=dict)  # where the table's columns are in the sheet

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
    named = sum(reading.name_for(cell) is not None for cell in row)
    if named and 2 * named > len(values):
        return True
    return False if values else None


def read_cases(sheet: Sheet, reading: Reading, by_position: bool) -> Cases:
    columns, path = reading.table.columns, sheet.source
    places, notes = _places(sheet, reading, by_position), list(sheet.notes)
    cells, unseen = np.full((len(sheet), len(columns)), np.nan), np.zeros(len(sheet), bool)
    errors = dict.fromkeys(np.flatnonzero(sheet.ragged).tolist(), note("case_ragged", width=len(sheet.names)))
    unknown: dict[int, InputError] = {}
    for index, column in enumerate(columns):
        if column.name not in places:
            notes.append(note("cases_column_absent", path=path, column=column.name))
            continue
        place = places[column.name]
        cells[:, index], faults = _read_column(column, sheet, place, notes)
        if _are_fractions(cells, index, reading) and "%" not in "".join(sheet.columns[place].distinct[0]):
            raise InputError("cases_fractions", column=column.name)
        if odd := {row: fault for row, fault in faults.items() if isinstance(fault, Unseen)}:
            unknown |= odd
            notes.append(cells_note("cases_unseen", sheet, place, column.name, np.array(list(odd))))
        errors = {row: fault.note for row, fault in faults.items() if row not in odd} | errors
    unseen[list(unknown)] = True
    for row in np.flatnonzero(np.isnan(cells).all(axis=1)).tolist():
        errors.setdefault(row, unknown[row].note if row in unknown else note("case_empty"))
    if errors:
        rows = sorted(errors)
        notes.append(lines_note("cases_unusable", path, sheet.lines[rows], cause=errors[rows[0]]))
    return Cases(cells, unseen, errors, tuple(notes), sheet, places)


def read_case(given: Mapping[str, object] | Sequence[object], reading: Reading) -> Case:
    """Values in the columns' order, or by name. The label and the unused columns may be named too."""
    table = reading.table
    if len(getattr(given, "shape", ())) > 1:
        raise InputError("case_is_table")
    if hasattr(given, "items"):  # a row of pandas is no Mapping
        named = {}
        for key, value in given.items():
            if (name := reading.name_for(str(key))) is None:
                raise InputError("column_not_found", text=key, columns=table.names)
            if name in named:
                raise InputError("value_twice", column=name)
            named[name] = value
        given = [named.get(name) for name in table.names]
    given = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if len(given) != len(table.columns):
        raise InputError("case_length", given=len(given), count=len(table.columns))
    case = tuple(column.read(value) for column, value in zip(table.columns, given, strict=True))
    if all(value is None for value in case):
        raise InputError("case_blank")
    return case


def listed_cases(given: Sequence[Any], reading: Reading) -> Cases:
    cells = np.array([reading.table.encode(read_case(case, reading)) for case in given])
    named = (pair for case in given if hasattr(case, "items") for pair in case.items())  # as from pandas
    decimal = {reading.name_for(str(key)) for key, value in named if isinstance(value, float) and value % 1}
    for index, column in enumerate(reading.table.columns):
        if column.name in decimal and _are_fractions(cells, index, reading):
            raise InputError("cases_fractions", column=column.name)
    return Cases(cells.reshape(-1, len(reading.table.columns)), np.zeros(len(cells), bool))


def _read_column(
    column: Column, sheet: Sheet, place: int, notes: list[Note]
) -> tuple[np.ndarray, dict[int, InputError]]:
    """Unless the file shows the table's decimal mark, the column's range settles 1.250."""
    cells, own = sheet.columns[place], column.notation.mark
    shown, other = sheet.decimal_marks[place] or (sheet.tab and "."), "," if own == "." else "."
    ours = column.read_all(sifted(cells, own if column.is_number else None))
    if shown == own or not column.is_number:
        return ours
    theirs = replace(column, notation=replace(column.notation, mark=other)).read_all(sifted(cells, other))
    fits = [np.sum((values >= column.low) & (values <= column.high)) for values, _ in (ours, theirs)]
    if not shown and (fits[1] <= fits[0] or not np.any(np.abs(theirs[0]) > np.abs(ours[0]))):
        return ours  # with no mark to show, the range can only reveal thousands
    best = theirs if fits[1] >= fits[0] else ours
    if len(rows := np.flatnonzero(np.abs(theirs[0] - ours[0]) > 0)):
        value = column.write(float(best[0][rows[0]]))
        notes.append(cells_note("cases_other_mark", sheet, place, column.name, rows, value=value))
    return best


def _are_fractions(cells: np.ndarray, index: int, reading: Reading) -> bool:
    """As when 35% was saved as 0.35: none is above 1, which the table's own rows would seldom give."""
    column = reading.table.columns[index]
    if column.unit != "%" or column.high <= 5 or np.any((sizes := np.abs(cells[:, index])) > 1):
        return False
    own = np.abs(reading.table.cells[:, index])
    return bool(np.mean(own[own > 0] <= 1) ** np.count_nonzero(sizes > 0) < 0.01)


def _places(sheet: Sheet, reading: Reading, by_position: bool) -> dict[str, int]:
    table, path = reading.table, sheet.source
    needed = table.names
    if sheet.header_line:
        named = list(map(reading.name_for, sheet.names))
        places = {name: named.index(name) for name in named if name}
        absent = [name for name in needed if name not in places]
        # Columns may be absent, unless some heading is unknown: that is likely an absent one, misspelt.
        if not absent or (None not in named and len(absent) < len(needed)):
            return places
        in_order = all(reading.names.index(name) == place for name, place in places.items())
        if not (in_order and (by_position or reading.header_line is None)):
            raise InputError("cases_columns", path=path, absent=absent, found=sheet.names)
    unlabelled = [name for name in reading.names if name != table.target.name]
    for positions, width in (sheet.positions, sheet.width), (range(len(sheet.names)), len(sheet.names)):
        for order in (needed, reading.names, unlabelled, [*needed, table.target.name]):
            if len(order) == width:
                return {order[at]: place for place, at in enumerate(positions)}
    raise InputError("cases_width", path=path, count=sheet.width, columns=needed)
