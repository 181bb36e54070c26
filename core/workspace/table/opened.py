"""An open table: the way in for every question about it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from os.path import isfile, splitext
from pathlib import Path
from typing import Any

from jinlin.core.errors import ChoiceNeeded, InputError
from jinlin.core.evaluation import Evaluation
from jinlin.core.options import TABLE_OPENING, TABLE_READING, Options
from jinlin.core.progress import Progress, silent
from jinlin.core.results import Case, Result
from jinlin.core.sources.address import expanded, file_name
from jinlin.core.sources.sheets.layout import HeaderTest
from jinlin.core.sources.sheets.sheet import Sheet, read_sheet
from jinlin.core.sources.text import UnknownEncoding
from jinlin.core.store.corrections import add_correction, corrections_for
from jinlin.core.store.source import SAMPLE, Source, SourceKind
from jinlin.core.tables.description import Description, read_description
from jinlin.core.tables.model.accuracy import LONG_ROWS, cross_validated, held_out, tested_on
from jinlin.core.tables.model.fitting import Model, fit
from jinlin.core.tables.model.search import load_trees
from jinlin.core.tables.reading.cases import Cases, heads_cases, listed_cases, read_case, read_cases
from jinlin.core.tables.reading.labels import heads_a_table
from jinlin.core.tables.reading.reader import read_table
from jinlin.core.tables.whatif.advice import Advice, smallest_change
from jinlin.core.workspace.table.corrections import CorrectedCases, corrected_cases
from jinlin.core.workspace.table.results import TableResults, predicted
from jinlin.data import DATA_FOLDER

SAMPLE_PATH = DATA_FOLDER / "dating.csv"
TEXTBOOK_NAME = "datingtestset"

TableLike = str | Path | Any  # or a pandas or Polars data frame
CaseLike = Mapping[str, Any] | Sequence[Any]


class OpenTable:
    def __init__(self, given: TableLike | None, options: Options, progress: Progress) -> None:
        self._given, self.is_sample = given, given is None
        is_header: HeaderTest = heads_a_table if options.header is None else lambda row: options.header
        place, encoding = (SAMPLE_PATH, None) if given is None else (given, options.encoding)
        sheet = _sheet(place, is_header, options.sheet, encoding, progress)
        if len(sheet) > LONG_ROWS:
            load_trees()
        self.name, self.source = file_name(sheet.source), Source(SAMPLE) if given is None else None
        if isinstance(given, str | Path):
            self.source = Source(Source.at(sheet.source).path, sheet.tab, sheet.tabs, sheet.checksum)
        elif given is not None and options.header is False:
            raise InputError("frame_header")
        self._files = (sheet.source, splitext(sheet.source)[0] + ".toml")  # noqa: PTH122 - it may be an address
        self.description = _description(sheet, self._files[1] if self.source else "")
        self.reading = read_table(sheet, self.description, options, progress)
        self.options, self.notes, self.table = self.reading.options, self.reading.notes, self.reading.table
        self.columns, self.target, self.sheet = self.table.columns, self.table.target, sheet.tab
        # For classic and for learned: the corrections that it was fitted with, and its models by k.
        self._models: dict[bool, tuple[CorrectedCases, dict[int | None, Model]]] = {}

    def __len__(self) -> int:
        return len(self.table)

    def with_options(self, *, progress: Progress = silent, **changes: Any) -> "OpenTable":
        """The table is read again only if a change bears on that."""
        options = self.options.changed("table", changes)
        changed = options.since(self.options).keys()
        if changed.isdisjoint(TABLE_OPENING):
            other = copy(self)
            other.options = options
            return other
        if changed.isdisjoint(TABLE_READING):  # in another encoding, a name that is not ASCII may change
            places = enumerate(self.reading.names, 1)
            at = {name: name if name.isascii() else str(place) for place, name in places}
            use, ignore = (tuple(map(at.__getitem__, names)) for names in (options.use, options.ignore))
            options = replace(options, label=at.get(options.label or ""), use=use, ignore=ignore)
        return OpenTable(self._given, options, progress)

    def read_case(self, case: CaseLike) -> Case:
        """The values by name, or in the order of `columns`. Texts are read as their column's cells are."""
        return read_case(case, self.reading)

    def predict(self, case: CaseLike, *, progress: Progress = silent) -> Result:
        return self.predict_all([case], progress=progress)[0]

    def predict_all(self, cases: TableLike | list[CaseLike], *, progress: Progress = silent) -> TableResults:
        """In a file or a data frame, a row that cannot be answered gets an error. In a list, it raises."""
        read, corrected = self._cases(cases, progress), self._corrected()
        inputs = (*self._files, read.sheet.source if read.sheet else None)
        return predicted(self._model(corrected, progress), read, corrected, inputs, progress)

    def evaluate(self, test: TableLike | None = None, *, progress: Progress = silent) -> Evaluation:
        """Corrections take no part."""
        if test is None:
            return (held_out if self.options.classic else cross_validated)(self.table, self.options, progress)
        cases = self._cases(test, progress)
        return tested_on(self._model(CorrectedCases(), progress), cases, progress)

    def advise(
        self, case: Case, goal: str, locked: Iterable = (), seconds: float = 3, progress: Progress = silent
    ) -> Advice:
        model = self.model(progress)
        return smallest_change(model, self.predict, case, goal, frozenset(locked), seconds, progress)

    def correct(self, case: Case, label: str) -> None:
        if label not in self.target.classes:
            raise InputError("label_not_found", text=label, labels=self.target.classes)
        add_correction(SourceKind.TABLE, self._stored_as(), self.table.named(case), label, self.target.name)

    def model(self, progress: Progress = silent) -> Model:
        """Its `notes` tell of a lowered k, and of corrections that no longer fit."""
        return self._model(self._corrected(), progress)

    def _cases(self, given: TableLike, progress: Progress) -> Cases:
        """The table's own sheet and encoding serve the second file too, where they fit it."""
        if isinstance(given, list | tuple):
            return listed_cases(given, self.reading)
        read = partial(_sheet, given, partial(heads_cases, self.reading), progress=progress)
        try:
            sheet = read(None, None)
        except UnknownEncoding:
            sheet = read(None, self.options.encoding)
        except ChoiceNeeded as sheets:
            # In the table's own workbook, the one other sheet. In another, the one named by the options.
            is_own = Source.at(given, self.sheet) == self.source
            wanted = set(sheets.choices) - {self.sheet} if is_own else {self.options.sheet}
            tabs = [tab for tab in sheets.choices if tab in wanted]
            if len(tabs) != 1:
                raise InputError("cases_sheets", path=given, sheets=list(sheets.choices)) from None
            sheet = read(tabs[0], None)
        return read_cases(sheet, self.reading, self.description.by_position)

    def _stored_as(self) -> Source:
        if self.source is None:
            raise InputError("frame_corrections")
        return self.source

    def _corrected(self) -> CorrectedCases:
        """The store is read for every answer, since another Jinlin may have changed it."""
        if self.options.classic or not self.options.corrections:
            return CorrectedCases()
        source = self._stored_as()
        return corrected_cases(corrections_for(Source(source.path)), source, self.reading)

    def _model(self, corrected: CorrectedCases, progress: Progress) -> Model:
        classic, k = self.options.classic, self.options.k
        fitted_with, by_k = self._models.get(classic, (None, {}))
        if fitted_with != corrected:
            model = fit(corrected.added_to(self.table), Options(classic=classic), progress)
            by_k = {None: replace(model, remarks=corrected.notes)}
            self._models[classic] = corrected, by_k
        return by_k.get(k) or by_k.setdefault(k, replace(by_k[None], asked_k=k))


def open_table(source: TableLike | None = None, *, progress: Progress = silent, **options: Any) -> OpenTable:
    """A path, an address, or a pandas or Polars data frame. None opens the dating sample."""
    return OpenTable(source, Options().changed("table", options), progress)


def _sheet(
    given: TableLike, is_header: HeaderTest, tab: str | None, encoding: str | None, progress: Progress
) -> Sheet:
    if isinstance(given, str | Path):
        return read_sheet(expanded(given), is_header, tab, encoding, progress)
    from jinlin.core.sources.sheets.frames import sheet_of_frame  # loads Polars

    return sheet_of_frame(given)


def _description(sheet: Sheet, beside: str) -> Description:
    if beside != sheet.source and isfile(beside):  # noqa: PTH113
        return read_description(Path(beside))
    if file_name(sheet.source).casefold().startswith(TEXTBOOK_NAME):
        dating = read_description(SAMPLE_PATH.with_suffix(".toml"))
        if len(sheet.names) == len(dating.columns) + 1:
            return dating
    return Description()
