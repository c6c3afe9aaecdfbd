"""What defines a user's gestures, and every way to edit it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self, TypeVar

import numpy as np

from gesture2vec.errors import InputError
from gesture2vec.recognition.described import read_description, readable_by
from gesture2vec.recognition.examples import Example, study, study_counter_example, with_new
from gesture2vec.recognition.matching import Gesture, Matcher, Mirror
from gesture2vec.recognition.model import Model, several
from gesture2vec.skeleton import Clip, clean_label

T = TypeVar("T")
LONGEST_LABEL = 200


class Definitions:
    """Examples and descriptions by label, and counter-examples, as `model` reads them."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._gestures: dict[str, Gesture] = {}
        self._counter: tuple[Example, ...] = ()
        self._cached: Matcher | None = None

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._gestures))

    def __len__(self) -> int:
        return len(self._gestures)

    def __contains__(self, label: object) -> bool:
        return isinstance(label, str) and clean_label(label) in self._gestures

    def add(self, label: str, clips: Iterable[Clip], mirror: Mirror | None = None) -> None:
        """Add examples, which need no trimming, to a new gesture or to an enrolled one.

        `mirror` says whether the mirror image counts too: True, False, or "auto", which is what
        a new gesture has by default. A clip that the gesture has already is passed over.
        """
        gesture = self._gestures.get(_valid(label), Gesture())
        mirror = gesture.mirror if mirror is None else _valid_mirror(mirror)
        if not (examples := [study(self.model, clip) for clip in several(clips)]):
            raise InputError(f"gesture {label!r} needs at least one example")
        self._put(
            label, Gesture(with_new(gesture.examples, examples), mirror, gesture.descriptions)
        )

    def describe(self, label: str, text: str) -> None:
        """Define a gesture in words, or add a sentence to one. It needs the `text` extra."""
        gesture = self._gestures.get(_valid(label), Gesture())
        if all(known.text != text for known in gesture.descriptions):
            descriptions = (*gesture.descriptions, read_description(self.model, text))
            self._put(label, replace(gesture, descriptions=descriptions))

    def adopt(self, label: str, source: Self) -> None:
        """Copy a gesture from another set, adding to the one of that name if there is one."""
        theirs, ours = source._get(label), self._gestures.get(clean_label(label), Gesture())
        examples = theirs.examples
        if source.model.fingerprint != self.model.fingerprint:
            examples = tuple(study(self.model, example.clip) for example in examples)
        by_text = {d.text: d for d in (*ours.descriptions, *theirs.descriptions)}
        descriptions = tuple(readable_by(self.model, d) for d in by_text.values())
        self._put(label, Gesture(with_new(ours.examples, examples), theirs.mirror, descriptions))

    def ignore(self, clips: Iterable[Clip]) -> None:
        """Add counter-examples: movements that must fire nothing."""
        examples = [study_counter_example(self.model, clip) for clip in several(clips)]
        self._counter = with_new(self._counter, examples)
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
        self._put(label, replace(gesture, examples=_without(gesture.examples, index, "example")))

    @property
    def counter_examples(self) -> list[Clip]:
        """The counter-examples, as they were given."""
        return [example.clip for example in self._counter]

    def remove_counter_example(self, index: int) -> None:
        """Forget one counter-example."""
        self._counter = _without(self._counter, index, "counter-example")
        self._cached = None

    def descriptions(self, label: str) -> list[str]:
        """The sentences that define a gesture."""
        return [description.text for description in self._get(label).descriptions]

    def remove_description(self, label: str, index: int) -> None:
        """Forget one sentence, and the gesture with it if nothing else defines it."""
        gesture = self._get(label)
        descriptions = _without(gesture.descriptions, index, "description")
        self._put(label, replace(gesture, descriptions=descriptions))

    def mirror(self, label: str) -> Mirror:
        """A gesture's mirror setting."""
        return self._get(label).mirror

    def set_mirror(self, label: str, mirror: Mirror) -> None:
        """Change a gesture's mirror setting."""
        self._put(label, replace(self._get(label), mirror=_valid_mirror(mirror)))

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


def _without(items: tuple[T, ...], index: int, kind: str) -> tuple[T, ...]:
    if not -len(items) <= index < len(items):
        raise InputError(f"there is no {kind} {index}; there are {len(items)}, counted from 0")
    return items[:index] + items[index:][1:]


def _valid(label: str) -> str:
    if not isinstance(label, str) or not 0 < len(clean_label(label)) <= LONGEST_LABEL:
        raise InputError(f"a gesture's name is 1 to {LONGEST_LABEL} characters, got {label!r:.60}")
    return clean_label(label)


def _valid_mirror(mirror: Mirror) -> Mirror:
    if isinstance(mirror, bool | np.bool_):
        return bool(mirror)
    if mirror != "auto":
        raise InputError(f'mirror must be True, False or "auto", got {mirror!r}')
    return mirror
