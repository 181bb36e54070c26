"""What is predicted, for tables and articles alike. It owns the vote, the loss and what-if's goal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from jinlin.data.messages import worded

_PRIOR_ROWS = 5  # target encoding starts each category with this many rows of the overall class shares
_ENCODED_CLASSES = 8


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    classes: tuple[str, ...]  # sorted, so that the examples' order does not matter; corrections may add more
    codes: np.ndarray  # (examples,) indices into classes
    titles: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by label, then by language
    spellings: Mapping[str, str] = field(default_factory=dict)  # other ways in which files write a label

    @classmethod
    def of(cls, labels: Sequence[str], name: str = "") -> "Target":
        return cls(name, (), np.empty(0, np.intp)).extended(labels)

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: np.ndarray | slice) -> "Target":
        return replace(self, codes=self.codes[rows])

    def extended(self, labels: Sequence[str]) -> "Target":
        """With more examples. New classes come last, so that the known ones keep their codes."""
        wider = replace(self, classes=(*self.classes, *sorted(set(labels) - set(self.classes))))
        return replace(wider, codes=np.append(self.codes, np.fromiter(map(wider.code_of, labels), np.intp)))

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The number of examples of each class."""
        return dict(zip(self.classes, np.bincount(self.codes, None, len(self.classes)).tolist(), strict=True))

    @cached_property
    def _code_by_label(self) -> dict[str | None, int]:
        return {label: code for code, label in enumerate(self.classes)}

    def code_of(self, label: str | None) -> int:
        """-1 for no label, or an unknown one."""
        return self._code_by_label.get(label, -1)

    def label_at(self, example: int) -> str:
        return self.classes[self.codes[example]]

    def title(self, label: str) -> str:
        return worded(self.titles.get(label, {}), label)

    @property
    def names(self) -> dict[str, str]:
        """The label for each title, spelling and label. A label always stands for itself."""
        titles = {title: label for label, wording in self.titles.items() for title in wording.values()}
        aliases = (titles | dict(self.spellings)).items()
        others = {name: label for name, label in aliases if self.code_of(name) < 0}
        return {label: label for label in self.classes} | others

    def vote(self, codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each class's share (queries, classes) of the weights. Both are (queries, neighbours)."""
        count = len(self.classes)
        bins = codes + count * np.arange(len(weights))[:, None]
        sums = np.bincount(bins.ravel(), weights.ravel(), count * len(weights)).reshape(-1, count)
        return sums / sums.sum(axis=1, keepdims=True)

    def loss(self, shares: np.ndarray) -> float:
        """The Brier score, summed, of shares (examples, classes) that were voted for these examples."""
        return float(((shares - self.one_hot()) ** 2).sum())

    def reached(self, goal: str, winners: np.ndarray, tied: np.ndarray) -> np.ndarray:
        """(queries,) bool: the goal wins, and not by the breaking of a tie."""
        return (winners == self.code_of(goal)) & ~tied

    def can_win(self, goal: str, k: int) -> bool:
        """Whether the goal has enough examples to take more of k equal votes than every other class."""
        votes = min(self.sizes[goal], k)
        return sum(min(size, votes) for size in self.sizes.values()) > k

    def one_hot(self) -> np.ndarray:
        """(examples, classes) bool"""
        return self.codes[:, None] == np.arange(len(self.classes))

    def encoding_of(self, categories: np.ndarray, count: int) -> np.ndarray:
        """Target encoding: (count, dimensions), the smoothed class shares among each category's examples.

        categories is (examples,), with NaN for those that take no part.
        """
        known, classes = ~np.isnan(categories), len(self.classes)
        pairs = categories[known].astype(np.intp) * classes + self.codes[known]
        tally = np.bincount(pairs, minlength=count * classes).reshape(count, classes)
        prior = np.array(list(self.sizes.values())) / len(self)
        shares = (tally + _PRIOR_ROWS * prior) / (tally.sum(axis=1, keepdims=True) + _PRIOR_ROWS)
        dimensions = 1 if classes == 2 else _ENCODED_CLASSES  # of two shares, one fixes the other
        return shares[:, np.argsort(-prior, kind="stable")[:dimensions]]
