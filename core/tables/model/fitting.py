"""A table made ready to answer: its metric, its index and its voting rule."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from jinlin.core.errors import InputError, Note, note
from jinlin.core.progress import Progress, silent
from jinlin.core.tables.model.duplicates import (
    SAMPLE_ROWS,
    Runs,
    distinct_values,
    repeats_are_copies,
    runs_of,
)
from jinlin.core.tables.model.evidence import (
    FAINT,
    Answer,
    Neighbour,
    close_votes,
    deciding_columns,
    unlike_cases,
)
from jinlin.core.tables.model.metric import classic_metric, even_metric, has_thin_categories
from jinlin.core.tables.model.neighbours import Found, Index, Neighbours
from jinlin.core.tables.model.tuning import Trial, leave_one_out
from jinlin.core.tables.model.vote import Rule, Votes, count_votes, vote_weights
from jinlin.core.tables.model.weights import learn_weights
from jinlin.core.tables.schema import Case, Table

CLASSIC_K = 3
TRIAL_ROWS = 1000  # that k and the confidence are tuned on
TIED_ROWS_LISTED = 10  # beyond the k-th


@dataclass(frozen=True)
class Settings:
    classic: bool = False
    k: int | None = None  # None: 3 for classic, otherwise learned


@dataclass(frozen=True, eq=False)
class Model:
    table: Table
    settings: Settings
    rule: Rule
    neighbours: Neighbours
    trial: Trial | None  # None for classic, which learns nothing
    remarks: tuple[Note, ...] = ()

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
        asked = self.settings.k or (CLASSIC_K if self.settings.classic else self.k)
        lowered = [note("k_lowered", asked=asked, k=self.k)] if asked > self.k else []
        return (*lowered, *self.remarks)

    def with_k(self, k: int) -> "Model":
        settings = replace(self.settings, k=k)
        return replace(self, settings=settings, rule=_rule(self.table, settings, self.trial))

    def prepare(self) -> None:
        """Get ready for many small queries."""
        self.neighbours.prepare()

    def vote(self, cells: np.ndarray, progress: Progress = silent) -> Votes:
        """cells is (queries, columns), with NaN where a question was skipped."""
        count, classes = len(cells), len(self.table.classes)
        by_class = (count, classes)
        votes = Votes(
            np.zeros(count, np.intp),
            np.zeros(by_class),
            np.zeros(count, bool),
            np.zeros(by_class),
            np.zeros(count),
        )

        def decide(index: Index, asked: np.ndarray, points: np.ndarray) -> int:
            for part, found in index.with_ties(points, self.k, self.k + 1):
                counted = count_votes(found, self.rule, classes)
                for field in fields(Votes):
                    getattr(votes, field.name)[asked[part]] = getattr(counted, field.name)
            return len(asked)

        done = 0
        for decided in self.neighbours.each(cells, decide):
            done += decided
            progress("predicting", done, count)
        return votes

    def nearest_rows(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Row indices and distances of each query's k nearest rows, both (queries, k)."""
        rows, distances = np.zeros((len(cells), self.k), np.intp), np.zeros((len(cells), self.k))

        def collect(index: Index, asked: np.ndarray, points: np.ndarray) -> None:
            found = index.nearest(points, self.k)
            listed, sources = _first_rows(index, found, found.counts, self.k)
            rows[asked] = listed.reshape(-1, self.k)
            distances[asked] = found.distances.ravel()[sources].reshape(-1, self.k)

        list(self.neighbours.each(cells, collect))
        return rows, distances

    def answer(self, case: Case) -> Answer:
        """The model's own answer. `OpenTable.answer` adds the user's corrections."""
        table, cells = self.table, self.table.encode(case)

        def search(index: Index, asked: np.ndarray, points: np.ndarray) -> tuple[Index, Found]:
            return index, next(index.with_ties(points, self.k, self.k + 1))[1]

        ((index, found),) = self.neighbours.each(cells[None], search)
        votes = count_votes(found, self.rule, len(table.classes))
        winner = int(votes.winners[0])
        places, limit = found.places(self.k), self.k + TIED_ROWS_LISTED
        weights = vote_weights(found, places, self.rule.decay)
        # Of many tied rows, each label gets its share of the list, so that the list looks like the vote.
        listed = np.minimum(found.counts, np.ceil(places * limit / self.k).astype(int))
        rows, sources = _first_rows(index, found, listed, limit)
        distances, shares = found.distances[0, sources], (weights / found.counts / weights.sum())[0, sources]
        neighbours = [
            Neighbour(
                int(table.row_numbers[row]),
                table.classes[table.labels[row]],
                float(distance),
                table.decode(table.cells[row]),
                float(share),
            )
            for row, distance, share in zip(rows, distances, shares, strict=True)
        ]
        whole = self.neighbours.whole
        backers = self.neighbours.metric.points(table.cells[rows[table.labels[rows] == winner]])
        # The index is in hash order, so its first points are a fair sample.
        rivals = whole.search.points[:TRIAL_ROWS][whole.labels[:TRIAL_ROWS] != winner]
        return Answer(
            case=tuple(case),
            label=table.classes[winner],
            voted=table.classes[winner],
            confidence=float(votes.confidence[0, winner]),
            shares=tuple(votes.confidence[0].tolist()),
            neighbours=tuple(sorted(neighbours, key=lambda near: (round(near.distance, 9), near.row))),
            deciding=deciding_columns(self.neighbours.metric, cells, backers, rivals),
            tied=bool(votes.tied[0]),
            close=bool(close_votes(votes)[0]),
            unlike=bool(unlike_cases(table, self.rule, cells[None], votes)[0]),
            faint=tuple(np.flatnonzero(self.weights < FAINT * self.weights.max()).tolist()),
            classic=self.settings.classic,
        )


def fit(table: Table, settings: Settings, progress: Progress = silent) -> Model:
    progress("learning", 0, 0)
    runs = runs_of(table)
    if settings.classic:
        neighbours, trial = Neighbours(table, classic_metric(table), runs), None
    else:
        neighbours, trial = _learn(table, runs, progress)
    return Model(table, settings, _rule(table, settings, trial), neighbours, trial)


def _learn(table: Table, runs: Runs, progress: Progress) -> tuple[Neighbours, Trial]:
    sample = runs.sample(SAMPLE_ROWS)
    cells, labels = table.cells[sample], table.labels[sample]
    copies = repeats_are_copies(distinct_values(table, runs), len(table.labels))
    # A thin category would vouch for its own rows, so learn on rows that had no say in where it lies.
    thin = has_thin_categories(table)
    judged = len(sample) // 2 if thin else len(sample)
    metric = even_metric(table, sample, sample[:judged] if thin else None)
    weights = learn_weights(metric, cells, labels, judged, copies, progress)
    neighbours = Neighbours(table, replace(metric, weights=weights), runs)
    tried = slice(min(judged, TRIAL_ROWS))
    trial = leave_one_out(neighbours, cells[tried], labels[tried], len(table.classes), copies, progress)
    if thin:
        neighbours = Neighbours(table, replace(even_metric(table, sample), weights=weights), runs)
    return neighbours, trial


def _rule(table: Table, settings: Settings, trial: Trial | None) -> Rule:
    if settings.k is not None and settings.k < 1:
        raise InputError("k_too_small", k=settings.k)
    k = settings.k and min(settings.k, len(table.labels))
    return trial.best_rule(k) if trial else Rule(k or min(CLASSIC_K, len(table.labels)))


def _first_rows(index: Index, found: Found, counts: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Runs spelt out as each query's first rows: row indices, and the flat place of each one's run."""
    taken = np.diff(np.cumsum(counts, axis=1).clip(max=limit), axis=1, prepend=0).ravel()
    sources = np.repeat(np.arange(len(taken)), taken)
    within = np.arange(len(sources)) - (np.cumsum(taken) - taken)[sources]
    return index.runs.order[index.runs.starts[found.runs.ravel()[sources]] + within], sources
