"""Passages that very many texts hold, such as a footer, each found once."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from jinlin.core.articles.passages_index import Integers, WindowIndex
from jinlin.core.articles.passages_matching import PASSAGE_WIDTH, join_windows
from jinlin.core.progress import Progress

MOST_HOLDERS = 50


@dataclass(frozen=True)
class CommonPassage:
    text: int  # one text that holds it whole
    start: int  # its letters in that text
    stop: int
    holders: list[int]  # the texts that hold it, or a good part of it


def common_passages(index: WindowIndex, batches: list[Integers], progress: Progress) -> list[CommonPassage]:
    """`batches` holds the ascending positions of the windows that more than MOST_HOLDERS texts have.

    A footer comes in many forms, a little longer or shorter. The commonest form claims its windows, and a
    rarer form is reported only for a whole passage that is still unclaimed.
    """
    forms: dict[int, Integers] = {}
    seen: Counter[int] = Counter()
    for batch in batches:
        for positions in _passages(index, batch):
            form = hash(index.window_at[positions].tobytes())
            forms.setdefault(form, positions)
            seen[form] += 1

    claimed = np.zeros(len(index.signatures), np.bool_)
    found = []
    for done, (form, _) in enumerate(seen.most_common()):
        progress("common_passages", done, len(seen))
        for positions in _passages(index, forms[form][~claimed[index.window_at[forms[form]]]]):
            windows = np.unique(index.window_at[positions])
            if claimed[windows].any():  # the same passage twice in one form
                continue
            claimed[windows] = True
            found.append(_described(index, positions, windows))
    widely_held = (passage for passage in found if len(passage.holders) > MOST_HOLDERS)
    return sorted(widely_held, key=lambda passage: -len(passage.holders))


def _passages(index: WindowIndex, positions: Integers) -> list[Integers]:
    if not len(positions):
        return []
    joined = join_windows(index, positions)
    ends = np.append(joined.first[1:], len(positions))
    return [positions[joined.first[one] : ends[one]] for one in np.flatnonzero(joined.is_passage)]


def _described(index: WindowIndex, positions: Integers, windows: np.ndarray) -> CommonPassage:
    _, places = index.holders_of(windows)
    texts, held = np.unique(index.text_at(places), return_counts=True)
    holders = texts[held >= min(len(windows) / 2, PASSAGE_WIDTH)]
    text = int(index.text_at(positions[:1])[0])
    start, last = (positions[[0, -1]] - index.bounds[text]).tolist()
    return CommonPassage(text, start, last + int(index.lengths[positions[-1]]), holders.tolist())
