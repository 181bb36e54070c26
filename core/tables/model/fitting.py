"""A table made ready to answer: its metric, its index and its voting rule."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from jinlin.core.errors import Note, note
from jinlin.core.options import Options
from jinlin.core.progress import Progress, silent
from jinlin.core.tables.model.duplicates import SAMPLE_ROWS, distinct_values, repeats_are_copies, runs_of
from jinlin.core.tables.model.metric import classic_metric, has_rare_categories, unweighted_metric
from jinlin.core.tables.model.neighbours import Index, Neighbours
from jinlin.core.tables.model.tuning import LeaveOneOut, leave_one_out
from jinlin.core.tables.model.vote import Rule, Votes, count_votes
from jinlin.core.tables.model.weights import learn_weights
from jinlin.core.tables.table import Table

CLASSIC_K = 3
TUNING_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Model:
    table: Table
    neighbours: Neighbours
    tuning: LeaveOneOut | None  # None for classic, which learns nothing
    asked_k: int | None
    remarks: tuple[Note, ...] = ()

    @property
    def classic(self) -> bool:
        return self.tuning is None

    @cached_property
    def rule(self) -> Rule:
        k = self.asked_k and min(self.asked_k, len(self.table))
        return self.tuning.best_rule(k) if self.tuning else Rule(k or min(CLASSIC_K, len(self.table)))

    @property
    def k(self) -> int:
        return self.rule.k

    @cached_property
    def weights(self) -> np.ndarray:
        """(columns,) shares that sum to 1."""
        weights = self.neighbours.metric.weights
        return weights / weights.sum()

    @cached_property
    def most_telling(self) -> list[int]:
        """The columns, heaviest first."""
        return np.argsort(-self.weights, kind="stable").tolist()

    @property
    def notes(self) -> tuple[Note, ...]:
        asked = self.asked_k or (CLASSIC_K if self.classic else self.k)
        lowered = [note("k_lowered", asked=asked, k=self.k)] if asked > self.k else []
        return (*lowered, *self.remarks)

    def prepare(self) -> None:
        """Get ready for many small queries."""
        self.neighbours.prepare()

    def vote(self, cells: np.ndarray, progress: Progress = silent) -> Votes:
        """cells is (queries, columns), with NaN where a question was skipped."""
        count, target, rule = len(cells), self.table.target, self.rule
        confidence = np.zeros((count, len(target.classes)))
        votes = Votes(np.zeros(count, np.intp), confidence, np.zeros(count, bool), np.zeros(count))

        def decide(index: Index, asked: np.ndarray, points: np.ndarray) -> int:
            for part, found in index.with_ties(points, rule.k, rule.k + 1):
                counted = count_votes(found, rule, target)
                for field in fields(Votes):
                    getattr(votes, field.name)[asked[part]] = getattr(counted, field.name)
            return len(asked)

        done = 0
        for decided in self.neighbours.each(cells, decide):
            done += decided
            progress("predicting", done, count)
        return votes


def fit(table: Table, options: Options, progress: Progress = silent) -> Model:
    progress("learning", 0, 0)
    runs = runs_of(table)
    if options.classic:
        return Model(table, Neighbours(table, classic_metric(table), runs), None, options.k)
    rows = runs.sample(SAMPLE_ROWS)
    sample, copies = table.take(rows), repeats_are_copies(distinct_values(table, runs), len(table))
    # Hold half of the rows out and learn on those, so that target encoding does not leak their labels.
    may_leak = has_rare_categories(table)
    training = len(rows) // 2 if may_leak else len(rows)
    metric = unweighted_metric(table, rows, rows[:training] if may_leak else None)
    weights = learn_weights(metric, sample.cells, sample.target.codes, training, copies, progress)
    neighbours = Neighbours(table, replace(metric, weights=weights), runs)
    tuning = leave_one_out(neighbours, sample.take(slice(min(training, TUNING_ROWS))), copies, progress)
    if may_leak:  # answers use every row's label
        neighbours = Neighbours(table, replace(unweighted_metric(table, rows), weights=weights), runs)
    return Model(table, neighbours, tuning, options.k)
