"""The options that every command on a table takes."""

from argparse import Namespace
from typing import Any

from jinlin.core.progress import Progress, silent
from jinlin.core.tables.model.fitting import Settings
from jinlin.core.workspace.table.opened import OpenTable, TableOptions, open_table


def options_from(args: Namespace) -> TableOptions:
    return TableOptions(
        args.label, args.sheet, args.header, args.encoding, tuple(args.use), tuple(args.ignore)
    )


def open_from(args: Namespace, progress: Progress = silent) -> OpenTable:
    return open_table(args.table if "table" in args else args.target, options_from(args), progress)


def settings_from(args: Namespace) -> Settings:
    return Settings(args.classic, args.k)


def table_json(opened: OpenTable) -> dict[str, Any]:
    return {
        "rows": len(opened.table.labels),
        "rows_left_out": opened.reading.rows_left_out,
        "header_line": opened.reading.header_line,
        "label": opened.table.label_name,
        "columns": [column.name for column in opened.table.columns],
        "left_out": {name: reason.code.removeprefix("column_") for name, reason in opened.left_out.items()},
        "generated": opened.is_sample,
    }
