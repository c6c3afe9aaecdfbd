"""Stretches of time as (spans, 2) arrays of start and end seconds, the end exclusive."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gesture2vec.skeleton import Event

Spans = NDArray[np.float64]
Indices = NDArray[np.intp]

# Spans that only touch must not overlap because of a rounding error.
ROUNDING = 1e-6


def spans_of(events: Iterable[Event]) -> Spans:
    """The events' starts and ends, in the order given."""
    return np.array([(event.start, event.end) for event in events], dtype=float).reshape(-1, 2)


def lengths(spans: Spans) -> NDArray[np.float64]:
    """Each span's seconds."""
    return spans[:, 1] - spans[:, 0]


def gaps_between(spans: Spans, start: float, end: float) -> Spans:
    """What spans, sorted by start, leave free between `start` and `end`."""
    reached = np.maximum.accumulate(np.append(start, spans[:, 1]))
    gaps = np.column_stack([reached, np.append(spans[:, 0], end)])
    return gaps[lengths(gaps) > ROUNDING]


def overlaps(a: Spans, b: Spans) -> tuple[Indices, Indices, NDArray[np.float64]]:
    """Every pair of spans that overlap, in order: positions in `a` and `b`, and shared seconds.

    `b` is sorted by start. The cost grows with the overlaps, not with len(a) × len(b).
    """
    first = np.searchsorted(np.maximum.accumulate(b[:, 1]), a[:, 0], side="right")
    counts = np.maximum(np.searchsorted(b[:, 0], a[:, 1]) - first, 0)
    i = np.repeat(np.arange(len(a)), counts)
    j = np.arange(len(i)) + np.repeat(first - np.cumsum(counts) + counts, counts)
    shared = np.minimum(a[i, 1], b[j, 1]) - np.maximum(a[i, 0], b[j, 0])
    real = shared > ROUNDING
    return i[real], j[real], shared[real]


def seconds_inside(a: Spans, b: Spans) -> NDArray[np.float64]:
    """How long each span of `a` lies in the spans of `b`, which is sorted by start."""
    i, _, shared = overlaps(a, b)
    return np.bincount(i, shared, minlength=len(a)).astype(float)


def pair_off(i: Indices, j: Indices) -> tuple[Indices, Indices]:
    """The pairs that remain when each, in turn, is kept only if both its members are free."""
    partners: dict[int, int] = {}
    taken: set[int] = set()
    for left, right in zip(i.tolist(), j.tolist(), strict=True):
        if left not in partners and right not in taken:
            partners[left] = right
            taken.add(right)
    return np.fromiter(partners, np.intp), np.fromiter(partners.values(), np.intp)
