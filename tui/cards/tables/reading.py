"""A table's names and values in words, and the account of what was read."""

import numpy as np
from rich.console import Group, RenderableType
from rich.text import Text

from jinlin.core.messages import language, printable, t, worded
from jinlin.core.sources.sheets.sheet import UNNAMED
from jinlin.core.tables.schema import Case, Column, Value
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.tui.cards.parts import marked, notes_card, number, plain

NAMES_SHOWN = 12


def name_title(name: str) -> str:
    """A column's name, or its position where the file gives it none."""
    position = name.removeprefix(UNNAMED)
    return (
        t("table.column", position=position) if position != name and position.isdecimal() else printable(name)
    )


def column_title(column: Column) -> str:
    return worded(column.about.title, name_title(column.name))


def value_text(column: Column, value: Value) -> str:
    if value is None:
        return t("table.not_given")
    if isinstance(value, str):
        return printable(value)
    unit = worded(column.about.unit, "")
    gap = " " if unit[:1].isalpha() and language() == "en" else ""
    return f"{figure(column, value)}{gap}{unit}"


def figure(column: Column, value: float) -> str:
    """Years are written without a thousands comma."""
    return f"{value:.12g}" if 1800 <= column.low <= column.high <= 2200 else number(value)


def case_text(opened: OpenTable, case: Case) -> str:
    pairs = zip(opened.table.columns, case, strict=True)
    few_skipped = case.count(None) <= NAMES_SHOWN
    return t("table.between").join(
        t("table.value", column=column_title(column), value=value_text(column, value))
        for column, value in pairs
        if value is not None or few_skipped
    )


def label_title(opened: OpenTable, label: str) -> str:
    return worded(opened.description.label_title(label), label)


def label_mark(opened: OpenTable, label: str) -> Text:
    return marked(opened.table.classes.index(label), label_title(opened, label))


def table_title(opened: OpenTable) -> str:
    if opened.is_sample:
        return t("table.sample")
    own = opened.description.title if not opened.description.by_position else {}
    return worded(
        own, f"{opened.name} ({opened.sheet})" if opened.options.sheet and opened.sheet else opened.name
    )


def reading_line(opened: OpenTable) -> Text:
    """The table, its size, its label column and its header, at a glance."""
    reading, table = opened.reading, opened.table
    facts = [t("table.rows", count=len(table.labels))]
    if reading.rows_left_out:
        facts.append(t("table.rows_left_out", count=reading.rows_left_out))
    if not opened.is_sample:
        facts.append(
            t("table.header", line=reading.header_line) if reading.header_line else t("table.no_header")
        )
    return Text.assemble(plain(table_title(opened), "bold"), plain(" · " + " · ".join(facts)))


def table_card(opened: OpenTable) -> RenderableType:
    """What was read and what was left out. It includes `opened.notes`."""
    table = opened.table
    labels = [
        label_mark(opened, label).append(f" ×{size:,}", "dim")
        for label, size in zip(table.classes[:NAMES_SHOWN], np.bincount(table.labels).tolist(), strict=False)
    ]
    labels += [plain("…")] * (len(table.classes) > NAMES_SHOWN)
    titles = [column_title(column) for column in table.columns]
    parts: list[RenderableType] = [
        reading_line(opened),
        plain(t("table.predicts", column=name_title(table.label_name))) + Text("  ").join(labels),
        plain(
            t(
                "table.uses",
                count=len(titles),
                columns=titles[:NAMES_SHOWN] + ["…"] * (len(titles) > NAMES_SHOWN),
            )
        ),
    ]
    ignored = [reason for reason in opened.left_out.values() if reason not in opened.notes]
    if opened.notes or ignored:
        parts.append(notes_card([*opened.notes, *ignored]))
    return Group(*parts, *notices(opened))


def notices(opened: OpenTable) -> list[Text]:
    """What the reader should keep in mind about this table, if anything."""
    notice = t("table.sample_notice") if opened.is_sample else worded(opened.description.notice, "")
    return [plain(notice, "dim")] if notice else []
