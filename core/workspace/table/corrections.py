"""A table's stored corrections as further rows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from jinlin.core.errors import InputError, Note, note
from jinlin.core.results import Case
from jinlin.core.store.corrections import Correction
from jinlin.core.store.source import Source
from jinlin.core.tables.column import Column, folded
from jinlin.core.tables.reading.reader import Reading
from jinlin.core.tables.table import Table


@dataclass(frozen=True)
class CorrectedCases:
    labels: dict[Case, str] = field(default_factory=dict)  # the latest for each case
    notes: tuple[Note, ...] = ()

    def added_to(self, table: Table) -> Table:
        if not self.labels:
            return table
        cells = np.vstack([table.cells, *map(table.encode, self.labels)])
        target = table.target.extended(list(self.labels.values()))
        return Table(table.columns, cells, target, np.pad(table.row_numbers, (0, len(self.labels))))


def corrected_cases(stored: Sequence[Correction], source: Source, reading: Reading) -> CorrectedCases:
    """From all of a file's. Those made while another of the sheet's columns was the label are passed over."""
    labels, unfit, gone = {}, [], {}
    for correction in (_respelt(each, reading) for each in stored):
        old = correction.source
        # Format 1 kept nothing to know a sheet by, so one that has gone may have been renamed to any.
        if not (source.covers(old) or (source.may_replace(old) and not old.sheets)):
            gone[old] = source.may_replace(old)
        elif case := _case_of(correction, reading):
            labels[case] = correction.label
        elif correction.label_column not in set(reading.names) - {reading.table.target.name}:
            unfit.append(correction)
    notes = [note("corrections_wait", old=old, new=source) for old, waits in gone.items() if waits]
    named = []
    for each in unfit[-3:]:
        values = [f"{name}={value}" for name, value in each.example.items() if value is not None]
        named.append(f"{' '.join(values[:4])} → {each.label}")
    notes += [note("corrections_unfit", count=len(unfit), latest=named)] if unfit else []
    return CorrectedCases(labels, tuple(notes))


def _respelt(correction: Correction, reading: Reading) -> Correction:
    """With its names as the table writes them now, and without lost columns that it gave no value."""
    named = ((reading.name_for(key), key, value) for key, value in correction.example.items())
    example = {name or key: value for name, key, value in named if name or value is not None}
    column, label, classes = correction.label_column, correction.label, reading.table.target.classes
    alike = [] if label in classes else [each for each in classes if folded(each) == folded(label)]
    column = column and (reading.name_for(column) or column)
    return replace(correction, example=example, label_column=column, label=alike[0] if alike else label)


def _case_of(correction: Correction, reading: Reading) -> Case | None:
    """None if it does not fit the table as that is now. A column that it lacks counts as not given."""
    table, target = reading.table, reading.table.target
    has_label = correction.label_column in (target.name, None) and correction.label in target.classes
    if has_label and set(correction.example) <= set(reading.names) - {target.name}:
        with suppress(InputError):
            case = tuple(column.read(_stored(correction, column)) for column in table.columns)
            return case if any(value is not None for value in case) else None
    return None


def _stored(correction: Correction, column: Column) -> object:
    value = correction.example.get(column.name)
    if correction.label_column is not None:
        return value
    # Format 1 does not say which column was the label, so any that it lacks may have been.
    label = correction.label
    holds_label = label in column.choices or (label.isdecimal() and column.low <= int(label) <= column.high)
    if column.name not in correction.example and holds_label:
        raise InputError("corrections_unfit")
    # It also kept 15w as 15, 2700K as 2,700,000, and 8万 as 80,000 even in a column that counts in 万.
    notation = column.notation
    if isinstance(value, float) and notation.writes_w and abs(value) < column.high / 100:
        return notation.read(f"{value:.15g}w".replace(".", notation.mark), column)[0]
    scale = 1000 if notation.unit == "K" else notation.scale
    return value / scale if isinstance(value, float) and value > column.high * scale**0.5 else value
