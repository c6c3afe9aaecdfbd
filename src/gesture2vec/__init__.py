"""Recognise gestures that the network was never trained on, from a few examples or from words."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gesture2vec.errors import InputError
    from gesture2vec.formats.read import read
    from gesture2vec.pose.tracker import Tracker
    from gesture2vec.recognition.gesture_set import GestureSet
    from gesture2vec.recognition.model import Model, load_model
    from gesture2vec.skeleton import Clip, Event, Layout

# Imported on first use, so that `gesture2vec --help` does not wait for torch.
_HOMES = {
    "Clip": "skeleton",
    "Event": "skeleton",
    "GestureSet": "recognition.gesture_set",
    "InputError": "errors",
    "Layout": "skeleton",
    "Model": "recognition.model",
    "Tracker": "pose.tracker",
    "load_model": "recognition.model",
    "read": "formats.read",
}
__all__ = [
    "Clip",
    "Event",
    "GestureSet",
    "InputError",
    "Layout",
    "Model",
    "Tracker",
    "load_model",
    "read",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
