"""Events from frames as they arrive. A whole recording takes the same path."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gesture2vec.errors import InputError
from gesture2vec.recognition.examples import MARGIN, SAME_GESTURE, around, shows_arms
from gesture2vec.recognition.model import Model
from gesture2vec.recognition.motion import STEADY, hand_shapes, restlessness
from gesture2vec.segmentation.labelling import BLOCK, LONGEST_STEP, FrameLabelling, Spans, Verdict
from gesture2vec.skeleton import Clip, Event, Layout
from gesture2vec.skeleton.transforms import convert

HOLD = 0.4  # seconds for which a pose must be steady
RELEASE = 3 * STEADY  # the restlessness, or the move of one finger, that ends a held pose
ECHO = 0.3  # a gesture found again this soon is the same performance
LEAP = 4.0  # seconds between frames; as milliseconds, 250 frames a second
LEAPS = 10  # a stream that starts with this many is not timed in seconds
LONGEST_GESTURE = 8.0  # of a longer span only the end is kept, so memory stays flat


@dataclass(frozen=True)
class Match:
    """The best gesture, or None if none is good enough, and every gesture's score from 0 to 1."""

    label: str | None
    score: float
    scores: dict[str, float]


class Judge(Protocol):
    """What a stream needs of a gesture set."""

    model: Model

    def match(self, clip: Clip) -> Match: ...

    def is_held(self, label: str) -> bool: ...


class Stream:
    """Push frames in and get each event once: when a movement ends or a pose has been held.

    Attributes:
        scores: every gesture's score for the latest movement.
    """

    def __init__(self, gestures: Judge, layout: Layout) -> None:
        self.gestures, self.layout = gestures, layout
        self.scores: dict[str, float] = {}
        self._labelling = FrameLabelling(gestures.model.labeller)
        self._spans = Spans(gestures.model.labeller.config)
        self._reset()

    def push(self, points: ArrayLike, seconds: float) -> list[Event]:
        """Add one frame of shape (joints, 3). One that is no later than the last is dropped."""
        frame = Clip(np.array(points)[None], [seconds], self.layout)
        if len(self._recent) and seconds <= self._recent.time[-1]:
            if seconds < self._recent.time[-1] - 1:
                raise InputError(f"time went back to {seconds} s; flush() before a new recording")
            return []
        self._check_unit(seconds)
        return self.extend(frame)

    def extend(self, frames: Clip) -> list[Event]:
        """Add many frames at once."""
        events = []
        for start in range(0, len(frames), BLOCK):
            block = convert(frames[start : start + BLOCK], self.layout)
            self._remember(block)
            events += self._follow(self._labelling.push(block))
        return events

    def flush(self) -> list[Event]:
        """End the recording, and give the events that were waiting for more frames."""
        events = self._follow(self._labelling.flush())
        self._reset()
        return events

    def _reset(self) -> None:
        self._recent = Clip(np.empty((0, len(self.layout.joints), 3)), [], self.layout)
        self._last: Event | None = None  # the latest event, lengthened by its echoes
        self._unclaimed: Event | None = None  # the latest span, if it matched nothing
        self._held: NDArray[np.float32] | None = None  # the hands' shapes, until they move on
        self._tried = -np.inf
        self._leaps: int | None = 0  # None once a step has shown that time is in seconds

    def _check_unit(self, seconds: float) -> None:
        """Times in milliseconds would give no events, and no sign of why."""
        if self._leaps is None or not len(self._recent):
            return
        step = seconds - self._recent.time[-1]
        self._leaps = self._leaps + 1 if step > LEAP else None
        if self._leaps and self._leaps >= LEAPS:
            raise InputError(f"frames are {step:.3g} s apart; give time in seconds")

    def _remember(self, block: Clip) -> None:
        recent = self._recent
        if len(recent):
            recent = recent[np.searchsorted(recent.time, recent.time[-1] - LONGEST_GESTURE - 1) :]
        points = np.concatenate([recent.points, block.points])
        self._recent = Clip(points, np.append(recent.time, block.time), self.layout)

    def _follow(self, verdicts: Iterable[Verdict]) -> list[Event]:
        return [event for event in map(self._step, verdicts) if event]

    def _step(self, verdict: Verdict) -> Event | None:
        ended, now = self._spans.push(verdict), verdict.time
        if self._held is not None and self._last:
            self._last = Event(self._last.start, now, self._last.label)
            if _has_left(self._held, self._latest(now)):
                self._held = None
            return None
        if ended:
            return self._movement_ended(self._unused_from(ended.start), ended.end)
        if self._spans.start is None or not self._spans.is_sure:
            return None
        start = self._unused_from(self._spans.start)
        if now - max(start + HOLD - MARGIN, self._tried + HOLD) < 0:
            return None
        return self._came_to_rest(start, now) if restlessness(self._latest(now)) < STEADY else None

    def _movement_ended(self, start: float, end: float) -> Event | None:
        if end - start < self._spans.config.shortest:
            return None
        starts, before = [start], self._unclaimed
        if before and start - before.end < SAME_GESTURE:
            starts.append(before.start)  # a gesture with a pause in it
        start, match = max(((s, self._match(s, end)) for s in starts), key=lambda m: m[1].score)
        self.scores = match.scores
        self._unclaimed = None if match.label else Event(starts[0], end)
        return self._announce(start, end, match, since=start)

    def _came_to_rest(self, start: float, now: float) -> Event | None:
        """A pose that is held, or a movement that stopped with the hands still up."""
        self._tried, since = now, now + MARGIN - HOLD
        match = self._match(since, now)
        if not (match.label and self.gestures.is_held(match.label)):
            if restlessness(self._frames(start, since)) < RELEASE:
                return None
            match, since = self._match(start, now), start
        self.scores = match.scores
        self._held = hand_shapes(self._latest(now)) if match.label else None
        return self._announce(start, now, match, since)

    def _announce(self, start: float, end: float, match: Match, since: float) -> Event | None:
        if match.label is None:
            return None
        last, self._unclaimed = self._last, None
        self._last = Event(start, end, match.label, round(match.score, 3))
        is_echo = last and last.label == match.label and since - last.end < ECHO
        return None if is_echo else self._last

    def _unused_from(self, start: float) -> float:
        return max(start, self._last.end) if self._last else start

    def _frames(self, start: float, end: float) -> Clip:
        return around(self._recent, max(start, end - LONGEST_GESTURE), end)

    def _latest(self, now: float) -> Clip:
        """The frames that tell whether a pose is held: two at least, however slow the camera."""
        frames = self._frames(now + 2 * MARGIN - HOLD, now)
        return frames if len(frames) > 1 else self._frames(now - 2 * LONGEST_STEP, now)[-2:]

    def _match(self, start: float, end: float) -> Match:
        frames = self._frames(start, end)
        return self.gestures.match(frames) if shows_arms(frames) else Match(None, 0.0, {})


def _has_left(shapes: NDArray[np.float32], latest: Clip) -> bool:
    """Whether a held pose is over. Fingers can make the next one while the arm stays still."""
    if restlessness(latest) >= RELEASE:
        return True
    return bool((np.linalg.norm(hand_shapes(latest) - shapes, axis=-1) > RELEASE).any())
