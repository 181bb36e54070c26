"""What the commands on a table share: opening it, and reading `--case`."""

import csv
from argparse import Namespace

from jinlin.core import Case, InputError, OpenTable, Progress, open_table, tidy
from jinlin.tui.dialogue.understanding.names import find_column

_NOT_GIVEN = ("-", "skip", "跳过", "不知道")


def open_from(source: str | None, args: Namespace, progress: Progress) -> OpenTable:
    opened = open_table(source, progress=progress, **args.options)
    # --sheet and --encoding may also be meant for a second file.
    is_alone = not (getattr(args, "cases", None) or getattr(args, "test", None))
    if is_alone and (args.encoding if opened.sheet else args.sheet):
        raise InputError("no_encoding" if opened.sheet else "no_sheets", path=opened.name)
    return opened


def case_from(text: str, opened: OpenTable) -> Case:
    """Values in the columns' order, or name=value pairs. Those left out or blank are not given."""
    cells = next(csv.reader([" ".join(text.replace("，", ",").splitlines())], skipinitialspace=True), [])
    choices = {choice for column in opened.columns for choice in column.choices}
    try:
        if cells and "=" in cells[0] and cells[0].strip() not in choices:
            cells = _by_name(cells, text, opened)
        cells = [cell if tidy(cell) not in _NOT_GIVEN or cell.strip() in choices else "" for cell in cells]
        return opened.read_case(cells)
    except InputError as error:
        raise InputError("case_unusable", cause=error.note, columns=opened.table.names) from error


def _by_name(cells: list[str], text: str, opened: OpenTable) -> list[str]:
    given: dict[int, str] = {}
    for cell in cells:
        name, equals, value = cell.partition("=")
        if not equals:  # the rest of a value with a comma in it, as in miles=40,000
            was_spaced = f", {cell}" in text and not cell[:1].isdigit()
            given[next(reversed(given))] += f", {cell}" if was_spaced else f",{cell}"
        elif (index := find_column(name, opened.columns)) in given:
            raise InputError("value_twice", column=opened.columns[index].name)
        else:
            given[index] = value
    return [given.get(index, "") for index in range(len(opened.columns))]
