"""One camera's frames to skeletons, and then to events or to new examples."""

import io
import math
import struct
from collections import deque
from dataclasses import asdict, dataclass
from functools import partial

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray
from PIL import Image
from pydantic import Field

from gesture2vec.errors import InputError
from gesture2vec.pose.tracker import Tracker
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip, Event
from gesture2vec.skeleton.transforms import crop
from gesture2vec.studio.edits import ignore
from gesture2vec.studio.library import Library
from gesture2vec.studio.takes import MARGIN_SECONDS, TakeCutter
from gesture2vec.studio.views import Json, points_view

MAX_FRAME_BYTES = 2 * 2**20
MAX_FRAME_PIXELS = 1920 * 1080
HISTORY_FRAMES = 600
TRACKER_THREADS = 2 if cpu_count() >= 4 else 1  # the browser needs a core too
TIMESTAMP = struct.Struct("<d")


class Order(Settings):
    """Record this many takes of a gesture; or, with no label, stop recording."""

    label: str | None
    takes: int = Field(default=1, ge=1, le=10)


@dataclass
class Recording:
    label: str
    wanted: int
    cutter: TakeCutter
    saved: int = 0


class LiveCamera:
    """Keeps the last seconds of skeletons, and no picture."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._tracker = Tracker(threads=TRACKER_THREADS)
        self._history: deque[tuple[NDArray[np.float32], float]] = deque(maxlen=HISTORY_FRAMES)
        self._recording: Recording | None = None
        self._listen()

    def see(self, message: bytes, order: Order | None) -> Json:
        """The answer to a frame. Nothing is recognised while takes are recorded."""
        picture, seconds = decode_frame(message)
        if self._history:  # a browser's coarse clocks can give two frames one time
            seconds = max(seconds, self._history[-1][1] + 1e-3)
        points = self._tracker(picture, seconds)
        self._history.append((points, seconds))
        if order:
            cutter = TakeCutter(self._gestures.model, seconds)
            self._recording = Recording(order.label, order.takes, cutter) if order.label else None
            self._listen()
        answer = {"seconds": seconds, "points": points_view(points), "events": [], "scores": {}}
        if self._recording:
            return answer | {"recording": self._record(self._recording, seconds)}
        if self._gestures is not self._library.gestures:
            self._listen()
        events = [self._remember(event) for event in self._stream.push(points, seconds)]
        return answer | {"events": events, "scores": self._stream.scores}

    def _listen(self) -> None:
        self._gestures = self._library.gestures
        self._stream = self._gestures.stream(self._tracker.layout)

    def _recent(self) -> Clip:
        points, time = zip(*self._history, strict=True)
        return Clip(points, time, self._tracker.layout)

    def _remember(self, event: Event) -> Json:
        """The event, with an id by which the page can turn it into a counter-example."""
        clip = crop(self._recent(), event.start - MARGIN_SECONDS, event.end + MARGIN_SECONDS)
        return asdict(event) | {"id": self._library.offer(partial(ignore, clip=clip))}

    def _record(self, recording: Recording, now: float) -> Json | None:
        """News of the recording, if there is any."""
        take = recording.cutter.cut(self._recent()) if recording.cutter.is_due(now) else None
        if take is None and not recording.cutter.gave_up:
            return None
        problem = None
        if take is not None:
            try:
                self._library.apply(lambda gestures: gestures.add(recording.label, [take]))
                recording.saved += 1
            except InputError as error:
                problem = str(error)
        if done := take is None or recording.saved == recording.wanted:
            self._recording = None
        return {"saved": recording.saved, "done": done, "problem": problem}


def decode_frame(message: bytes) -> tuple[NDArray[np.uint8], float]:
    """A frame's picture and time. It is sent as float64 seconds, then a JPEG."""
    try:
        (seconds,) = TIMESTAMP.unpack_from(message)
        with Image.open(io.BytesIO(message[TIMESTAMP.size :]), formats=["JPEG"]) as image:
            if math.isfinite(seconds) and image.width * image.height <= MAX_FRAME_PIXELS:
                return np.asarray(image.convert("RGB")), seconds
    except (struct.error, OSError, Image.DecompressionBombError):
        pass
    raise InputError("a frame must be its time in seconds and a JPEG of at most 1920×1080 pixels")
