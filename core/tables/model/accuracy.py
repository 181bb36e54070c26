"""How often a table's model is right on rows that it has not seen."""

from dataclasses import replace

import numpy as np

from jinlin.core.errors import InputError, note
from jinlin.core.evaluation import Evaluation, assign_folds, cross_validate, evaluation_of
from jinlin.core.options import Options
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.sheets.sheet import lines_note
from jinlin.core.tables.model.duplicates import distinct_values, runs_of, table_keys
from jinlin.core.tables.model.fitting import Model, fit
from jinlin.core.tables.reading.cases import Cases
from jinlin.core.tables.table import Table

HELD_OUT = 10  # classic tests on one row in this many
# Testing every row of a table both long and wide would take hours, and tell no more than a sample.
LONG_ROWS, WIDE_COLUMNS, TESTED_ROWS = 50_000, 6, 10_000
FEW_VALUES = 20


def held_out(table: Table, options: Options, progress: Progress = silent) -> Evaluation:
    """The textbook's test. As there, the columns are scaled by the ranges of the whole table."""
    cut = max(len(table) // HELD_OUT, 1)
    known, truth = table.take(slice(cut, None)), table.target.take(slice(cut))
    answered = fit(known, options, progress).vote(table.cells[:cut], progress).winners
    notes = [note("holdout_one_class")] if cut >= 5 and np.ptp(truth.codes) == 0 else []
    return evaluation_of("holdout", truth, answered, known.target, table.row_numbers[:cut], notes)


def cross_validated(table: Table, options: Options, progress: Progress = silent) -> Evaluation:
    rows, runs = len(table), runs_of(table)
    groups = table_keys(table)
    repeats = rows - len(np.unique(groups))
    notes = [note("repeats_together", count=repeats)] if repeats else []
    if repeats and _repeats_must_occur(distinct_values(table, runs), rows - repeats):
        groups, notes = np.argsort(runs.order), [note("repeats_by_chance", count=repeats)]
    tested = np.ones(rows, bool)
    if rows > LONG_ROWS and len(table.columns) > WIDE_COLUMNS:
        tested = np.isin(np.arange(rows), runs.sample(TESTED_ROWS))
        notes.append(note("tested_sample", count=TESTED_ROWS, rows=rows))
    done, total = 0, int(tested.sum())

    def answer(known: np.ndarray, asked: np.ndarray) -> np.ndarray:
        nonlocal done

        def report(stage: str, so_far: int, _: int) -> None:
            progress("testing", done + (so_far if stage == "predicting" else 0), total)

        winners, chosen = np.zeros(len(asked), int), tested[asked]
        model = fit(table.take(known), options, report)
        winners[chosen] = model.vote(table.cells[asked[chosen]], report).winners
        done += int(chosen.sum())
        return winners

    answered = cross_validate(assign_folds(table.target.codes, groups), answer)[tested]
    truth, names = table.target.take(tested), table.row_numbers[tested]
    return evaluation_of("folds", truth, answered, table.target, names, notes)


def tested_on(model: Model, cases: Cases, progress: Progress = silent) -> Evaluation:
    table, sheet, target = model.table, cases.sheet, model.table.target
    if sheet is None or target.name not in cases.places:
        raise InputError("test_unlabelled", path=sheet.source if sheet else "list", column=target.name)
    texts, codes = sheet.columns[cases.places[target.name]].distinct
    names = target.names
    labels = [names.get(text, text) for text in texts]
    new = sorted(set(labels) - {"", *target.classes})
    if not set(labels) & set(target.classes):
        raise InputError("test_other_labels", path=sheet.source, found=new[:10], labels=target.classes[:10])
    truth = target.extended(new)
    truth = replace(truth, codes=np.array(list(map(truth.code_of, labels)))[codes])
    notes = [*cases.notes, *([note("test_new_labels", path=sheet.source, labels=new[:10])] if new else [])]
    if (unlabelled := cases.usable & (truth.codes < 0)).any():
        notes.append(lines_note("rows_unlabelled", sheet.source, sheet.lines[unlabelled]))
    rows = np.flatnonzero(cases.usable & (truth.codes >= 0))
    if seen := int(np.isin(table_keys(replace(table, cells=cases.cells[rows])), table_keys(table)).sum()):
        notes.append(note("test_overlap", path=sheet.source, count=seen))
    answered = model.vote(cases.cells[rows], progress).winners
    return evaluation_of("test", truth.take(rows), answered, target, rows + 1, notes)


def _repeats_must_occur(values: np.ndarray, different_rows: int) -> bool:
    """Whether the columns allow so few combinations that new cases will repeat known rows too."""
    return bool(values.max() <= FEW_VALUES and values.prod(dtype=float) <= 2 * different_rows)
