"""A user's own gestures."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from filelock import FileLock

from gesture2vec.errors import InputError
from gesture2vec.recognition.advice import Advice, advise
from gesture2vec.recognition.described import described_scores, describes_pose, read_description
from gesture2vec.recognition.examples import (
    Example,
    gesture_in,
    shows_arms,
    study,
    study_counter_example,
)
from gesture2vec.recognition.matching import Gesture, Matcher, Mirror
from gesture2vec.recognition.model import Model, load_model
from gesture2vec.recognition.storage import Contents, read_set, write_set
from gesture2vec.recognition.stream import Match, Stream
from gesture2vec.skeleton import Clip, Event, Layout, clean_label, layout_of

LONGEST_LABEL = 200


class GestureSet:
    """Gestures defined by examples or in words, and their recognition. It iterates over labels.

    Args:
        model: by default the starter model.
        sensitivity: from 0 to 1. A gesture fires when its score passes 1 - sensitivity.
    """

    def __init__(self, model: Model | None = None, sensitivity: float = 0.5) -> None:
        self.model = model or load_model()
        self.sensitivity = sensitivity
        self._gestures: dict[str, Gesture] = {}
        self._counter: list[Example] = []
        self._cached: Matcher | None = None

    @property
    def sensitivity(self) -> float:
        """Higher misses fewer gestures, and lower fires less by mistake."""
        return self._sensitivity

    @sensitivity.setter
    def sensitivity(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise InputError(f"sensitivity must be from 0 to 1, got {value}")
        self._sensitivity = float(value)

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._gestures))

    def __len__(self) -> int:
        return len(self._gestures)

    def __contains__(self, label: object) -> bool:
        return isinstance(label, str) and clean_label(label) in self._gestures

    def add(self, label: str, clips: Iterable[Clip], mirror: Mirror | None = None) -> None:
        """Add examples, which need no trimming, to a new gesture or to an enrolled one.

        `mirror` says whether the mirror image counts too: True, False, or "auto", which is what
        a new gesture has by default.
        """
        examples = tuple(study(self.model, clip) for clip in _several(clips))
        if not examples:
            raise InputError(f"gesture {label!r} needs at least one example")
        gesture = self._gestures.get(_valid(label), Gesture())
        mirror = gesture.mirror if mirror is None else _valid_mirror(mirror)
        self._put(label, replace(gesture, examples=gesture.examples + examples, mirror=mirror))

    def describe(self, label: str, text: str) -> None:
        """Define a gesture in words, or add a sentence to one. It needs the `text` extra."""
        gesture = self._gestures.get(_valid(label), Gesture())
        if all(known.text != text for known in gesture.descriptions):
            descriptions = (*gesture.descriptions, read_description(self.model, text))
            self._put(label, replace(gesture, descriptions=descriptions))

    def ignore(self, clips: Iterable[Clip]) -> None:
        """Add counter-examples: movements that must fire nothing."""
        self._counter += [study_counter_example(self.model, clip) for clip in _several(clips)]
        self._cached = None

    def remove(self, label: str) -> None:
        """Forget a gesture."""
        self._get(label)
        self._put(label, Gesture())

    def rename(self, label: str, new_label: str) -> None:
        """Give a gesture a name that no other has."""
        self._get(label)
        old, new = clean_label(label), _valid(new_label)
        if new != old and new in self._gestures:
            raise InputError(f"there is a gesture {new!r} already; choose another name")
        self._gestures = {new if key == old else key: g for key, g in self._gestures.items()}
        self._cached = None

    def examples(self, label: str) -> list[Clip]:
        """A gesture's examples, as they were given."""
        return [example.clip for example in self._get(label).examples]

    def remove_example(self, label: str, index: int) -> None:
        """Forget one example, and the gesture with it if nothing else defines it."""
        gesture = self._get(label)
        examples = list(gesture.examples)
        del examples[index]
        self._put(label, replace(gesture, examples=tuple(examples)))

    @property
    def counter_examples(self) -> list[Clip]:
        """The counter-examples, as they were given."""
        return [example.clip for example in self._counter]

    def remove_counter_example(self, index: int) -> None:
        """Forget one counter-example."""
        del self._counter[index]
        self._cached = None

    def descriptions(self, label: str) -> list[str]:
        """The sentences that define a gesture."""
        return [description.text for description in self._get(label).descriptions]

    def mirror(self, label: str) -> Mirror:
        """A gesture's mirror setting."""
        return self._get(label).mirror

    def set_mirror(self, label: str, mirror: Mirror) -> None:
        """Change a gesture's mirror setting."""
        self._put(label, replace(self._get(label), mirror=_valid_mirror(mirror)))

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
        if not shows_arms(clip):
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
        stream = self.stream(recording.layout)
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

    @property
    def _matcher(self) -> Matcher:
        if self._cached is None:
            self._cached = Matcher(self.model.network, self._gestures, self._counter)
        return self._cached

    def _get(self, label: str) -> Gesture:
        if label not in self:
            known = ", ".join(map(repr, self._gestures)) or "none"
            raise InputError(f"there is no gesture {label!r}; the set has {known}")
        return self._gestures[clean_label(label)]

    def _put(self, label: str, gesture: Gesture) -> None:
        if gesture.examples or gesture.descriptions:
            self._gestures[clean_label(label)] = gesture
        else:
            del self._gestures[clean_label(label)]
        self._cached = None


def _several(clips: Iterable[Clip]) -> Iterable[Clip]:
    return [clips] if isinstance(clips, Clip) else clips


def _valid(label: str) -> str:
    if not isinstance(label, str) or not 0 < len(clean_label(label)) <= LONGEST_LABEL:
        raise InputError(f"a gesture's name is 1 to {LONGEST_LABEL} characters, got {label!r:.60}")
    return clean_label(label)


def _valid_mirror(mirror: Mirror) -> Mirror:
    if not isinstance(mirror, bool) and mirror != "auto":
        raise InputError(f'mirror must be True, False or "auto", got {mirror!r}')
    return mirror
