"""Increasing times for frames whose own timestamps repeat, jump about or are missing."""

from collections.abc import Iterable, Iterator
from math import isnan, nan
from typing import TypeVar

T = TypeVar("T")

# More frames than this without a later timestamp mean that the clock was reset, or stands still.
MOST_HELD = 8
# Muxers nudge repeated timestamps a tick apart; closer than this they still count as repeated.
LEAST_STEP_SECONDS = 0.002


def increasing(stamped: Iterable[tuple[T, float]], period: float) -> Iterator[tuple[T, float]]:
    """Give every item a time. Sound stamps are kept, NaN is none; `period` is the usual step."""
    held: list[T] = []
    last: float | None = None
    offset = 0.0
    for item, stamp in _without_spikes(stamped):
        held.append(item)
        if last is None:
            last = 0.0 if isnan(stamp) else stamp
            yield held.pop(), last
            continue
        if stamp + offset > last + LEAST_STEP_SECONDS:
            end = stamp + offset
        elif len(held) > MOST_HELD:
            end = last + len(held) * period
            offset = offset if isnan(stamp) else end - stamp
        else:
            continue
        yield from _spread(held, last, end)
        held, last = [], end
    if last is not None:
        yield from _spread(held, last, last + len(held) * period)


def _without_spikes(stamped: Iterable[tuple[T, float]]) -> Iterator[tuple[T, float]]:
    """Drop a timestamp that leaps past the next one, where that continues the one before."""
    before = nan
    waiting: list[tuple[T, float]] = []
    for item, after in stamped:
        for earlier, stamp in waiting:
            yield earlier, nan if before < after < stamp else stamp
            before = stamp
        waiting = [(item, after)]
    yield from waiting


def _spread(items: list[T], after: float, end: float) -> Iterator[tuple[T, float]]:
    for place, item in enumerate(items, start=1):
        yield item, end - (end - after) * (len(items) - place) / len(items)
