"""A sheet becomes a table, with an account of everything that was left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from jinlin.core.errors import InputError, Note, note
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.sheets.sheet import Sheet, lines_note
from jinlin.core.tables.description import ColumnDescription, Description
from jinlin.core.tables.reading.labels import check_label, choose_label, folded, is_label_heading
from jinlin.core.tables.reading.profile import Profile
from jinlin.core.tables.schema import Table
from jinlin.core.values.digits import MISSING, amount, decimal_mark

_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum|average|mean|[合总小共] ?计[:：]?|平均值?", re.IGNORECASE)
FOOT_ROWS = 3
LABEL_BYTES = 30


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    names: tuple[str, ...]  # of every column in the sheet
    headings: tuple[str, ...]  # the same as the file writes them, where a description renames them
    header_line: int | None
    rows_left_out: int
    left_out: dict[str, Note]
    notes: tuple[Note, ...]
    decimal_mark: str


def heads_a_table(row: list[str]) -> bool | None:
    """Only the last cell counts: "target" or "result" elsewhere might be a title or a category."""
    return True if len(row) > 1 and is_label_heading(row[-1]) and all(row[1:]) else None


def read_table(
    sheet: Sheet,
    description: Description,
    label: str | None = None,
    use: Sequence[str] = (),
    ignore: Sequence[str] = (),
    progress: Progress = silent,
) -> Reading:
    path, all_rows = sheet.source, len(sheet)
    if len(sheet.names) < 2:
        raise InputError("one_column", path=path)
    abouts, notes = _described(sheet, description)
    names = tuple(about.name for about in abouts)

    def find(name: str) -> int:
        return _find_column(name, sheet, abouts)

    used, ignored = set(map(find, use)), set(map(find, ignore))
    for name in description.ignore:
        try:
            ignored |= {find(name)} - used
        except InputError:
            notes.append(note("described_absent", path=path, column=name))
    rows = np.flatnonzero(~_not_rows(sheet, notes))
    if not len(rows):
        raise InputError("no_rows", path=path)
    sheet = sheet.take(rows)
    profiles = _profiles(sheet, abouts)
    if label := label or description.label:
        target = find(label)
    else:
        wanted = [profile for place, profile in enumerate(profiles) if place not in ignored | used]
        target = profiles.index(choose_label(wanted or profiles, path))
        if _is_prose(profiles[target], all_rows):
            raise InputError("prose_not_table", path=path)
    check_label(profiles[target], path)
    labelled = _labelled(profiles, target)
    if not labelled.all():
        notes.append(lines_note("rows_unlabelled", path, sheet.lines[~labelled]))
        rows, sheet = rows[labelled], sheet.take(np.flatnonzero(labelled))
        profiles = _profiles(sheet, abouts)
    classes, labels = profiles[target].written
    if len(classes) < 2:
        raise InputError(
            "one_class" if classes else "no_labels", path=path, column=names[target], label=classes
        )
    notes += _lookalikes(names[target], classes)

    flaws = {}
    for place, profile in enumerate(profiles):
        progress("typing_columns", place, len(profiles))
        if place != target:
            flaws[place] = "ignored" if place in ignored else _flaw(profile, place, place in used)
    if len(flaws) == 1 and set(flaws.values()) <= {"id", "text"}:  # a table's only column is meant to be used
        flaws = dict.fromkeys(flaws)
    left_out = {names[at]: note(f"column_{flaw}", column=names[at]) for at, flaw in flaws.items() if flaw}
    kept = [place for place, flaw in flaws.items() if not flaw]
    if not kept:
        raise InputError("no_columns", path=path, reasons=list(left_out.values()))
    columns, cells = zip(*(profiles[place].typed() for place in kept), strict=True)
    for place in kept:
        notes += _doubts(profiles[place], sheet, place)
    table = Table(columns, np.column_stack(cells), names[target], tuple(classes), labels, rows + 1)
    notes += [reason for reason in left_out.values() if reason.code != "column_ignored"]
    mark = max(".,", key=sheet.decimal_marks.count)
    return Reading(
        table, names, sheet.names, sheet.header_line, all_rows - len(rows), left_out, tuple(notes), mark
    )


def _is_prose(label: Profile, lines: int) -> bool:
    """Commas cut any text into cells: few lines fit the columns, or each "label" is a phrase of its own."""
    if label.is_numeric or not label.has_more_than(0.8 * label.filled):
        return False
    return 2 * label.filled < lines or any(len(text.encode()) > LABEL_BYTES for text in label.choices)


def _described(sheet: Sheet, description: Description) -> tuple[list[ColumnDescription], list[Note]]:
    """What is known of each column, under the name that it goes by."""
    abouts, notes = [ColumnDescription(name) for name in sheet.names], list(sheet.notes)
    places = {folded(name): place for place, name in enumerate(sheet.names)}
    for order, about in enumerate(description.columns):
        place = places.get(folded(about.name))
        if place is None and description.by_position and order < len(abouts):
            place = order if abouts[order].name == sheet.names[order] else None
        if place is None:
            notes.append(note("described_absent", path=sheet.source, column=about.name))
        else:
            abouts[place] = replace(about, name=about.name or sheet.names[place])
    return abouts, notes


def names_of(about: ColumnDescription, heading: str) -> set[str]:
    return set(map(folded, (about.name, heading, *about.title.values(), *about.aliases)))


def _find_column(name: str, sheet: Sheet, abouts: list[ColumnDescription]) -> int:
    names = [about.name for about in abouts]
    if name in names:
        return names.index(name)
    for place, about in enumerate(abouts):
        if folded(name) in names_of(about, sheet.names[place]):
            return place
    if name.strip().isdecimal() and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise InputError("no_such_column", path=sheet.source, column=name, columns=names)


def _profiles(sheet: Sheet, abouts: list[ColumnDescription]) -> list[Profile]:
    columns = zip(abouts, sheet.columns, sheet.decimal_marks, strict=True)
    return [Profile(about.name, cells, mark or ".", about) for about, cells, mark in columns]


def _not_rows(sheet: Sheet, notes: list[Note]) -> np.ndarray:
    """(rows,) bool: ragged rows, the header again, and totals at the foot. Each kind is added to `notes`."""
    again = np.arange(len(sheet) if sheet.header_line else 0)
    for name, cells in zip(sheet.names[-2:], sheet.columns[-2:], strict=True):
        again = again[cells.equals(name)[again]] if len(again) else again
    foot = np.arange(max(len(sheet) - FOOT_ROWS, 0), len(sheet))
    firsts = sheet.columns[0].texts(foot)
    totals = [
        row
        for row, text in zip(foot, firsts, strict=True)
        if _TOTAL.fullmatch(text) and sheet.columns[0].equals(text).sum() == 1 and row > FOOT_ROWS
    ]
    unwanted = np.zeros(len(sheet), bool)
    for code, rows in (
        ("rows_ragged", np.flatnonzero(sheet.ragged)),
        ("rows_header", again),
        ("rows_total", totals),
    ):
        if len(rows):
            notes.append(lines_note(code, sheet.source, sheet.lines[rows], width=len(sheet.names)))
            unwanted[rows] = True
    return unwanted


def _labelled(profiles: list[Profile], target: int) -> np.ndarray:
    """(rows,) bool. "NA" is a label like any other, unless other columns write missing cells that way."""
    texts, codes = profiles[target].written
    others = profiles[:target] + profiles[target + 1 :]
    absent = [
        not text or (text.casefold() in MISSING and any(text in other.gaps for other in others))
        for text in texts
    ]
    return ~np.array(absent)[codes]


def _flaw(profile: Profile, place: int, wanted: bool) -> str | None:
    flaw = profile.flaw(first=place == 0)
    return None if wanted and flaw != "empty" else flaw


def _doubts(profile: Profile, sheet: Sheet, place: int) -> list[Note]:
    """What the user should know about how a column was read."""
    bad, name = profile.numbers.bad, profile.name
    if not profile.is_numeric:
        mostly_numbers = len(profile.known) > len(bad) > 0
        mixed = [cells_note("column_mixed", sheet, place, name, bad)] if mostly_numbers else []
        return mixed + _lookalikes(name, profile.choices)
    doubts = [cells_note("cells_not_numbers", sheet, place, name, bad)] if len(bad) else []
    texts = profile.cells.texts(np.arange(min(len(sheet), 50)))
    # 1,234 or 1.234 was read as thousands, with nothing in the column to prove it.
    if sheet.decimal_marks[place] != "." and not decimal_mark(texts):
        for text in texts:
            read, other = amount(text, profile.mark), amount(text, "," if profile.mark == "." else ".")
            if read and other and abs(read[0]) > abs(other[0]):
                return [*doubts, note("read_as_thousands", column=name, text=text, value=read[0])]
    return doubts


def cells_note(code: str, sheet: Sheet, place: int, column: str, rows: np.ndarray) -> Note:
    text = sheet.columns[place].texts(rows[:1])[0][:40]
    return lines_note(code, sheet.source, sheet.lines[rows], column=column, text=text)


def _lookalikes(column: str, names: Sequence[str]) -> list[Note]:
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(folded(name).removesuffix(".0").rstrip(".。"), name)) != name:
            return [note("names_alike", column=column, first=other, second=name)]
    return []
