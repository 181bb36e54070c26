"""Small tables for tests."""

import numpy as np

from jinlin.core import Column, Kind, Table, Target, open_table


def written(folder, content, name="table.csv"):
    """Text, bytes, or rows of cells."""
    if isinstance(content, list):
        content = "".join(",".join(map(str, row)) + "\n" for row in content)
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


def opened_from(folder, content, name="table.csv", **options):
    return open_table(written(folder, content, name), **{"corrections": True} | options)


def tiny(folder, text):
    """`0:b 3:a`, or `1,1:A 9,9:B`."""
    rows = [row.replace(":", ",").split(",") for row in text.split()]
    return opened_from(folder, [[*"xyz"[: len(rows[0]) - 1], "label"], *rows])


def table_of(cells, labels):
    cells = np.asarray(cells, float)
    columns = tuple(
        Column(f"x{at}", Kind.NUMBER, (), np.nanmin(x), np.nanmax(x), 6) for at, x in enumerate(cells.T)
    )
    return Table(columns, cells, Target.of(list(map(str, labels)), "label"), np.arange(len(cells)) + 1)


def notes_of(holder):
    return {note.code: note.details for note in holder.notes}
