"""The answers to a file of cases."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from jinlin.core.errors import Note
from jinlin.core.parallel.threads import blocks
from jinlin.core.progress import Progress
from jinlin.core.tables.model.duplicates import row_keys
from jinlin.core.tables.model.evidence import Answer, close_votes, unlike_cases
from jinlin.core.tables.model.fitting import Model
from jinlin.core.tables.reading.cases import Cases
from jinlin.core.tables.schema import Case
from jinlin.core.workspace.table.corrections import Lessons

VOTE_CELLS = 4_000_000  # shares held at once


@dataclass(frozen=True, eq=False)
class Batch:
    """Every array is (rows,), in the order of the file."""

    inputs: tuple[str, ...]  # the files that an export must not replace
    cases: Cases
    model: Model
    labels: np.ndarray  # indices into the classes; -1 for a row that is in `cases.errors`
    confidence: np.ndarray  # the model's, in that label
    unsure: np.ndarray
    corrected: np.ndarray
    answer: Callable[[Case], Answer]

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.cases.notes, *self.model.notes)

    def case(self, index: int) -> Case:
        return self.model.table.decode(self.cases.cells[index])

    def least_sure(self, count: int) -> list[tuple[int, Answer]]:
        """Data rows, from 1, with their answers. Those that the user has settled are passed over."""
        open_rows = np.flatnonzero((self.labels >= 0) & ~self.corrected)
        rows = open_rows[np.lexsort((self.confidence[open_rows], ~self.unsure[open_rows]))[:count]]
        return [(row + 1, self.answer(self.case(row))) for row in rows.tolist()]


def answer_all(
    cases: Cases,
    model: Model,
    lessons: Lessons,
    inputs: tuple[str, ...],
    answer: Callable[[Case], Answer],
    progress: Progress,
) -> Batch:
    table, count = model.table, len(cases.cells)
    labels, confidence, unsure = np.full(count, -1), np.full(count, np.nan), np.ones(count, bool)
    taught = _taught(cases, model, lessons)
    usable = np.flatnonzero(cases.usable)
    for block in blocks(len(usable), VOTE_CELLS // len(table.classes)):

        def report(stage: str, done: int, _: int, start: int = block.start) -> None:
            progress(stage, start + done, len(usable))

        rows = usable[block]
        cells = cases.cells[rows]
        votes = model.vote(cells, report)
        labels[rows] = np.where(taught[rows] < 0, votes.winners, taught[rows])
        confidence[rows] = votes.confidence[np.arange(len(rows)), labels[rows]]
        doubted = votes.tied | close_votes(votes) | unlike_cases(table, model.rule, cells, votes)
        unsure[rows] = (doubted | cases.unseen[rows]) & (taught[rows] < 0)
    return Batch(inputs, cases, model, labels, confidence, unsure, (taught >= 0) & (labels >= 0), answer)


def _taught(cases: Cases, model: Model, lessons: Lessons) -> np.ndarray:
    """(rows,) the class that the user gave to the identical case, or -1."""
    if not lessons.labels:
        return np.full(len(cases.cells), -1)
    table, columns = model.table, range(cases.cells.shape[1])
    keys = row_keys(np.array([table.encode(case) for case in lessons.labels]), columns).tolist()
    taught = dict(zip(keys, map(table.classes.index, lessons.labels.values()), strict=True))
    return np.array([taught.get(key, -1) for key in row_keys(cases.cells, columns).tolist()])
