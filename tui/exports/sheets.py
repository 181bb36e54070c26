"""csv that Excel opens as it was meant."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from jinlin.data.messages import printable

_FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
_NUMBER = r"^\s*[+\-](\d[\d,.]*|\.\d+)([eE][+\-]?\d+)?%?\s*$|^-$"


def write_rows(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Scores keep their decimal point, also when they are whole."""
    texts = ([None if cell is None else str(cell) for cell in row] for row in rows)
    columns = list(zip(*texts, strict=True)) or [()] * len(header)
    write_columns(path, dict(zip(header, columns, strict=True)))


def write_columns(path: Path, columns: Mapping[str, Any]) -> None:
    """Columns are lists or series. For Excel, a byte-order mark means UTF-8, and a ' disarms a formula."""
    import polars as pl

    # Named by position, since Polars reads a name such as "^a$" or "*" as a pattern.
    series = (each if isinstance(each, pl.Series) else list(map(_cell, each)) for each in columns.values())
    body = pl.DataFrame({str(place): each for place, each in enumerate(series)})
    cells = pl.col(pl.String)
    is_formula = cells.str.contains(_FORMULA) & ~cells.str.contains(_NUMBER)
    as_text = pl.when(is_formula).then("'" + cells).otherwise(cells).name.keep()
    with path.open("wb") as file:
        for frame in (pl.DataFrame([list(columns)], orient="row"), body):
            safe = frame.with_columns(as_text)
            safe.write_csv(file, include_header=False, include_bom=frame is not body, line_terminator="\r\n")


def _cell(value: object) -> str | None:
    return None if value is None else printable(value).removesuffix(".0" if isinstance(value, float) else "")
