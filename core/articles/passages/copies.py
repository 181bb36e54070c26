"""Copy detection among many texts: the pairs that share passages, and the boilerplate that many share."""

from collections.abc import Sequence

import numpy as np

from jinlin.core.articles.passages.common import MAX_DOCUMENT_FREQUENCY, CommonPassage, common_passages
from jinlin.core.articles.passages.index import WindowIndex, group_starts, index_windows
from jinlin.core.articles.passages.matching import Matches, matches_at
from jinlin.core.articles.passages.windows import Windows
from jinlin.core.progress import Progress

# Two texts are a pair when one passage is this long, or when their passages cover this much of either.
# Sixty characters of prose nearly always reach both lengths; a name with its title seldom does.
PAIR_LETTERS = 32
PAIR_WIDTH = 55
PAIR_SHARE = 0.5

Pairs = list[tuple[int, int, float, float]]  # (a, b, share of a, share of b), most copied first


def shared_text(texts: Sequence[Windows], progress: Progress) -> tuple[Pairs, list[CommonPassage]]:
    if len(texts) < 2:
        return [], []
    index = index_windows(texts, progress)
    totals, common = [], []
    for positions in index.shared_positions("matching_passages", progress):
        is_common = index.document_frequency(index.window_at[positions]) > MAX_DOCUMENT_FREQUENCY
        totals.append(_totals(matches_at(index, positions[~is_common])))
        common.append(positions[is_common])
    return _pairs(index, np.hstack(totals)), common_passages(index, common, progress)


def _totals(found: Matches) -> np.ndarray:
    """(4, ordered pairs): the text, its partner, the letters covered and the number of long passages."""
    first = np.flatnonzero(group_starts(found.text) | group_starts(found.partner))
    covered = np.add.reduceat(found.stops - found.starts, first)
    long = np.add.reduceat((found.letters >= PAIR_LETTERS) & (found.width >= PAIR_WIDTH), first)
    return np.stack([found.text[first], found.partner[first], covered, long])


def _pairs(index: WindowIndex, totals: np.ndarray) -> Pairs:
    text, partner, covered, long = totals
    # The match must hold in both directions: shared phrases that are adjacent in only one text are no copy.
    pair, swapped = text * len(index.bounds) + partner, partner * len(index.bounds) + text
    _, forward, reverse = np.intersect1d(pair, swapped, assume_unique=True, return_indices=True)
    share = covered / index.letter_count(text)
    is_enough = (long > 0) | (share >= PAIR_SHARE)
    listed = (text[forward] < partner[forward]) & (is_enough[forward] | is_enough[reverse])
    forward, reverse = forward[listed], reverse[listed]
    shares = np.stack([share[forward], share[reverse]])
    order = np.lexsort((-shares.min(axis=0), -shares.max(axis=0)))
    columns = (text[forward], partner[forward], *shares)
    return list(zip(*(column[order].tolist() for column in columns), strict=True))
