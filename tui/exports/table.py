"""A file of cases, written out again with its answers."""

from pathlib import Path

import polars as pl

from jinlin.core.errors import InputError
from jinlin.core.messages import explain
from jinlin.core.workspace.table.results import Batch
from jinlin.tui.exports.files import export
from jinlin.tui.exports.sheets import write_csv

# Excel would refuse csv under one of these names.
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".html", ".htm", ".json")


def export_batch(batch: Batch, path: Path, replace: bool) -> None:
    """Every row and column of the input as it was written, then the answers."""
    with export(path, batch.inputs, replace) as draft:
        if path.suffix.lower() in _OTHER_FORMATS:
            raise InputError("export_csv_only", path=path)
        sheet = batch.cases.sheet
        columns = {name: cells.series() for name, cells in zip(batch.cases.names, sheet.columns, strict=True)}
        for name, series in _answers(batch).items():
            while name in columns:
                name = f"jinlin_{name}"
            columns[name] = series
        write_csv(pl.DataFrame(columns), draft)


def _answers(batch: Batch) -> dict[str, pl.Series]:
    errors = batch.cases.errors
    answers = {
        "label": pl.Series([None, *batch.model.table.classes]).gather(batch.labels + 1),
        "confidence": pl.Series(batch.confidence.round(4), nan_to_null=True),
        "unsure": pl.Series(batch.unsure),
    }
    if batch.corrected.any():
        answers["corrected"] = pl.Series(batch.corrected)
    answers["error"] = pl.Series([None], dtype=pl.String).new_from_index(0, len(batch))
    if errors:
        rows = sorted(errors)
        answers["error"].scatter(rows, [explain(errors[row]) for row in rows])
    return answers
