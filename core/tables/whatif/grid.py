"""The values that what-if offers for a column: round numbers inside the observed range."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor, log10

import numpy as np

from jinlin.core.results import Value
from jinlin.core.tables.column import Column

SUGGESTION_STEPS = 1000  # at least this many across a range, so that rounding adds little to a cost
SLIDER_STEPS = 50
SHOWN_DIGITS = 12  # a value with more would not be retyped as it is


@dataclass(frozen=True)
class Grid:
    """The numbers `n * size / scale` for whole n from `first` to `last`.

    Dividing two whole numbers gives the very float that typing the decimal gives; `n * 0.1` does not.
    """

    size: float
    scale: float
    first: int
    last: int

    def values(self) -> np.ndarray:
        return (float(self.first) + np.arange(self.last - self.first + 1)) * self.size / self.scale


@lru_cache(256)  # asked for every value that is drawn
def grid_of(column: Column, steps: int = SUGGESTION_STEPS, multiples: tuple[int, ...] = (1,)) -> Grid:
    """The coarsest round grid with that many steps, but no finer than the column's own cells."""
    if not column.is_number:
        return Grid(1.0, 1.0, 0, len(column.choices) - 1)
    span = span_of(column)
    finest = max(abs(column.low), abs(column.high)) * 10.0 ** (2 - SHOWN_DIGITS)
    wanted = max(span / steps, min(10.0**-column.decimals, span), finest) * (1 + 1e-9)
    power = floor(log10(wanted))
    multiple = max(m for m in (1, *multiples) if m == 1 or m * 10.0**power <= wanted)
    size, scale = multiple * 10.0 ** max(power, 0), 10.0 ** max(-power, 0)
    first, last = ceil(column.low * scale / size - 1e-9), floor(column.high * scale / size + 1e-9)
    return Grid(size, scale, first, max(first, last))


def span_of(column: Column) -> float:
    """The change that costs 1."""
    return column.high - column.low or 1.0 if column.is_number else 1.0


def varied(case: np.ndarray, columns: int | list[int], values: np.ndarray) -> np.ndarray:
    """(values, columns of the case): copies of the case, each with other cells in these columns."""
    cases = np.tile(case, (len(values), 1))
    cases[:, columns] = values
    return cases


def stops_of(column: Column) -> np.ndarray:
    """(stops,) the cells that a slider rests on, ascending."""
    return grid_of(column, SLIDER_STEPS, (2, 5)).values()


def nudged(column: Column, value: Value, steps: int) -> Value:
    """The value so many stops along. Categories cycle; a value that was not given starts in the middle."""
    stops, cell = stops_of(column), column.encode(value)
    if np.isnan(cell):
        return column.decode(stops[len(stops) // 2 if column.is_number else 0])
    if not column.is_number:
        return column.decode((cell + np.sign(steps)) % len(stops))
    ahead = stops[stops > cell] if steps > 0 else stops[stops < cell][::-1]
    return column.decode(ahead[: abs(steps)][-1]) if len(ahead) else value
