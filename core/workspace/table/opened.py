"""A table opened with its description and its corrections: the way in for every question about it."""

from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from pathlib import Path

from jinlin.core.errors import InputError, Note
from jinlin.core.evaluation import Evaluation
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.address import is_address
from jinlin.core.sources.sheets.sheet import Sheet, read_sheet
from jinlin.core.store.corrections import Correction, add_correction, corrections_for, source_key
from jinlin.core.tables.description import Description, read_description
from jinlin.core.tables.model.accuracy import LONG_ROWS, cross_validated, held_out, tested_on
from jinlin.core.tables.model.evidence import Answer
from jinlin.core.tables.model.fitting import Model, Settings, fit
from jinlin.core.tables.model.search import load_trees
from jinlin.core.tables.reading.cases import Cases, heads_cases, one_case, read_cases
from jinlin.core.tables.reading.table import Reading, heads_a_table, read_table
from jinlin.core.tables.schema import Case
from jinlin.core.workspace.table.corrections import Lessons, lessons_from
from jinlin.core.workspace.table.results import Batch, answer_all

SAMPLE = Path(str(files("jinlin.data") / "dating.csv"))
TEXTBOOK_NAME = "datingtestset"


@dataclass(frozen=True)
class TableOptions:
    label: str | None = None
    sheet: str | None = None
    header: bool | None = None
    encoding: str | None = None
    use: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()


class OpenTable:
    def __init__(
        self,
        source: str | None,
        sheet: Sheet,
        options: TableOptions,
        description: Description,
        reading: Reading,
    ) -> None:
        self.source = source
        self.sheet = sheet.tab
        self.key = source_key(source, sheet.tab)
        self._other_keys = {source_key(source, tab) for tab in sheet.tabs} - {self.key}
        self.name = _file_name(source or str(SAMPLE))
        self.is_sample = source is None
        self.options = options
        self.description = description
        self.reading = reading
        self.table = reading.table
        self.all_columns = reading.names
        self.left_out: dict[str, Note] = reading.left_out
        self.notes = reading.notes
        # For classic and for learned: the lessons that it was fitted with, and its models by k.
        self._models: dict[bool, tuple[Lessons, dict[int | None, Model]]] = {}

    def model(self, settings: Settings, progress: Progress = silent) -> Model:
        """Its `notes` tell of a lowered k, and of corrections that no longer fit."""
        return self._model(settings, self._lessons(settings), progress)

    def answer(self, case: Case, settings: Settings, progress: Progress = silent) -> Answer:
        lessons = self._lessons(settings)
        return _answer(self._model(settings, lessons, progress), lessons, case)

    def correct(self, case: Case, label: str) -> Correction:
        if label not in self.table.classes:
            raise InputError("no_such_label", label=label, labels=self.table.classes)
        names = (column.name for column in self.table.columns)
        return add_correction(self.key, dict(zip(names, case, strict=True)), label)

    def evaluate(
        self, settings: Settings, test: str | None = None, progress: Progress = silent
    ) -> tuple[Evaluation, Model]:
        """The accuracy, and the model of the whole table. Corrections take no part."""
        cases = self._cases(test, progress) if test else None
        model = self._model(settings, Lessons({}), progress)
        if cases:
            return tested_on(model, cases, self.description, progress), model
        return (held_out if settings.classic else cross_validated)(self.table, settings, progress), model

    def predict_file(self, source: str, settings: Settings, progress: Progress = silent) -> Batch:
        return self._batch(self._cases(source, progress), settings, progress)

    def predict_case(self, case: Case, settings: Settings, progress: Progress = silent) -> Batch:
        """A batch of one, for export."""
        return self._batch(one_case(case, self.table), settings, progress)

    def _batch(self, cases: Cases, settings: Settings, progress: Progress) -> Batch:
        lessons, source = self._lessons(settings), self.source or str(SAMPLE)
        model = self._model(settings, lessons, progress)
        inputs = (source, str(Path(source).with_suffix(".toml")), cases.sheet.source)
        return answer_all(cases, model, lessons, inputs, partial(_answer, model, lessons), progress)

    def _cases(self, source: str, progress: Progress) -> Cases:
        """The table's own sheet and encoding serve the second file too, where they fit it."""
        read = partial(read_sheet, source, partial(heads_cases, self.reading), progress=progress)
        try:
            sheet = read()
        except InputError as error:
            if error.note.code not in ("which_sheet", "damaged_text"):
                raise
            tab = self._cases_tab(source, error.note) if error.note.code == "which_sheet" else None
            sheet = read(tab, self.options.encoding)
        return read_cases(sheet, self.reading, self.description.by_position)

    def _cases_tab(self, source: str, question: Note) -> str:
        """In the table's own workbook, the one other sheet. In another, the one named by `--sheet`."""
        is_own = source_key(source, self.sheet) == self.key
        tabs = [
            tab
            for tab in question.details["sheets"]
            if (tab != self.sheet if is_own else tab == self.options.sheet)
        ]
        if len(tabs) != 1:
            raise InputError("cases_sheets", **question.details)
        return str(tabs[0])

    def _lessons(self, settings: Settings) -> Lessons:
        if settings.classic:
            return Lessons({})
        # Those of a sheet that has gone count too, since it was most likely renamed.
        stored = corrections_for(source_key(self.source))
        own = [
            each
            for each in stored
            if (each.source not in self._other_keys if self.sheet else each.source == self.key)
        ]
        return lessons_from(own, self.reading)

    def _model(self, settings: Settings, lessons: Lessons, progress: Progress) -> Model:
        fitted_with, by_k = self._models.get(settings.classic, (None, {}))
        if fitted_with != lessons:
            model = fit(lessons.added_to(self.table), replace(settings, k=None), progress)
            by_k = {None: replace(model, remarks=lessons.notes)}
            self._models[settings.classic] = lessons, by_k
        if settings.k is not None and settings.k not in by_k:
            by_k[settings.k] = by_k[None].with_k(settings.k)
        return by_k[settings.k]


def open_table(
    source: str | None, options: TableOptions | None = None, progress: Progress = silent
) -> OpenTable:
    """None opens the dating sample."""
    options, path = options or TableOptions(), str(SAMPLE if source is None else source)
    is_header = heads_a_table if options.header is None else lambda row: options.header
    sheet = read_sheet(path, is_header, options.sheet, options.encoding if source else None, progress)
    if len(sheet) > LONG_ROWS:
        load_trees()
    description = _description(sheet)
    reading = read_table(sheet, description, options.label, options.use, options.ignore, progress)
    return OpenTable(None if source is None else path, sheet, options, description, reading)


def _answer(model: Model, lessons: Lessons, case: Case) -> Answer:
    answer, label = model.answer(case), lessons.labels.get(tuple(case))
    return answer if label is None else replace(answer, label=label, corrected=label)


def _description(sheet: Sheet) -> Description:
    if not is_address(sheet.source):
        beside = Path(sheet.source).with_suffix(".toml")
        if beside != Path(sheet.source) and beside.is_file():
            return read_description(beside)
    if _file_name(sheet.source).casefold().startswith(TEXTBOOK_NAME):
        dating = read_description(SAMPLE.with_suffix(".toml"))
        if len(sheet.names) == len(dating.columns) + 1:
            return dating
    return Description()


def _file_name(source: str) -> str:
    if not is_address(source):
        return Path(source).name
    from urllib.parse import unquote, urlsplit

    return unquote(urlsplit(source).path.rpartition("/")[2]) or source
