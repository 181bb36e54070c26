"""A sheet becomes a table, with an account of everything that was left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from jinlin.core.errors import InputError, Note, note
from jinlin.core.options import Options
from jinlin.core.progress import Progress
from jinlin.core.sources.sheets.sheet import Sheet, lines_note
from jinlin.core.tables.column import Kind, folded
from jinlin.core.tables.description import ColumnDescription, Description
from jinlin.core.tables.reading.labels import check_label, choose_label
from jinlin.core.tables.reading.profile import Profile
from jinlin.core.tables.table import Table
from jinlin.core.target import Target
from jinlin.core.values.digits import decimal_mark, in_digits
from jinlin.core.values.missing import MISSING

_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum|average|mean|[合总小共] ?计[:：]?|平均值?", re.IGNORECASE)
FOOT_ROWS = 3
LABEL_BYTES = 30


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    names: tuple[str, ...]  # of every column in the sheet
    meanings: dict[str, int]  # every way to name one of them, folded, to its place
    header_line: int | None
    rows_left_out: int
    left_out: dict[str, str]  # why: the column's kind, or "empty", "constant" or "ignored"
    notes: tuple[Note, ...]
    options: Options  # as given, but with every column by its name

    def name_for(self, text: str) -> str | None:
        """The name of the column that a heading or a key stands for."""
        place = self.meanings.get(folded(text))
        return text if text in self.names else None if place is None else self.names[place]


def read_table(sheet: Sheet, description: Description, options: Options, progress: Progress) -> Reading:
    path, all_rows = sheet.source, len(sheet)
    if len(sheet.names) < 2:
        raise InputError("one_column", path=path)
    abouts, notes = _described(sheet, description)
    names, meanings = tuple(about.name for about in abouts), _meanings(abouts, sheet.names)

    def find(name: str) -> int:
        """By its name, else by any other that it has, else by its position from 1."""
        places = {str(place + 1): place for place in range(len(names))} | meanings
        if (place := names.index(name) if name in names else places.get(folded(name))) is None:
            raise InputError("no_such_column", path=path, column=name, columns=names)
        return place

    used, ignored = set(map(find, options.use)), set(map(find, options.ignore))
    if both := used & ignored:
        raise InputError("used_and_ignored", column=names[min(both)])
    use, ignore = (tuple(names[place] for place in sorted(places)) for places in (used, ignored))
    for name in description.ignore:
        try:
            ignored |= {find(name)} - used
        except InputError:
            notes.append(note("described_absent", path=path, column=name))
    rows = np.flatnonzero(~_non_data_rows(sheet, notes))
    if not len(rows):
        raise InputError("no_rows", path=path)
    sheet = sheet.take(rows)
    profiles = _profiles(sheet, abouts)
    if label := options.label or description.label:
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
    classes, codes = profiles[target].cells.distinct
    if len(classes) < 2:
        code = "one_class" if classes else "no_labels"
        raise InputError(code, path=path, column=names[target], label=classes)
    notes += _lookalikes(names[target], classes)

    flaws = {}
    for place, profile in enumerate(profiles):
        progress("typing_columns", place, len(profiles))
        if place != target:
            flaws[place] = "ignored" if place in ignored else _flaw(profile, place, place in used)
    if list(flaws.values()) in ([Kind.NAME], [Kind.TEXT]):  # a table's only column is meant to be used
        flaws = dict.fromkeys(flaws)
    left_out = {names[place]: str(flaw) for place, flaw in flaws.items() if flaw}
    reasons = {name: note(f"column_{flaw}", column=name) for name, flaw in left_out.items()}
    kept = [place for place, flaw in flaws.items() if not flaw]
    if not kept:
        raise InputError("no_columns", path=path, reasons=list(reasons.values()))
    columns, cells = zip(*(profiles[place].typed() for place in kept), strict=True)
    for place in kept:
        notes += _remarks(profiles[place], sheet, place)
    labels = _target(names[target], classes, codes, description)
    table = Table(columns, np.column_stack(cells), labels, rows + 1)
    notes += [reason for name, reason in reasons.items() if left_out[name] != "ignored"]
    options = replace(options, label=options.label and names[target], use=use, ignore=ignore)
    dropped = all_rows - len(rows)
    return Reading(table, names, meanings, sheet.header_line, dropped, left_out, tuple(notes), options)


def _target(name: str, classes: list[str], codes: np.ndarray, description: Description) -> Target:
    described = {label: entry for entry in description.labels for label in classes if label in entry.values}
    spellings = {text: label for label, entry in described.items() for text in entry.values}
    titles = {label: entry.title for label, entry in described.items()}
    return Target(name, tuple(classes), codes, titles, spellings)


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


def _meanings(abouts: Sequence[ColumnDescription], headings: Sequence[str]) -> dict[str, int]:
    """Every way to name a column, folded, to its place. Titles and aliases give way to names."""
    described = {text: at for at, one in enumerate(abouts) for text in (*one.title.values(), *one.aliases)}
    named = {text: at for at, about in enumerate(abouts) for text in (headings[at], about.name)}
    return {folded(text): at for text, at in [*described.items(), *named.items()]}


def _profiles(sheet: Sheet, abouts: list[ColumnDescription]) -> list[Profile]:
    columns = zip(abouts, sheet.columns, sheet.decimal_marks, strict=True)
    return [Profile(about.name, cells, mark or ".", about) for about, cells, mark in columns]


def _non_data_rows(sheet: Sheet, notes: list[Note]) -> np.ndarray:
    """(rows,) bool: ragged rows, the header again, and totals at the foot. Each kind is added to `notes`."""
    again = np.arange(len(sheet) if sheet.header_line else 0)
    for name, cells in zip(sheet.names[-2:], sheet.columns[-2:], strict=True):
        again = again[cells.equals(name)[again]] if len(again) else again
    first, foot = sheet.columns[0], np.arange(max(len(sheet) - FOOT_ROWS, FOOT_ROWS + 1), len(sheet))
    words = {row: text for row, text in zip(foot, first.texts(foot), strict=True) if _TOTAL.fullmatch(text)}
    totals = [row for row, word in words.items() if first.equals(word).sum() == 1]
    unwanted = np.zeros(len(sheet), bool)
    kinds = {"ragged": np.flatnonzero(sheet.ragged), "header": again, "total": np.array(totals, int)}
    for kind, rows in kinds.items():
        if len(rows):
            notes.append(lines_note(f"rows_{kind}", sheet.source, sheet.lines[rows], width=len(sheet.names)))
            unwanted[rows] = True
    return unwanted


def _labelled(profiles: list[Profile], target: int) -> np.ndarray:
    """(rows,) bool. "NA" is a label like any other, unless other columns write missing cells that way."""
    texts, codes = profiles[target].cells.distinct
    others = profiles[:target] + profiles[target + 1 :]
    suspects = (text for text in texts if text and text.casefold() in MISSING)
    absent = {"", *(text for text in suspects if any(other.has_missing_as(text) for other in others))}
    return np.array([text not in absent for text in texts])[codes]


def _flaw(profile: Profile, place: int, wanted: bool) -> str | None:
    """Why the column says nothing about a new case, if so."""
    if not profile.filled or wanted:
        return None if profile.filled else "empty"
    if not profile.has_more_than(1):
        return "constant"
    kind = profile.kind(first=place == 0)
    return None if kind in (Kind.NUMBER, Kind.CATEGORY) else kind


def _remarks(profile: Profile, sheet: Sheet, place: int) -> list[Note]:
    """What the user should know about how a column was read."""
    strays, name = profile.numbers.strays if profile.numbers else np.empty(0, int), profile.name
    if not profile.is_numeric:
        mixed = [cells_note("column_mixed", sheet, place, name, strays)] if len(strays) else []
        return mixed + _lookalikes(name, profile.choices)
    remarks = [cells_note("cells_not_numbers", sheet, place, name, strays)] if len(strays) else []
    texts = profile.cells.texts(np.arange(min(len(sheet), 50)))
    # 1,234 or 1.234 was read as thousands, with nothing in the column to prove it.
    if sheet.decimal_marks[place] != "." and not decimal_mark(texts):
        for text in texts:
            read, other = in_digits(text, profile.mark), in_digits(text, "," if profile.mark == "." else ".")
            if read and other and abs(read.number) > abs(other.number):
                return [*remarks, note("read_as_thousands", column=name, text=text, value=read.number)]
    return remarks


def cells_note(code: str, sheet: Sheet, place: int, column: str, rows: np.ndarray, **details: str) -> Note:
    text = sheet.columns[place].texts(rows[:1])[0][:40]
    return lines_note(code, sheet.source, sheet.lines[rows], column=column, text=text, **details)


def _lookalikes(column: str, names: Sequence[str]) -> list[Note]:
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(folded(name).removesuffix(".0").rstrip(".。"), name)) != name:
            return [note("names_alike", column=column, first=other, second=name)]
    return []
