"""Layouts, clips, events and pure transforms over them, in numpy alone."""

from gesture2vec.skeleton.clip import Clip, Event, Sample, clean_label
from gesture2vec.skeleton.known import layout_of
from gesture2vec.skeleton.layout import Layout

__all__ = ["Clip", "Event", "Layout", "Sample", "clean_label", "layout_of"]
