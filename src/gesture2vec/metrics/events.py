"""How well found events agree with annotated ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np

from gesture2vec.metrics.overlap import OverlapError, overlap_error
from gesture2vec.metrics.spans import (
    ROUNDING,
    Indices,
    Spans,
    lengths,
    overlaps,
    pair_off,
    seconds_inside,
    spans_of,
)
from gesture2vec.skeleton import Event, Sample

# Spans with this label count neither as gestures nor as idle.
INVALID = "invalid"
# Seconds between recordings on a timeline, so that nothing reaches from one into the next.
SPACER = 1000.0


def match_spans(found: Spans, truth: Spans, iou: float = 0.5) -> tuple[Indices, Indices]:
    """One-to-one pairs whose intersection over union is at least `iou`, the closest first."""
    i, j, shared = overlaps(found, truth)
    ratio = shared / (lengths(found)[i] + lengths(truth)[j] - shared)
    order = np.argsort(-ratio, kind="stable")[: np.count_nonzero(ratio >= iou - ROUNDING)]
    return pair_off(i[order], j[order])


def match_events(
    found: Sequence[Event], truth: Sequence[Event], iou: float = 0.5
) -> list[tuple[Event, Event]]:
    """One recording's (found, true) pairs, in time order. Labels play no part in the pairing."""
    gestures = _by_start([event for event in truth if event.label != INVALID])
    i, j = match_spans(spans_of(found), spans_of(gestures), iou)
    return [(found[i[n]], gestures[j[n]]) for n in np.argsort(j)]


@dataclass(frozen=True)
class EventScores:
    """Counts over some recordings, and the measures that follow from them.

    Attributes:
        matched: found events that pair with a true one; `named` of them also carry its label.
        false_activations: found events that touch no annotated span.
        delay: median seconds from a gesture's true end until its event can be given.
    """

    true: int
    found: int
    matched: int
    named: int
    false_activations: int
    idle_minutes: float
    delay: float | None
    overlap: OverlapError

    @property
    def precision(self) -> float:
        return self.matched / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.matched / max(self.true, 1)

    @property
    def f1(self) -> float:
        return 2 * self.matched / max(self.found + self.true, 1)

    @property
    def named_recall(self) -> float:
        """The share of true gestures that were both found and named."""
        return self.named / max(self.true, 1)

    @property
    def false_per_idle_minute(self) -> float | None:
        """None when the recordings have no idle time."""
        return self.false_activations / self.idle_minutes if self.idle_minutes else None


class Timeline:
    """Annotated recordings laid end to end, so that one pass over arrays scores them all."""

    def __init__(self, recordings: Sequence[Sample]) -> None:
        slots = np.array([recording.clip.duration + SPACER for recording in recordings])
        firsts = np.array([r.clip.end - r.clip.duration for r in recordings])
        self.offsets = np.cumsum(slots) - slots - firsts
        annotated = self.join([recording.segments for recording in recordings])
        self.gestures = [event for event in annotated if event.label != INVALID]
        self.truth = spans_of(self.gestures)
        self.invalid = spans_of(event for event in annotated if event.label == INVALID)
        seconds = sum(recording.clip.duration for recording in recordings)
        idle = seconds - float(lengths(spans_of(annotated)).sum())
        self.idle_minutes = max(round(idle, 3), 0) / 60

    def join(self, events: Sequence[Sequence[Event]]) -> list[Event]:
        """Each recording's events in the timeline's seconds, sorted by start."""
        return [
            replace(event, start=event.start + offset, end=event.end + offset)
            for own, offset in zip(events, self.offsets, strict=True)
            for event in _by_start(own)
        ]

    def score(self, found: Spans, iou: float = 0.5, look_ahead: float = 0.0) -> EventScores:
        """Score unnamed spans, given in the timeline's seconds and sorted by start."""
        i, j = match_spans(found, self.truth, iou)
        in_gestures = seconds_inside(found, self.truth)
        in_invalid = seconds_inside(found, self.invalid)
        counted = in_invalid <= in_gestures
        counted[i] = True
        return EventScores(
            true=len(self.truth),
            found=int(counted.sum()),
            matched=len(i),
            named=0,
            false_activations=int(np.count_nonzero(in_gestures + in_invalid == 0)),
            idle_minutes=self.idle_minutes,
            delay=float(np.median(found[i, 1] - self.truth[j, 1])) + look_ahead if len(i) else None,
            overlap=overlap_error(found[counted], self.truth),
        )


def event_scores(
    found: Sequence[Sequence[Event]],
    recordings: Sequence[Sample],
    iou: float = 0.5,
    look_ahead: float = 0.0,
) -> EventScores:
    """Score each recording's found events against its segments.

    `look_ahead` is how many seconds past an event's end the method must see before it gives it.
    """
    timeline = Timeline(recordings)
    events = timeline.join(found)
    pairs = match_events(events, timeline.gestures, iou)
    named = sum(ours.label == true.label for ours, true in pairs)
    return replace(timeline.score(spans_of(events), iou, look_ahead), named=named)


def _by_start(events: Sequence[Event]) -> list[Event]:
    return sorted(events, key=attrgetter("start"))
