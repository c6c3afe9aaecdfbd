"""Segmentation by the frame labeller, as frames arrive. A whole recording takes the same path."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from gesture2vec.networks.labeller import FrameFeatures, Labeller, LabellerConfig
from gesture2vec.skeleton import Clip, Event
from gesture2vec.skeleton.known import MEDIAPIPE_75
from gesture2vec.skeleton.transforms import TIME_TOLERANCE, convert, points_at

EDGE = 0.45  # the probability, in hindsight, at which a gesture starts
GAP_TICKS = 8  # how far back hindsight may still split a span, which delays its event
BLOCK = 512  # frames that are handled at once, which bounds the memory
NOBODY = np.full((1, len(MEDIAPIPE_75.joints), 3), np.nan, dtype=np.float32)
# Frames further apart than this are not joined: the camera stalled, or nobody was seen.
LONGEST_STEP = 0.5


@dataclass(frozen=True)
class Verdict:
    """How likely it is that a gesture is under way at `time`, and was at the ticks before it."""

    time: float
    probabilities: NDArray[np.float32]


class FrameLabelling:
    """Takes frames at any rate, and gives a verdict for each tick of the labeller's own clock."""

    def __init__(self, labeller: Labeller) -> None:
        self.labeller, self.config = labeller.eval(), labeller.config
        self._forget()
        self._last: Clip | None = None
        self._origin, self._ticks = 0.0, 0

    def push(self, frames: Clip) -> Iterator[Verdict]:
        """The verdicts that these further frames settle."""
        for start in range(0, len(frames), BLOCK):
            block = convert(frames[start : start + BLOCK], MEDIAPIPE_75)
            jumps = np.flatnonzero(np.diff(block.time) > LONGEST_STEP) + 1
            for first, last in zip([0, *jumps], [*jumps, len(block)], strict=True):
                yield from self._push_run(block[first:last])

    def flush(self) -> Iterator[Verdict]:
        """The verdicts that waited for frames which will not come, then one of no gesture."""
        if self._last is None:
            return
        yield from self._judge(NOBODY.repeat(self.config.frames_ahead, axis=0))
        yield Verdict(self._time(self._ticks - self.config.frames_ahead), np.zeros(1, np.float32))
        self._forget()
        self._last = None

    def _forget(self) -> None:
        """What the next verdicts need of earlier ticks: one's points, and the others' features."""
        self._points = NOBODY
        self._features = torch.zeros(1, self.config.context - 1, FrameFeatures.channels)

    def _push_run(self, run: Clip) -> Iterator[Verdict]:
        if self._last is not None and run.time[0] - self._last.time[0] > LONGEST_STEP:
            yield from self.flush()
        if self._last is None:
            self._origin, self._ticks = float(run.time[0]), 0
        else:
            last = self._last
            run = Clip(np.concatenate([last.points, run.points]), np.append(last.time, run.time))
        self._last = run[-1:]
        due = int((run.time[-1] - self._origin + TIME_TOLERANCE) * self.config.rate) + 1
        if due > self._ticks:
            times = self._origin + np.arange(self._ticks, due) / self.config.rate
            yield from self._judge(points_at(run, _snapped(times, run.time)))

    def _judge(self, points: NDArray[np.float32]) -> Iterator[Verdict]:
        if not len(points):
            return
        joined = torch.from_numpy(np.concatenate([self._points, points]))[None]
        with torch.inference_mode():
            features = torch.cat([self._features, self.labeller.features(joined)[:, 1:]], dim=1)
            probabilities = self.labeller.layers(features)[0].sigmoid().numpy()
        first = self._ticks - self.config.frames_ahead
        self._points, self._features = points[-1:], features[:, len(points) :]
        self._ticks += len(points)
        for tick, row in enumerate(probabilities, start=first):
            if tick >= 0:
                yield Verdict(self._time(tick), row[: tick + 1])

    def _time(self, tick: int) -> float:
        return round(self._origin + tick / self.config.rate, 4)


def _snapped(times: NDArray[np.float64], frames: NDArray[np.float64]) -> NDArray[np.float64]:
    """A tick just after a frame reads that frame, whether or not the next one has come yet."""
    before = frames[(np.searchsorted(frames, times, side="right") - 1).clip(min=0)]
    return np.where(times - before <= TIME_TOLERANCE, before, times)


class Spans:
    """Turns verdicts into spans. `start` is that of the span under way, if there is one."""

    def __init__(self, config: LabellerConfig) -> None:
        self.config = config
        self.start: float | None = None
        self._peak = 0.0
        self._free_ticks = 0  # since the latest span that counted

    @property
    def is_sure(self) -> bool:
        """Whether the span under way has been likely enough to count."""
        return self._peak >= self.config.on

    def push(self, verdict: Verdict) -> Event | None:
        """The span that this verdict ends, if any."""
        self._free_ticks += 1
        if lag := self._missed_gap(verdict):
            event = self._close(verdict, lag)
            self._revise(verdict)
            return event
        goes_on = verdict.probabilities[0] >= self.config.off
        if goes_on or self.start is not None:
            self._revise(verdict)
        return None if goes_on else self._close(verdict, lag=0)

    def _missed_gap(self, verdict: Verdict) -> int:
        """How many ticks ago one gesture gave way to the next, if only hindsight shows it."""
        config, past = self.config, verdict.probabilities
        if self.start is None or not self.is_sure or past[0] < config.on:
            return 0
        lags = min(GAP_TICKS, int((verdict.time - self.start - config.shortest) * config.rate))
        return int(np.flatnonzero(past[: max(lags, 0)] < config.off).max(initial=0))

    def _close(self, verdict: Verdict, lag: int) -> Event | None:
        start, peak, sure = self.start, self._peak, self.is_sure
        self.start, self._peak = None, 0.0
        end = round(verdict.time - lag / self.config.rate, 4)
        if start is None or not sure or end - start < self.config.shortest:
            return None
        self._free_ticks = lag
        return Event(start, end, score=round(peak, 3))

    def _revise(self, verdict: Verdict) -> None:
        """Put the start where hindsight has it, until that of a sure span has left its view."""
        past = verdict.probabilities[: self._free_ticks]
        ticks = int((past - EDGE).cumsum().argmax())
        start = round(verdict.time - ticks / self.config.rate, 4)
        peak = float(past[: ticks + 1].max())
        reach = len(verdict.probabilities) - 1
        if self.start is not None and (ticks == reach or self.is_sure):
            age = round((verdict.time - self.start) * self.config.rate)
            if age >= reach:
                start, peak = self.start, max(peak, self._peak)
        self.start, self._peak = start, peak


def find_events(labeller: Labeller, clip: Clip) -> list[Event]:
    """Where the gestures of a whole recording are."""
    labelling, spans = FrameLabelling(labeller), Spans(labeller.config)
    verdicts = (verdict for step in (labelling.push(clip), labelling.flush()) for verdict in step)
    return [event for event in map(spans.push, verdicts) if event]
