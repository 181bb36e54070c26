"""Chains shared windows into passages: ranges of one text that also occur in another, its *partner*."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.passages.index import Integers, WindowIndex, group_starts

# A passage must match this width (24 Chinese characters or about eight English words),
# or this share of a text that is shorter than that.
MIN_PASSAGE_WIDTH = 48
MIN_PASSAGE_SHARE = 0.8
# A passage may bridge a few changed words: 10 Chinese characters, or three or four English words.
MAX_GAP_WIDTH = 20


@dataclass(frozen=True)
class Chains:
    """Matching segments joined across small gaps. Every array is (chains,), except `chain_of`."""

    first: Integers  # index of the first segment
    starts: Integers
    stops: Integers
    letters: Integers  # in the segments, without the gaps
    width: Integers  # of those letters
    is_passage: NDArray[np.bool_]
    chain_of: Integers  # (segments,) the chain that each segment belongs to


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


def chain_segments(index: WindowIndex, starts: Integers, stops: Integers, apart: NDArray[np.bool_]) -> Chains:
    """Chains segments whose starts and stops ascend. `apart` marks those that must begin a new chain."""
    previous_stops = np.where(apart, starts, np.roll(stops, 1))
    begins = apart | (index.width(previous_stops, starts) > MAX_GAP_WIDTH)
    new_starts = np.maximum(starts, previous_stops)  # segments overlap, and a letter counts once
    first = np.flatnonzero(begins)
    letters = np.add.reduceat(stops - new_starts, first)
    width = np.add.reduceat(index.width(new_starts, stops), first)
    size = index.letter_count(index.text_at(starts[first]))
    is_passage = (width >= MIN_PASSAGE_WIDTH) | (letters >= MIN_PASSAGE_SHARE * size)
    last_stops = stops[np.roll(begins, -1)]
    return Chains(first, starts[first], last_stops, letters, width, is_passage, np.cumsum(begins) - 1)


def matches_at(index: WindowIndex, positions: Integers) -> Matches:
    """The passages made of the shared windows at ascending `positions`."""
    starts, stops, middles = _runs(index, positions)
    # Most shared windows are stock phrases. Chaining with all partners pooled drops most of them cheaply,
    # before each run is repeated for every partner.
    pooled = chain_segments(index, starts, stops, group_starts(index.text_at(starts)))
    candidates = np.flatnonzero(pooled.is_passage[pooled.chain_of])
    rows, counterparts = index.postings_of(index.window_at[middles[candidates]])
    run = candidates[rows]
    text, partner = index.text_at(starts)[run], index.text_at(counterparts)
    pair = text * len(index.bounds) + partner
    others = np.flatnonzero(text != partner)
    order = others[np.argsort(pair[others], kind="stable")]
    starts, stops = starts[run[order]], stops[run[order]]
    chains = chain_segments(index, starts, stops, group_starts(pair[order]))
    # Anchor on the longest segment, which is the least likely to occur elsewhere in the partner too.
    longest = order[_longest_segments(chains, stops - starts)[chains.is_passage]]
    return Matches(
        text=text[longest],
        partner=partner[longest],
        starts=chains.starts[chains.is_passage],
        stops=chains.stops[chains.is_passage],
        letters=chains.letters[chains.is_passage],
        width=chains.width[chains.is_passage],
        anchors=middles[run[longest]],
        counterparts=counterparts[longest],
    )


def _runs(index: WindowIndex, positions: Integers) -> tuple[Integers, Integers, Integers]:
    """Merges consecutive windows that occur in the same texts: (start, stop, middle), each (runs,)."""
    begins = group_starts(positions - np.arange(len(positions)))
    begins |= group_starts(index.signatures[index.window_at[positions]])
    begins |= group_starts(index.text_at(positions))
    first, last = positions[begins], positions[np.roll(begins, -1)]
    return first, last + index.lengths[last], (first + last) // 2


def _longest_segments(chains: Chains, sizes: Integers) -> Integers:
    longest = np.flatnonzero(sizes == np.maximum.reduceat(sizes, chains.first)[chains.chain_of])
    return longest[group_starts(chains.chain_of[longest])]
