"""What the user has chosen on the what-if screen, and the way back through it."""

from dataclasses import dataclass, replace

from jinlin.core import Case, Options, Value


@dataclass(frozen=True)
class State:
    case: Case
    options: Options
    axes: tuple[int, int]  # the map's columns, across and up; the same twice in a one-column table
    locked: frozenset[int] = frozenset()
    goal: str | None = None  # None follows the answer

    def with_value(self, column: int, value: Value) -> "State":
        return replace(self, case=(*self.case[:column], value, *self.case[column + 1 :]))

    def with_next_axis(self, axis: int, order: list[int]) -> "State":
        """The next column on one axis. With only two columns, the axes swap."""
        own, other = self.axes[axis], self.axes[1 - axis]
        after = order.index(own) + 1
        ahead = [column for column in order[after:] + order[:after] if column not in self.axes]
        own, other = (ahead[0], other) if ahead else (other, own)
        return replace(self, axes=(other, own) if axis else (own, other))


class UndoHistory:
    """A run of the same key on the same column is one step to undo, however long the key was held."""

    def __init__(self, first: State) -> None:
        self.first = self.now = first
        self._past: list[State] = []
        self._run: object = None

    def go(self, state: State, run: object = None) -> None:
        if state == self.now:
            return
        if run is None or run != self._run:
            self._past.append(self.now)
        self.now, self._run = state, run

    def undo(self) -> None:
        if self._past:
            self.now, self._run = self._past.pop(), None
