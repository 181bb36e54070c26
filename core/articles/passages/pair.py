"""The passages that two texts share, as spans of the original texts."""

from dataclasses import dataclass

import numpy as np

from jinlin.core.articles.passages.index import Integers, index_windows
from jinlin.core.articles.passages.matching import matches_at
from jinlin.core.articles.passages.windows import Letters, letters_of, template_hashes, windows_of

Span = tuple[int, int]


@dataclass(frozen=True)
class Passages:
    spans: tuple[list[Span], list[Span]]  # text[start:end] in a and in b, ascending and disjoint
    shares: tuple[float, float]  # the copied share of each text's letters, not counting the template
    links: list[tuple[int, int]]  # (span in a, its counterpart in b), in a's order; every span is in one


def copied_passages(a_text: str, b_text: str, template_text: str | None = None) -> Passages:
    template = template_hashes(template_text or "")
    a, b = letters_of(a_text, template), letters_of(b_text, template)
    index = index_windows([windows_of(a), windows_of(b)])
    found = matches_at(index, np.flatnonzero(index.window_at >= 0))
    if not ((found.text == 0).any() and (found.text == 1).any()):
        # The match must hold both ways: shared phrases that are adjacent in only one text are no copy.
        return Passages(([], []), (0.0, 0.0), [])

    b_start = len(a.codes)
    starts, stops = _split_at(np.concatenate([a.cuts, b_start + b.cuts]), found.starts, found.stops)
    in_a = starts < b_start
    spans = _spans(a, starts[in_a], stops[in_a]), _spans(b, starts[~in_a] - b_start, stops[~in_a] - b_start)
    sizes = stops - starts
    shares = (int(sizes[in_a].sum()) / b_start, int(sizes[~in_a].sum()) / len(b.codes))

    # Link each span to the other text. A part of a split passage keeps its distance from the anchor.
    passage = np.searchsorted(found.starts, starts, side="right") - 1
    targets = found.counterparts[passage] + (starts + stops) // 2 - found.anchors[passage]
    targets = np.where(sizes == (found.stops - found.starts)[passage], found.counterparts[passage], targets)
    to_b = _span_at(targets[in_a], starts[~in_a])
    to_a = _span_at(targets[~in_a], starts[in_a])
    linked = set(to_b)
    links = [*enumerate(to_b), *((i, j) for j, i in enumerate(to_a) if j not in linked)]
    return Passages(spans, shares, sorted(links))


def _split_at(cuts: Integers, starts: Integers, stops: Integers) -> tuple[Integers, Integers]:
    """Split passages where template text was cut out of them, so that it is not marked."""
    passage = np.searchsorted(starts, cuts) - 1
    inside = cuts[(passage >= 0) & (cuts < stops[passage])]
    return np.sort(np.concatenate([starts, inside])), np.sort(np.concatenate([stops, inside]))


def _spans(letters: Letters, starts: Integers, stops: Integers) -> list[Span]:
    return list(zip(letters.places[starts].tolist(), (letters.places[stops - 1] + 1).tolist(), strict=True))


def _span_at(positions: Integers, starts: Integers) -> list[int]:
    return np.maximum(np.searchsorted(starts, positions, side="right") - 1, 0).tolist()
