"""From shared windows to passages: the stretches of one text that one other text holds too."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.passages.index import Integers, WindowIndex, changes

# A passage has this much in common with the other text: 24 Chinese characters or about eight English words,
# or most of a text that is shorter than that.
PASSAGE_WIDTH = 48
MOST_OF_A_TEXT = 0.8
# A passage runs on across a few changed words: 10 Chinese characters, or three or four English words.
GAP_WIDTH = 20


@dataclass(frozen=True)
class Stretches:
    """Pieces joined across small gaps. Every array is (stretches,), except `of_piece`."""

    first: Integers  # index of the first piece
    starts: Integers
    stops: Integers
    letters: Integers  # in the pieces, without the gaps
    width: Integers  # of those letters
    is_passage: NDArray[np.bool_]
    of_piece: Integers  # (pieces,) the stretch that each piece went into


@dataclass(frozen=True)
class Matches:
    """Passages, ordered by text, partner and position. Every array is (passages,)."""

    text: Integers
    partner: Integers
    starts: Integers
    stops: Integers
    letters: Integers
    width: Integers
    anchors: Integers  # a position in the passage
    counterparts: Integers  # where the partner has the window at the anchor


def join_pieces(index: WindowIndex, starts: Integers, stops: Integers, apart: NDArray[np.bool_]) -> Stretches:
    """Join pieces whose starts and stops ascend, except where `apart` begins a new series."""
    before = np.where(apart, starts, np.roll(stops, 1))
    begins = apart | (index.width(before, starts) > GAP_WIDTH)
    fresh = np.maximum(starts, before)  # pieces overlap, and a letter counts once
    first = np.flatnonzero(begins)
    letters = np.add.reduceat(stops - fresh, first)
    width = np.add.reduceat(index.width(fresh, stops), first)
    size = index.size_of(index.text_at(starts[first]))
    is_passage = (width >= PASSAGE_WIDTH) | (letters >= MOST_OF_A_TEXT * size)
    last_stops = stops[np.roll(begins, -1)]
    return Stretches(first, starts[first], last_stops, letters, width, is_passage, np.cumsum(begins) - 1)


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
        letters=joined.letters[joined.is_passage],
        width=joined.width[joined.is_passage],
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
