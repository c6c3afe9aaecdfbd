"""Increasing times for frames whose own timestamps repeat, go back or are missing."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# More frames than this without a later timestamp mean that the clock was reset, or stands still.
MOST_HELD = 8
# Timestamps that a muxer has only nudged apart count as repeated: this share of a frame.
LEAST_STEP = 0.1


def increasing(
    stamped: Iterable[tuple[T, float | None]], period: float
) -> Iterator[tuple[T, float]]:
    """Give every item a time. Sound timestamps are kept; `period` is the usual step."""
    held: list[T] = []
    last: float | None = None
    offset = 0.0
    for item, stamp in stamped:
        held.append(item)
        if last is None:
            last = stamp or 0.0
            yield held.pop(), last
            continue
        if stamp is not None and stamp + offset > last + min(LEAST_STEP * period, 0.002):
            end = stamp + offset
        elif len(held) > MOST_HELD:
            end = last + len(held) * period
            offset = offset if stamp is None else end - stamp
        else:
            continue
        yield from _spread(held, last, end)
        held, last = [], end
    if last is not None:
        yield from _spread(held, last, last + len(held) * period)


def _spread(items: list[T], after: float, end: float) -> Iterator[tuple[T, float]]:
    for place, item in enumerate(items, start=1):
        yield item, end - (end - after) * (len(items) - place) / len(items)
