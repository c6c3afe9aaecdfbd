"""Cutting takes out of the camera's skeletons."""

from gesture2vec.recognition.examples import SAME_GESTURE
from gesture2vec.recognition.model import Model
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.transforms import crop

MARGIN_SECONDS = 0.3
LOOK_EVERY_SECONDS = 0.2
PATIENCE_SECONDS = 15


class TakeCutter:
    """Finds one take after another, from `start` seconds on."""

    def __init__(self, model: Model, start: float) -> None:
        self._model = model
        self._start = self._looked = start

    def is_due(self, now: float) -> bool:
        """Whether it is time to look again."""
        return now - self._looked >= LOOK_EVERY_SECONDS

    @property
    def gave_up(self) -> bool:
        """Whether the next take has been too long in coming."""
        return self._looked - self._start > PATIENCE_SECONDS

    def cut(self, recent: Clip) -> Clip | None:
        """The next take, once a pause has followed it."""
        self._looked = recent.end
        events = [e for e in self._model.segment(recent) if e.start >= self._start]
        next_starts = [*(event.start for event in events[1:]), recent.end]
        for event, following in zip(events, next_starts, strict=False):
            if following - event.end >= SAME_GESTURE:
                self._start = event.end
                return crop(recent, events[0].start - MARGIN_SECONDS, event.end + MARGIN_SECONDS)
        return None
