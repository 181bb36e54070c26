"""A table's names and values in words, and the account of what was read."""

from collections.abc import Sequence
from math import floor, log10

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from jinlin.core import Case, Column, OpenTable, Value, name_title, note
from jinlin.data.messages import language, t, worded
from jinlin.tui.cards.parts import NAMES_SHOWN, clipped, notes_card, plain, tally

_SIGNS = "$€£¥"


def value_text(column: Column, value: Value) -> str:
    """With its unit, and so that it can be typed again."""
    unit = column.unit.lstrip(_SIGNS) if isinstance(value, int | float) else ""
    return f"{bare_text(column, value)}{' ' if unit[:1].isalpha() and language() == 'en' else ''}{unit}"


def bare_text(column: Column, value: Value) -> str:
    """With no unit but a currency's sign."""
    text = t("table.not_given") if value is None else column.write(value)
    sign = column.unit[:1] if isinstance(value, int | float) and column.unit[:1] in _SIGNS else ""
    return f"-{sign}{text[1:]}" if text.startswith("-") else sign + text


def values_column(column: Column, values: Sequence[Value]) -> list[Text]:
    """Under the column's title, and rounded so as to be read at a glance."""
    span = column.high - column.low
    decimals = max(0, 3 - floor(log10(span))) if span else column.decimals
    rounded = [round(value, decimals) if isinstance(value, float) else value for value in values]
    texts = ["·" if value is None else value_text(column, value) for value in rounded]
    longest = max(map(cell_len, texts), default=0) if column.is_number else 0
    aligned = (" " * (longest - cell_len(text)) + text for text in texts)
    return [clipped(plain(text)) for text in (column.title, *aligned)]


def case_text(opened: OpenTable, case: Case) -> str:
    pairs = zip(opened.columns, case, strict=True)
    shown = ((one, value) for one, value in pairs if value is not None or case.count(None) <= NAMES_SHOWN)
    parts = (t("table.value", column=one.title, value=value_text(one, value)) for one, value in shown)
    return t("table.between").join(parts)


def table_title(opened: OpenTable) -> str:
    if opened.is_sample:
        return t("table.sample")
    name = f"{opened.name} ({opened.sheet})" if opened.options.sheet and opened.sheet else opened.name
    return worded({} if opened.description.by_position else opened.description.title, name)


def reading_line(opened: OpenTable) -> Text:
    """The table, its size, its label column and its header, at a glance."""
    reading = opened.reading
    facts = [t("table.rows", count=len(opened))]
    if reading.rows_left_out:
        facts.append(t("table.rows_left_out", count=reading.rows_left_out))
    if not opened.is_sample:
        line = reading.header_line
        facts.append(t("table.header", line=line) if line else t("table.no_header"))
    return Text.assemble(plain(table_title(opened), "bold"), plain(" · " + " · ".join(facts)))


def table_card(opened: OpenTable) -> RenderableType:
    """What was read and what was left out. It includes `opened.notes`."""
    target, titles = opened.target, [column.title for column in opened.columns]
    shown = titles[:NAMES_SHOWN] + ["…"] * (len(titles) > NAMES_SHOWN)
    parts: list[RenderableType] = [
        reading_line(opened),
        plain(t("table.predicts", column=name_title(target.name))) + tally(target, target.sizes),
        plain(t("table.uses", count=len(titles), columns=shown)),
    ]
    ignored = [name for name, why in opened.reading.left_out.items() if why == "ignored"]
    if notes := [*opened.notes, *(note("column_ignored", column=name) for name in ignored)]:
        parts.append(notes_card(notes))
    return Group(*parts, *notices(opened))


def notices(opened: OpenTable) -> list[Text]:
    """What the reader should keep in mind about this table, if anything."""
    notice = t("table.sample_notice") if opened.is_sample else worded(opened.description.notice, "")
    return [plain(notice, "dim")] if notice else []


def table_json(opened: OpenTable) -> dict[str, object]:
    return {
        "rows": len(opened),
        "rows_left_out": opened.reading.rows_left_out,
        "header_line": opened.reading.header_line,
        "label": opened.target.name,
        "columns": opened.table.names,
        "left_out": opened.reading.left_out,
        "generated": opened.is_sample,
    }
