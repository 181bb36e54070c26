"""The two things that the side-by-side screen marks, and the heading that describes them."""

from collections.abc import Sequence

import numpy as np
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.core import Comparison, Span
from jinlin.data.messages import t
from jinlin.tui.cards.parts import ACCENT, percent, plain, score_text


class PassageMarks:
    def __init__(self, comparison: Comparison) -> None:
        self._passages = comparison.passages
        self.spans = self._passages.spans  # for each text
        self.count = len(self._passages.links)
        self.index = 0

    def current(self, side: int) -> list[Span]:
        return [self.spans[side][self._passages.links[self.index][side]]]

    def describe(self) -> str:
        if not self.count:
            return t("side.no_passages")
        left, right = map(percent, self._passages.shares)
        return t("side.covered", left=left, right=right)


class WordMarks:
    def __init__(self, comparison: Comparison) -> None:
        self._words, self._places = comparison.shared, comparison.word_spans
        self.spans = [_merged(places) for places in self._places]
        self.count = len(self._words)
        self.index = 0

    def current(self, side: int) -> list[Span]:
        return self._places[side][self._words[self.index].word]

    def describe(self) -> str:
        if not self.count:
            return t("side.no_words")
        word = self._words[self.index]
        left, right = word.counts
        return t("side.word", word=word.forms[0], left=left, right=right, share=word.share)


Marks = PassageMarks | WordMarks


def heading(comparison: Comparison, found: Sequence[Marks | None], shown: int) -> RenderableType:
    """Two lines: a tab for each kind of mark beside the similarity, then what the current mark means."""
    titles = (t("side.passages"), t("side.words"))
    tabs = Text("  ").join(_tab(titles[kind], marks, kind == shown) for kind, marks in enumerate(found))
    top = Table.grid(expand=True)
    top.add_column(no_wrap=True, ratio=1)
    top.add_column(no_wrap=True)
    top.add_row(tabs, plain(t("side.similarity", similarity=score_text(comparison.similarity)), "bold"))
    marks = found[shown]
    return Group(top, plain(marks.describe() if marks else t("side.seeking")))


def _merged(places: dict[str, list[Span]]) -> np.ndarray:
    """(spans, 2), ascending. NumPy sorts without holding up the screen's thread, as `sorted` would."""
    arrays = [np.array(spans, int).reshape(-1, 2) for spans in ([], *places.values())]
    return np.sort(np.concatenate(arrays), axis=0)


def _tab(title: str, marks: Marks | None, is_shown: bool) -> Text:
    count = f"{marks.count:,}" if marks else "…"
    if not is_shown:
        return plain(f" {title} {count} ", "dim")
    place = f"{marks.index + 1:,}/" if marks and marks.count else ""
    return plain(f"[{title} {place}{count}]", f"bold {ACCENT}")
