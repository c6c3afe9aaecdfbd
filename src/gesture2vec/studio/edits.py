"""The changes that can be undone. Each returns its opposite.

Undoing is a further change and no return to an older file, so it keeps whatever another tab or
a command did in between.
"""

from collections.abc import Callable

from gesture2vec.errors import InputError
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.skeleton import Clip
from gesture2vec.studio.views import example_id

Change = Callable[[GestureSet], "Change | None"]


def remove(gestures: GestureSet, label: str) -> Change:
    kept = GestureSet(gestures.model)
    kept.adopt(label, gestures)
    gestures.remove(label)
    return lambda later: later.adopt(label, kept)


def remove_example(gestures: GestureSet, label: str, id: str) -> Change:
    index, clip = find_example(gestures.examples(label), id)
    mirror = gestures.mirror(label)
    gestures.remove_example(label, index)
    return lambda later: later.add(label, [clip], None if label in later else mirror)


def remove_counter_example(gestures: GestureSet, id: str) -> Change:
    index, clip = find_example(gestures.counter_examples, id)
    gestures.remove_counter_example(index)
    return lambda later: later.ignore([clip])


def ignore(gestures: GestureSet, clip: Clip) -> Change:
    gestures.ignore([clip])
    return lambda later: remove_counter_example(later, example_id(clip))


def find_example(clips: list[Clip], id: str) -> tuple[int, Clip]:
    """The position of the clip with this `example_id`, and the clip."""
    for index, clip in enumerate(clips):
        if example_id(clip) == id:
            return index, clip
    raise InputError("that example has been deleted already")
