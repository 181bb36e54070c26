"""Answers with their evidence, for cases and articles alike. One case is a batch of one."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntFlag
from functools import cached_property
from typing import Any

import numpy as np

from jinlin.core.errors import Note
from jinlin.core.target import Target

# A number, a category's name, or None for a value that was not given.
Value = float | str | None
Case = tuple[Value, ...]


class Doubt(IntFlag):
    """Why a result is unsure."""

    TIED = 1
    CLOSE = 2  # no label leads clearly
    UNLIKE = 4  # far from every known example
    UNSEEN = 8  # it names a category that the table lacks


@dataclass(frozen=True)
class Neighbour:
    name: str  # a row's number, or an article's path in its library
    label: str
    distance: float
    vote: float  # its share of the votes
    corrected: bool  # it is one of the user's corrections
    row: int = 0  # in a table: its data row, from 1; 0 for a correction
    case: Case = ()

    @property
    def similarity(self) -> float:
        """An article's cosine, since its distance is 1 − cosine."""
        return round(1 - self.distance, 12)


@dataclass(frozen=True)
class Evidence:
    neighbours: tuple[Neighbour, ...]
    deciding: dict[str, float]  # columns or words, the strongest first, each with its share
    faint: tuple[str, ...] = ()  # columns that hardly matter anywhere in the table


@dataclass(frozen=True, repr=False)
class Result:
    """One row of `Results`. The evidence is worked out when it is first asked for."""

    batch: "Results"
    index: int
    name: str  # the case's number, or the article's name
    label: str | None  # the user's correction if there is one, else `voted`
    voted: str | None  # None when it cannot be answered, or nothing speaks for any label
    confidence: float  # in the label; 0 without one
    doubts: Doubt
    unsure: bool
    corrected: bool
    error: Note | None = field(compare=False)

    @cached_property
    def case(self) -> Case:
        return tuple(self.values.values())

    @cached_property
    def values(self) -> dict[str, Value]:
        return self.batch.values(self.index)

    @cached_property
    def shares(self) -> dict[str, float]:
        """The model's confidence in each label, the highest first."""
        if self.error:
            return {}
        shares = zip(self.batch.target.classes, self.batch.shares(self.index).tolist(), strict=True)
        return dict(sorted(shares, key=lambda pair: (pair[0] != self.voted, -pair[1])))

    @cached_property
    def evidence(self) -> Evidence:
        return self.nearest(None)

    def nearest(self, top: int | None) -> Evidence:
        """The evidence with that many neighbours, be they voters or not."""
        return Evidence((), {}) if self.voted is None else self.batch.evidence(self.index, top)

    @property
    def neighbours(self) -> tuple[Neighbour, ...]:
        return self.evidence.neighbours

    def __repr__(self) -> str:
        shown = ("name", "error") if self.error else ("name", "label", "confidence", "unsure")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


@dataclass(frozen=True, eq=False, repr=False)
class Results(Sequence[Result]):
    """In the order of the input. Each array is (results,), and a code of -1 means none."""

    target: Target
    classic: bool  # confidences are then bare shares of the votes, or cosines
    winners: np.ndarray  # codes, by the vote
    corrections: np.ndarray  # codes, as the user gave them to the identical case or text
    confidence: np.ndarray  # in the label; NaN with an error
    doubts: np.ndarray
    errors: dict[int, Note]  # why an input could not be answered
    notes: tuple[Note, ...]
    inputs: Sequence[str | None]  # the files that an export must not replace

    def __len__(self) -> int:
        return len(self.winners)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        codes = self.codes[index], self.winners[index]
        label, voted = (self.target.classes[code] if code >= 0 else None for code in codes)
        name, error, corrected = self.name(index), self.errors.get(index), bool(self.corrections[index] >= 0)
        confidence = float(self.confidence[index]) if label else 0.0
        doubts, unsure = Doubt(int(self.doubts[index])), bool(self.unsure[index])
        return Result(self, index, name, label, voted, confidence, doubts, unsure, corrected, error)

    def __repr__(self) -> str:
        return f"<{len(self):,} results, {self.unsure.sum():,} unsure>"

    @cached_property
    def codes(self) -> np.ndarray:
        return np.where(self.corrections >= 0, self.corrections, self.winners)

    @cached_property
    def unsure(self) -> np.ndarray:
        return (self.corrections < 0) & ((self.doubts > 0) | (self.winners < 0))

    @property
    def sizes(self) -> dict[str, int]:
        """How many got each label, the commonest first."""
        sizes = np.bincount(self.codes[self.codes >= 0])
        commonest = np.argsort(-sizes, kind="stable")
        return {self.target.classes[code]: int(sizes[code]) for code in commonest if sizes[code]}

    def least_sure(self, count: int) -> list[Result]:
        """The unsure first. Those that have an error, or that the user has settled, are passed over."""
        rows = np.flatnonzero(~np.isnan(self.confidence) & (self.corrections < 0))
        return [self[row] for row in rows[np.lexsort((self.confidence[rows], ~self.unsure[rows]))[:count]]]

    def values(self, index: int) -> dict[str, Value]:
        """A case's values by column. An article has none."""
        return {}

    @abstractmethod
    def name(self, index: int) -> str: ...

    @abstractmethod
    def shares(self, index: int) -> np.ndarray:
        """(classes,) the confidence in each."""

    @abstractmethod
    def evidence(self, index: int, top: int | None) -> Evidence: ...

    @abstractmethod
    def input_columns(self) -> dict[str, Any]:
        """What an export shows of the inputs: lists or Polars series, by heading."""
