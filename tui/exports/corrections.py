"""Corrections as csv: one row each, with a column for each part of an example."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from jinlin.core.store.corrections import SHEET_MARK, Correction, store_path
from jinlin.tui.exports.files import check_csv_name, export
from jinlin.tui.exports.sheets import write_csv


def export_corrections(corrections: Sequence[Correction], path: Path, replace: bool) -> None:
    # The prefix keeps these apart from a table's own columns.
    rows = [
        {"jinlin_source": each.source, "jinlin_made": each.made, "jinlin_label": each.label} | each.example
        for each in corrections
    ]
    names = dict.fromkeys(name for row in rows for name in row)
    cells = {name: [_cell(row.get(name)) for row in rows] for name in names}
    sources = {
        place for each in corrections for place in (each.source, each.source.rpartition(SHEET_MARK)[0])
    }
    with export(path, [store_path(), *sources], replace) as draft:
        check_csv_name(path)
        write_csv(pl.DataFrame(cells, schema=dict.fromkeys(names, pl.String)), draft)


def _cell(value: object) -> str | None:
    return None if value is None else str(value).removesuffix(".0" if isinstance(value, float) else "")
