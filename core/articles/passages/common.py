"""Passages that very many texts hold, such as a footer, each found once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from jinlin.core.articles.passages.index import Integers, WindowIndex, changes
from jinlin.core.articles.passages.matching import GAP_WIDTH, join_windows
from jinlin.core.progress import Progress

MOST_HOLDERS = 50
_MOST = 0.8  # of a passage's holders, who must have the next words too for it to go on


@dataclass(frozen=True)
class CommonPassage:
    text: int  # one text that holds it whole
    start: int  # its letters in that text
    stop: int
    holders: list[int]  # the texts that hold at least half of it


def common_passages(index: WindowIndex, batches: list[Integers], progress: Progress) -> list[CommonPassage]:
    """`batches` holds the ascending positions of the windows that more than MOST_HOLDERS texts have.

    A footer comes in many forms, a little longer or shorter. The commonest form claims its windows, and a
    rarer form is reported only for a whole passage that is still unclaimed.
    """
    forms: dict[int, Integers] = {}
    seen: Counter[int] = Counter()
    for batch in batches:
        for positions in _stretches(index, batch):
            form = hash(index.window_at[positions].tobytes())
            forms.setdefault(form, positions)
            seen[form] += 1

    claimed = np.zeros(len(index.signatures), np.bool_)
    found: list[CommonPassage] = []
    for done, (form, _) in enumerate(seen.most_common()):
        progress("common_passages", done, len(seen))
        for positions in _stretches(index, forms[form][~claimed[index.window_at[forms[form]]]]):
            found += _claim(index, positions, claimed)
    return sorted(found, key=lambda passage: -len(passage.holders))


def _stretches(index: WindowIndex, positions: Integers) -> list[Integers]:
    """The windows at `positions`, in those groups that are long enough for a passage."""
    if not len(positions):
        return []
    joined = join_windows(index, positions)
    ends = np.append(joined.first[1:], len(positions))
    return [positions[joined.first[one] : ends[one]] for one in np.flatnonzero(joined.is_passage)]


def _claim(index: WindowIndex, positions: Integers, claimed: np.ndarray) -> Iterator[CommonPassage]:
    """Grows passages from runs of windows that exactly the same texts hold, the most widely held first.

    Widely held phrases may stand together in this text alone, so a stretch is not yet a common passage.
    """
    firsts = np.flatnonzero(changes(index.signatures[index.window_at[positions]]))
    runs = np.split(positions, firsts[1:])
    tried = np.zeros(len(runs), np.bool_)
    for seed in np.argsort(-index.holder_count(index.window_at[positions[firsts]]), kind="stable").tolist():
        if tried[seed] or claimed[index.window_at[runs[seed][0]]]:
            continue
        holders = _holders(index, runs[seed])
        first = _reach(index, runs, range(seed, -1, -1), holders, claimed)
        last = _reach(index, runs, range(seed, len(runs)), holders, claimed)
        tried[first : last + 1] = True
        for grown in _stretches(index, np.concatenate(runs[first : last + 1])):
            windows = np.unique(index.window_at[grown])
            claimed[windows] = True
            yield _described(index, grown, windows)


def _reach(
    index: WindowIndex, runs: list[Integers], onward: range, holders: Integers, claimed: np.ndarray
) -> int:
    """The farthest of the runs `onward` that most of `holders` have too, with no wide gap before it."""
    reached = onward[0]
    for run in onward[1:]:
        before, after = runs[min(reached, run)][-1:], runs[max(reached, run)][:1]
        if index.width(before + index.lengths[before], after)[0] > GAP_WIDTH:
            break
        is_free = not claimed[index.window_at[runs[run][0]]]
        if is_free and np.isin(holders, _holders(index, runs[run]), assume_unique=True).mean() >= _MOST:
            reached = run
    return reached


def _holders(index: WindowIndex, run: Integers) -> Integers:
    return index.text_at(index.holders_of(index.window_at[run[:1]])[1])


def _described(index: WindowIndex, positions: Integers, windows: np.ndarray) -> CommonPassage:
    _, places = index.holders_of(windows)
    texts, held = np.unique(index.text_at(places), return_counts=True)
    text = int(index.text_at(positions[:1])[0])
    start, last = (positions[[0, -1]] - index.bounds[text]).tolist()
    stop = last + int(index.lengths[positions[-1]])
    return CommonPassage(text, start, stop, texts[held >= len(windows) / 2].tolist())
