"""From shared windows to passages: the stretches of one text that one other text holds too."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.passages_index import Integers, WindowIndex, changes
from jinlin.core.articles.passages_windows import WIDE_WEIGHT

# A passage has this much in common with the other text: 24 Chinese characters or 40 letters of any kind,
# or most of a text that is shorter than that.
PASSAGE_WEIGHT = 24 * WIDE_WEIGHT
PASSAGE_LETTERS = 40
MOST_OF_A_TEXT = 0.8
# A passage runs on across a few changed words: 8 Chinese characters, or 19 Latin letters.
GAP_WEIGHT = 8 * WIDE_WEIGHT


@dataclass(frozen=True)
class Stretches:
    """Pieces joined across small gaps. Every array is (stretches,), except `of_piece`."""

    first: Integers  # index of the first piece
    starts: Integers
    stops: Integers
    matched: Integers  # letters in the pieces, without the gaps
    is_passage: NDArray[np.bool_]
    of_piece: Integers  # (pieces,) the stretch that each piece went into


@dataclass(frozen=True)
class Matches:
    """Passages, ordered by text, partner and position. Every array is (passages,)."""

    text: Integers
    partner: Integers
    starts: Integers
    stops: Integers
    matched: Integers
    anchors: Integers  # a position in the passage
    counterparts: Integers  # where the partner has the window at the anchor


def join_pieces(index: WindowIndex, starts: Integers, stops: Integers, apart: NDArray[np.bool_]) -> Stretches:
    """Join pieces whose starts and stops ascend, except where `apart` begins a new series."""
    before = np.where(apart, starts, np.roll(stops, 1))
    begins = apart | (index.weight(before, starts) > GAP_WEIGHT)
    fresh = np.maximum(starts, before)  # pieces overlap, and a letter counts once
    first = np.flatnonzero(begins)
    matched = np.add.reduceat(stops - fresh, first)
    is_passage = (
        (np.add.reduceat(index.weight(fresh, stops), first) >= PASSAGE_WEIGHT)
        | (matched >= PASSAGE_LETTERS)
        | (matched >= MOST_OF_A_TEXT * index.size_of(index.text_at(starts[first])))
    )
    last_stops = stops[np.roll(begins, -1)]
    return Stretches(first, starts[first], last_stops, matched, is_passage, np.cumsum(begins) - 1)


def join_windows(index: WindowIndex, positions: Integers) -> Stretches:
    """Join the windows at ascending `positions`, whichever texts they are shared with."""
    stops = positions + index.lengths[positions]
    return join_pieces(index, positions, stops, changes(index.text_at(positions)))


def matches_at(index: WindowIndex, positions: Integers) -> Matches:
    """The passages made of the shared windows at ascending `positions`."""
    starts, stops, middles = _runs(index, positions)
    # Most shared windows are stock phrases. What is too short with all partners together is dropped here,
    # before it is multiplied by the number of partners.
    loose = join_pieces(index, starts, stops, changes(index.text_at(starts)))
    promising = np.flatnonzero(loose.is_passage[loose.of_piece])
    rows, counterparts = index.holders_of(index.window_at[middles[promising]])
    run = promising[rows]
    text, partner = index.text_at(starts)[run], index.text_at(counterparts)
    pair = text * len(index.bounds) + partner
    others = np.flatnonzero(text != partner)
    order = others[np.argsort(pair[others], kind="stable")]
    starts, stops = starts[run[order]], stops[run[order]]
    joined = join_pieces(index, starts, stops, changes(pair[order]))
    # The longest piece is the least likely to occur at some other place in the partner as well.
    longest = order[_longest_pieces(joined, stops - starts)[joined.is_passage]]
    return Matches(
        text=text[longest],
        partner=partner[longest],
        starts=joined.starts[joined.is_passage],
        stops=joined.stops[joined.is_passage],
        matched=joined.matched[joined.is_passage],
        anchors=middles[run[longest]],
        counterparts=counterparts[longest],
    )


def _runs(index: WindowIndex, positions: Integers) -> tuple[Integers, Integers, Integers]:
    """Neighbouring windows that the same texts hold, as one piece: (start, stop, middle)."""
    begins = changes(positions - np.arange(len(positions)))
    begins |= changes(index.signatures[index.window_at[positions]])
    begins |= changes(index.text_at(positions))
    first, last = positions[begins], positions[np.roll(begins, -1)]
    return first, last + index.lengths[last], (first + last) // 2


def _longest_pieces(joined: Stretches, sizes: Integers) -> Integers:
    longest = np.flatnonzero(sizes == np.maximum.reduceat(sizes, joined.first)[joined.of_piece])
    return longest[changes(joined.of_piece[longest])]
