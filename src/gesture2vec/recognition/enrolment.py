"""Enrolling a batch of named clips, of which some may be useless or enrolled already."""

from collections.abc import Callable, Mapping
from functools import partial

from gesture2vec.errors import InputError
from gesture2vec.recognition.examples import checked
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.skeleton import Clip


def enrol(
    gestures: GestureSet,
    label: str | None,
    clips: Mapping[str, Clip],
    report: Callable[[str], None],
) -> None:
    """Add the usable clips to a gesture or, with no label, to the counter-examples."""
    add = gestures.ignore if label is None else partial(gestures.add, label)
    for name, clip in _usable(clips, report).items():
        before = len(_enrolled(gestures, label))
        add([clip])
        if len(_enrolled(gestures, label)) == before:
            report(f"{name}: enrolled already")


def _usable(clips: Mapping[str, Clip], report: Callable[[str], None]) -> dict[str, Clip]:
    """The clips that can serve as examples. The others are reported, or raised if all are."""
    good, problems = {}, []
    for name, clip in clips.items():
        try:
            good[name] = checked(clip)
        except InputError as error:
            problems.append(f"{name}: {error}")
    if problems and not good:
        raise InputError(problems[0])
    for problem in problems:
        report(f"skipped {problem}")
    return good


def _enrolled(gestures: GestureSet, label: str | None) -> list[Clip]:
    if label is None:
        return gestures.counter_examples
    return gestures.examples(label) if label in gestures else []
