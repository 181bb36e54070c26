"""Groups articles that are the same or nearly so, which a test must keep on one side."""

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.words.counts import Counts, Indices

_SAME_FROM = 0.8  # Σ lesser count / Σ greater count, over the words of both
_FEWEST_WORDS = 20  # shorter texts are that alike by chance
_BANDS, _HASHES = 10, 4  # MinHash proposes 99.5% of the pairs that share 0.8 of their words


def near_copy_groups(counts: Counts) -> NDArray[np.uint64]:
    """(articles,), equal within a group, and independent of the articles' order."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    fingerprints, firsts, text_of = np.unique(counts.fingerprints, return_index=True, return_inverse=True)
    texts = counts.rows(firsts)
    a, b = _likely_pairs(texts)
    table = csr_array((texts.times, texts.columns, texts.starts), shape=(len(texts), len(texts.words)))
    lesser, totals = table[a].minimum(table[b]).sum(axis=1), texts.row_sums(texts.times)
    same = lesser >= _SAME_FROM * (totals[a] + totals[b] - lesser)
    links = csr_array((np.ones(same.sum()), (a[same], b[same])), shape=(len(texts), len(texts)))
    _, group_of = connected_components(links, directed=False)
    _, leaders = np.unique(group_of, return_index=True)
    return fingerprints[leaders[group_of[text_of]]]


def _likely_pairs(texts: Counts) -> tuple[Indices, Indices]:
    """Each text, with the first text that has the same least hashes in some band: (pairs,) twice."""
    hashes = texts.word_hashes()
    multipliers = np.random.default_rng(0).integers(2**63, size=(_BANDS, _HASHES), dtype=np.uint64) * 2 + 1
    long = np.flatnonzero(texts.sizes >= _FEWEST_WORDS)
    pairs = []
    for band in multipliers:
        least = [np.minimum.reduceat(hashes * multiplier, texts.starts[:-1]) for multiplier in band]
        _, firsts, bucket = np.unique(np.sum(least, axis=0)[long], return_index=True, return_inverse=True)
        pairs.append(long << 32 | long[firsts[bucket]])
    a, b = np.divmod(np.unique(pairs), 2**32)
    return a[a != b], b[a != b]
