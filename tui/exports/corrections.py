"""Corrections as csv: one row each, with a column for each part of an example."""

from collections.abc import Sequence
from functools import partial

from jinlin.core import Correction, store_path
from jinlin.tui.exports.files import SHEET, Export
from jinlin.tui.exports.sheets import write_columns


def corrections_export(corrections: Sequence[Correction]) -> Export:
    # The prefix keeps these apart from a table's own columns.
    rows = [
        {"jinlin_source": each.source, "jinlin_made": each.made, "jinlin_label": each.label}
        | each.example
        | {"jinlin_label_column": each.label_column}
        for each in corrections
    ]
    names = dict.fromkeys(name for row in rows for name in row)
    write = partial(write_columns, columns={name: [row.get(name) for row in rows] for name in names})
    return Export("corrections.csv", SHEET, [store_path(), *(one.source.path for one in corrections)], write)
