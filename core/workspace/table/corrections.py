"""A table's stored corrections as further examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from jinlin.core.errors import Note, note
from jinlin.core.store.corrections import Correction
from jinlin.core.tables.reading.table import Reading
from jinlin.core.tables.schema import Case, Column, Table


@dataclass(frozen=True)
class Lessons:
    labels: dict[Case, str]  # the latest word on each case
    notes: tuple[Note, ...] = ()

    def added_to(self, table: Table) -> Table:
        if not self.labels:
            return table
        return replace(
            table,
            cells=np.vstack([table.cells, *map(table.encode, self.labels)]),
            labels=np.append(table.labels, [table.classes.index(label) for label in self.labels.values()]),
            row_numbers=np.pad(table.row_numbers, (0, len(self.labels))),
        )


def lessons_from(corrections: Sequence[Correction], reading: Reading) -> Lessons:
    labels, unfit = {}, []
    for correction in corrections:
        if _fits(correction, reading):
            case = tuple(correction.example[column.name] for column in reading.table.columns)
            labels[case] = correction.label
        else:
            unfit.append(correction)
    if not unfit:
        return Lessons(labels)
    named = [
        " ".join(f"{name}={value}" for name, value in list(each.example.items())[:4]) + f" → {each.label}"
        for each in unfit[-3:]
    ]
    return Lessons(labels, (note("corrections_unfit", count=len(unfit), latest=named),))


def _fits(correction: Correction, reading: Reading) -> bool:
    table, example = reading.table, correction.example
    return (
        correction.label in table.classes
        and set(example) <= set(reading.names) - {table.label_name}
        and all(column.name in example and _holds(column, example[column.name]) for column in table.columns)
        and any(example[column.name] is not None for column in table.columns)
    )


def _holds(column: Column, value: object) -> bool:
    return value is None or (value in column.choices if column.choices else isinstance(value, int | float))
