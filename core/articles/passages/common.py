"""Boilerplate: passages that occur in very many texts, such as a footer. Each is reported once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from jinlin.core.articles.passages.index import Integers, WindowIndex, group_starts
from jinlin.core.articles.passages.matching import MAX_GAP_WIDTH, chain_segments
from jinlin.core.progress import Progress

MAX_DOCUMENT_FREQUENCY = 50  # a window with a higher document frequency is boilerplate
_MIN_SUPPORT = 0.8  # the share of a seed's texts that must contain a run for the passage to extend over it


@dataclass(frozen=True)
class CommonPassage:
    text: int  # one text that contains all of it
    start: int  # its range of letters in that text
    stop: int
    texts: list[int]  # the texts that contain at least half of its windows


def common_passages(index: WindowIndex, batches: list[Integers], progress: Progress) -> list[CommonPassage]:
    """`batches` are the sorted positions of the windows in more than MAX_DOCUMENT_FREQUENCY texts.

    A footer has many variants, a little longer or shorter. They are taken most frequent first, and a rarer
    variant adds a passage only if its windows that are not yet reported are enough for one.
    """
    variants: dict[int, Integers] = {}
    frequency: Counter[int] = Counter()
    for batch in batches:
        for positions in _long_chains(index, batch):
            variant = hash(index.window_at[positions].tobytes())
            variants.setdefault(variant, positions)
            frequency[variant] += 1

    reported = np.zeros(len(index.signatures), np.bool_)
    found: list[CommonPassage] = []
    for done, (variant, _) in enumerate(frequency.most_common()):
        progress("common_passages", done, len(frequency))
        unreported = variants[variant][~reported[index.window_at[variants[variant]]]]
        for positions in _long_chains(index, unreported):
            found += _grow_passages(index, positions, reported)
    return sorted(found, key=lambda passage: -len(passage.texts))


def _long_chains(index: WindowIndex, positions: Integers) -> list[Integers]:
    """Chains the windows at ascending `positions`; returns the positions in each passage-length chain."""
    if not len(positions):
        return []
    stops = positions + index.lengths[positions]
    chains = chain_segments(index, positions, stops, group_starts(index.text_at(positions)))
    ends = np.append(chains.first[1:], len(positions))
    return [positions[chains.first[chain] : ends[chain]] for chain in np.flatnonzero(chains.is_passage)]


def _grow_passages(index: WindowIndex, positions: Integers, reported: np.ndarray) -> Iterator[CommonPassage]:
    """Seed and extend over runs (consecutive windows found in the same texts), the most frequent first.

    A chain is not enough, since its frequent phrases may be adjacent in this text only. Updates `reported`.
    """
    firsts = np.flatnonzero(group_starts(index.signatures[index.window_at[positions]]))
    runs = np.split(positions, firsts[1:])
    tried = np.zeros(len(runs), np.bool_)
    frequency = index.document_frequency(index.window_at[positions[firsts]])
    for seed in np.argsort(-frequency, kind="stable").tolist():
        if tried[seed] or reported[index.window_at[runs[seed][0]]]:
            continue
        texts = _texts_with(index, runs[seed])
        first = _extend(index, runs, range(seed, -1, -1), texts, reported)
        last = _extend(index, runs, range(seed, len(runs)), texts, reported)
        tried[first : last + 1] = True
        for grown in _long_chains(index, np.concatenate(runs[first : last + 1])):
            windows = np.unique(index.window_at[grown])
            reported[windows] = True
            yield _as_passage(index, grown, windows)


def _extend(
    index: WindowIndex, runs: list[Integers], onward: range, texts: Integers, reported: np.ndarray
) -> int:
    """Walks `onward` from the seed to the farthest run that most of `texts` contain, up to a wide gap."""
    reached = onward[0]
    for run in onward[1:]:
        before, after = runs[min(reached, run)][-1:], runs[max(reached, run)][:1]
        if index.width(before + index.lengths[before], after)[0] > MAX_GAP_WIDTH:
            break
        if reported[index.window_at[runs[run][0]]]:
            continue
        if np.isin(texts, _texts_with(index, runs[run]), assume_unique=True).mean() >= _MIN_SUPPORT:
            reached = run
    return reached


def _texts_with(index: WindowIndex, run: Integers) -> Integers:
    return index.text_at(index.postings_of(index.window_at[run[:1]])[1])


def _as_passage(index: WindowIndex, positions: Integers, windows: np.ndarray) -> CommonPassage:
    texts, matched = np.unique(index.text_at(index.postings_of(windows)[1]), return_counts=True)
    text = int(index.text_at(positions[:1])[0])
    start, last = (positions[[0, -1]] - index.bounds[text]).tolist()
    stop = last + int(index.lengths[positions[-1]])
    return CommonPassage(text, start, stop, texts[matched >= len(windows) / 2].tolist())
