"""A pandas or Polars data frame as a sheet, with the cells that it would have as a csv file."""

from numbers import Number
from typing import Any

import numpy as np
import polars as pl

from jinlin.core.errors import InputError
from jinlin.core.sources.sheets.cells import ManyCells
from jinlin.core.sources.sheets.sheet import Sheet, check_size, unique_names

NAME = "DataFrame"


def sheet_of_frame(frame: Any) -> Sheet:
    frame = frame.collect() if isinstance(frame, pl.LazyFrame) else frame
    if isinstance(frame, pl.DataFrame):
        columns = frame.get_columns()
    elif hasattr(frame, "iloc") and frame.ndim == 2:
        columns = [_from_pandas(column) for _, column in frame.items()]
    else:
        raise InputError("not_a_table", type=type(frame).__name__)
    rows, width = frame.shape
    check_size(NAME, rows, width)
    if not rows or not width:
        raise InputError("no_rows", path=NAME)
    names = unique_names([str(name) for name in frame.columns])
    cells, lines = tuple(map(_cells, columns)), np.arange(rows) + 1
    return Sheet(NAME, names, cells, lines, np.zeros(rows, bool), tuple(range(width)), width, header_line=1)


def _from_pandas(column: Any) -> pl.Series:
    """Polars' own conversion would need PyArrow."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return pl.Series(column.to_numpy())
    cells = column.astype(object).where(column.notna(), None).tolist()
    # With a fourth decimal, the number 1.125 cannot pass for thousands among decimal commas.
    cells = [f"{one}0" if isinstance(one, Number) and str(one)[-4:-3] == "." else one for one in cells]
    return pl.Series([None if cell is None else str(cell) for cell in cells], dtype=pl.String)


def _cells(column: pl.Series) -> ManyCells:
    if not column.dtype.is_numeric():
        if column.dtype != pl.String:
            column = pl.Series([None if cell is None else str(cell) for cell in column], dtype=pl.String)
        return ManyCells(column.str.normalize("NFC").replace("", None))
    if column.dtype.is_float():
        column = column.fill_nan(None)
        whole = column.cast(pl.Int64, strict=False)  # a missing cell turns whole numbers into floats
        column = whole if whole.eq_missing(column).all() else column
    texts = column.cast(pl.String)
    return ManyCells(texts, (texts if column.dtype == pl.Float32 else column).cast(pl.Float64))
