"""The answers to a table's cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from jinlin.core.parallel.threads import blocks
from jinlin.core.progress import Progress
from jinlin.core.results import Doubt, Evidence, Results, Value
from jinlin.core.tables.model.duplicates import row_keys
from jinlin.core.tables.model.evidence import doubts_of, evidence_of, nearest_rows
from jinlin.core.tables.model.fitting import Model
from jinlin.core.tables.reading.cases import Cases
from jinlin.core.tables.table import Table
from jinlin.core.workspace.table.corrections import CorrectedCases

VOTE_CELLS = 4_000_000  # shares held at once


@dataclass(frozen=True, eq=False, repr=False)
class TableResults(Results):
    model: Model
    cases: Cases
    first_shares: dict[int, np.ndarray]  # a long batch would need too much memory to keep them all

    def name(self, index: int) -> str:
        return str(index + 1)

    def values(self, index: int) -> dict[str, Value]:
        return self.model.table.named(self.model.table.decode(self.cases.cells[index]))

    def shares(self, index: int) -> np.ndarray:
        kept = self.first_shares.get(index)
        return self.model.vote(self.cases.cells[[index]]).confidence[0] if kept is None else kept

    def evidence(self, index: int, top: int | None = None) -> Evidence:
        return evidence_of(self.model, self.cases.cells[index], self.winners[index], top)

    def nearest_rows(self) -> Iterator[tuple[int, list[dict[str, Any]]]]:
        """Each answered case's index and neighbours. For many cases it is far faster than `evidence`."""
        table, answered = self.model.table, np.flatnonzero(self.winners >= 0)
        rows, distances = nearest_rows(self.model, self.cases.cells[answered])
        numbers = table.row_numbers[rows]
        labels = np.array(table.target.classes, object)[table.target.codes[rows]]
        for at, index in enumerate(answered.tolist()):
            nearest = zip(numbers[at].tolist(), labels[at].tolist(), distances[at].tolist(), strict=True)
            yield index, [{"row": row, "label": label, "distance": far} for row, label, far in nearest]

    def input_columns(self) -> dict[str, Any]:
        """As the file wrote them. Where it has no header, the table's names serve."""
        sheet, places = self.cases.sheet, self.cases.places
        if sheet is None:
            cases = [result.values for result in self]
            return {name: [case[name] for case in cases] for name in self.model.table.names}
        names = sheet.names if sheet.header_line else sorted(places, key=places.__getitem__)
        return {name: cells.series() for name, cells in zip(names, sheet.columns, strict=True)}


def predicted(
    model: Model, cases: Cases, corrected: CorrectedCases, inputs: Sequence[str | None], progress: Progress
) -> TableResults:
    target, count, usable = model.table.target, len(cases.cells), np.flatnonzero(cases.usable)
    winners, confidence, doubts = np.full(count, -1), np.full(count, np.nan), cases.unseen * int(Doubt.UNSEEN)
    corrections = np.where(cases.usable & ~cases.unseen, _corrections(model.table, cases, corrected), -1)
    first_shares: dict[int, np.ndarray] = {}
    for block in blocks(len(usable), VOTE_CELLS // len(target.classes)):

        def report(stage: str, done: int, _: int, start: int = block.start) -> None:
            progress(stage, start + done, len(usable))

        rows = usable[block]
        cells = cases.cells[rows]
        votes = model.vote(cells, report)
        winners[rows] = votes.winners
        doubts[rows] |= doubts_of(model, cells, votes)
        labels = np.where(corrections[rows] < 0, votes.winners, corrections[rows])
        confidence[rows] = votes.confidence[np.arange(len(rows)), labels]
        if not first_shares:
            first_shares = dict(zip(rows[:1000].tolist(), votes.confidence[:1000].copy(), strict=True))
    common = (target, model.classic, winners, corrections, confidence, doubts, cases.errors)
    return TableResults(*common, (*cases.notes, *model.notes), inputs, model, cases, first_shares)


def _corrections(table: Table, cases: Cases, corrected: CorrectedCases) -> np.ndarray:
    """(rows,) the code of the label that the user gave to the identical case, or -1."""
    if not corrected.labels:
        return np.full(len(cases.cells), -1)
    columns = range(len(table.columns))
    keys = row_keys(np.array([table.encode(case) for case in corrected.labels]), columns).tolist()
    codes = dict(zip(keys, map(table.target.code_of, corrected.labels.values()), strict=True))
    return np.array([codes.get(key, -1) for key in row_keys(cases.cells, columns).tolist()], int)
