"""A user's own gestures: recognising them, and keeping them in a file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from filelock import FileLock

from gesture2vec.errors import InputError
from gesture2vec.recognition.advice import Advice, advise
from gesture2vec.recognition.definitions import Definitions
from gesture2vec.recognition.described import described_scores, describes_pose
from gesture2vec.recognition.examples import (
    gesture_in,
    shows_arms,
)
from gesture2vec.recognition.model import Model, as_clip, followable, load_model
from gesture2vec.recognition.storage import Contents, read_set, write_set
from gesture2vec.recognition.stream import Match, Stream
from gesture2vec.skeleton import Clip, Event, Layout, layout_of


class GestureSet(Definitions):
    """Gestures defined by examples or in words, and their recognition. It iterates over labels.

    Args:
        model: by default the starter model.
        sensitivity: from 0 to 1. A gesture fires when its score passes 1 - sensitivity.
    """

    def __init__(self, model: Model | None = None, sensitivity: float = 0.5) -> None:
        super().__init__(model or load_model())
        self.sensitivity = sensitivity

    @property
    def sensitivity(self) -> float:
        """Higher misses fewer gestures, and lower fires less by mistake."""
        return self._sensitivity

    @sensitivity.setter
    def sensitivity(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise InputError(f"sensitivity must be from 0 to 1, got {value}")
        self._sensitivity = float(value)

    def is_held(self, label: str) -> bool:
        """Whether a gesture is a pose, which fires as soon as it is steady."""
        gesture = self._get(label)
        return (
            gesture.held if gesture.examples else describes_pose(self.model, gesture.descriptions)
        )

    def advice(self) -> list[Advice]:
        """Which gestures are too alike, lack hands, or need other or more examples."""
        return list(advise(self._gestures, self._matcher))

    def classify(self, clip: Clip) -> Match:
        """Name the one gesture in a clip, which need not be trimmed."""
        if not shows_arms(as_clip(clip)):
            return Match(None, 0.0, dict.fromkeys(self._gestures, 0.0))
        return self.match(gesture_in(self.model, clip))

    def match(self, clip: Clip) -> Match:
        """Name a clip that is cut to its gesture already."""
        matcher, query = self._matcher, self.model.embed([clip])
        scores = dict(zip(matcher.labels, matcher.scores(query)[0].tolist(), strict=True))
        # Examples say more than words do: a gesture that has some goes by them, and wins.
        in_words = {name: g.descriptions for name, g in self._gestures.items() if not g.examples}
        ceiling = min(float(matcher.not_countered(query)[0]), 1 - max(scores.values(), default=0))
        for label, score in described_scores(self.model, in_words, clip).items():
            scores[label] = min(score, ceiling)
        best = max(scores, key=scores.__getitem__, default=None)
        score = 0.0 if best is None else scores[best]
        return Match(best if score > 1 - self.sensitivity else None, score, scores)

    def recognize(self, recording: Clip) -> list[Event]:
        """The gestures in a recording, exactly as a stream of its frames gives them."""
        stream = self.stream(followable(recording).layout)
        return stream.extend(recording) + stream.flush()

    def stream(self, layout: Layout | str | Mapping[str, Any] = "mediapipe-75") -> Stream:
        """A recogniser for frames as they arrive. It follows later changes to this set."""
        return Stream(self, layout_of(layout))

    def save(self, path: str | Path) -> None:
        """Write the set to one file, replacing it in one step."""
        write_set(Path(path), Contents(self.model, self.sensitivity, self._gestures, self._counter))

    @classmethod
    def load(cls, path: str | Path, model: Model | None = None) -> Self:
        """Open a saved set with `model`, by default the one it was made with."""
        contents = read_set(Path(path), model)
        gestures = cls(contents.model, contents.sensitivity)
        gestures._gestures, gestures._counter = contents.gestures, contents.counter_examples
        return gestures

    @classmethod
    @contextmanager
    def editing(cls, path: str | Path, model: Model | None = None) -> Iterator[Self]:
        """Open or start the set at `path`, and save it afterwards. Other editors wait."""
        path = Path(path).resolve()
        with FileLock(path.with_name(f".{path.name}.lock")):
            gestures = cls.load(path, model) if path.exists() else cls(model)
            yield gestures
            gestures.save(path)
