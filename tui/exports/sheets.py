"""csv that Excel opens as it was meant."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from jinlin.core.messages import printable

if TYPE_CHECKING:
    import polars as pl

_FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
_NUMBER = r"^\s*[+\-](\d[\d,.]*|\.\d+)([eE][+\-]?\d+)?%?\s*$|^-$"


def write_rows(path: Path, header: list[str], rows: Sequence[Sequence[object]]) -> None:
    import polars as pl

    cells = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    write_csv(pl.DataFrame(cells, schema=header, orient="row", infer_schema_length=None), path)


def write_csv(frame: "pl.DataFrame", path: Path) -> None:
    """The byte-order mark tells Excel that this is UTF-8; an apostrophe keeps a formula as text."""
    import polars as pl

    header = pl.DataFrame([frame.columns], orient="row")
    with path.open("wb") as file:
        _as_text(header).write_csv(file, include_header=False, include_bom=True, line_terminator="\r\n")
        _as_text(frame).write_csv(file, include_header=False, line_terminator="\r\n")


def _as_text(frame: "pl.DataFrame") -> "pl.DataFrame":
    import polars as pl

    # By position, since polars reads a name such as "^a$" or "*" as a pattern.
    frame = frame.rename({name: str(index) for index, name in enumerate(frame.columns)})
    cells = pl.col(pl.String)
    is_formula = cells.str.contains(_FORMULA) & ~cells.str.contains(_NUMBER)
    return frame.with_columns(pl.when(is_formula).then("'" + cells).otherwise(cells).name.keep())
