"""From what a user names as INPUT to its events."""

import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from gesture2vec.cli.options import MAX_BAD_SHARE
from gesture2vec.cli.output import note, write_events
from gesture2vec.errors import InputError
from gesture2vec.formats.read import read
from gesture2vec.formats.skeleton_files import is_skeleton_file
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.skeleton import Clip, Event, Sample

if TYPE_CHECKING:
    from gesture2vec.formats.video import Frame
    from gesture2vec.recognition.cluster import Occurrence

Frames = Iterator[tuple["Frame", float]]
Loaded = tuple[Sample, Path | None]  # with its video, if it has one

# The video libraries are imported where they are used, so that a skeleton file does not wait.


def source_frames(source: Path) -> Frames | None:
    """The pictures of one video or camera; None for skeletons and for several recordings."""
    if is_skeleton_file(source):
        return None
    from gesture2vec.corpora.folders import is_recording
    from gesture2vec.formats.video import camera_frames, read_frames, video_files

    if (camera := _camera(source)) is not None:
        return _until_interrupted(camera_frames(camera))
    if source.is_dir() and not is_recording(source):
        return None
    video_files(source)  # a wrong path is refused before anything is printed
    return read_frames(source)


def live_events(gestures: GestureSet, frames: Frames) -> Iterator[Event]:
    """Each event as soon as it is known. No frame is kept."""
    from gesture2vec.pose.tracker import Tracker

    with Tracker() as tracker:
        stream = gestures.stream(tracker.layout)
        for frame, seconds in frames:
            yield from stream.push(tracker(frame, seconds), seconds)
        yield from stream.flush()


def report_events(
    source: Path,
    find: Callable[[Clip], list[Event]],
    format: str,
    output: Path | None,
    overlay: Path | None,
    cuts: Path | None,
) -> None:
    """Find the events of whole recordings, and write all that was asked for."""
    recordings = _read(source)
    if overlay and len(recordings) != 1:
        raise InputError(f"{source}: --overlay draws one recording; give one file")
    events = {sample.name: find(sample.clip) for sample, _ in recordings}
    _write(events, recordings, format, output)
    for sample, video in recordings:
        if overlay:
            from gesture2vec.formats.overlay import write_overlay

            write_overlay(overlay, sample.clip, events[sample.name], video)
        if cuts:
            from gesture2vec.formats.cuts import write_cuts

            write_cuts(cuts, sample.name, sample.clip, events[sample.name], video)


def report_groups(
    recordings: Sequence[Loaded],
    groups: Mapping[str, list["Occurrence"]],
    format: str,
    cuts: Path | None,
) -> None:
    """Print where each group occurs, and cut the occurrences out with the margin that they have."""
    found: list[list[Occurrence]] = [[] for _ in recordings]
    for occurrence in sorted(chain(*groups.values()), key=lambda each: each.event.start):
        found[occurrence.recording].append(occurrence)
    pairs = list(zip(recordings, found, strict=True))
    _write(
        {sample.name: [each.event for each in own] for (sample, _), own in pairs},
        recordings,
        format,
        None,
    )
    if cuts:
        from gesture2vec.formats.cuts import write_cuts

        for (sample, video), own in pairs:
            spans = [Event(each.clip.time[0], each.clip.end, each.event.label) for each in own]
            write_cuts(cuts, sample.name, sample.clip, spans, video)


def _write(
    events: Mapping[str, list[Event]],
    recordings: Sequence[Loaded],
    format: str,
    output: Path | None,
) -> None:
    write_events(events, format, output, next((video for _, video in recordings), None))


def _read(source: Path) -> list[Loaded]:
    if _camera(source) is not None:
        raise InputError(f"{source}: this needs a whole recording, not a camera; give a file")
    if not source.is_dir():
        return [(Sample(source.stem, read(source)), None if is_skeleton_file(source) else source)]
    from gesture2vec.corpora.inputs import load_inputs
    from gesture2vec.pose.estimators import EstimatorSettings

    return list(load_inputs([source], EstimatorSettings(), max_bad_share=MAX_BAD_SHARE))


def _camera(source: Path) -> str | None:
    """The number or device that a name stands for, unless a file has that name."""
    name = "0" if str(source) == "camera" else str(source)
    return name if source.is_char_device() or (name.isdecimal() and not source.exists()) else None


def _until_interrupted(frames: Frames) -> Frames:
    """Ctrl+C ends a camera's frames as a file's end would, so the output is whole."""
    stop = threading.Event()
    previous = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        for number, frame in enumerate(frames):
            if number == 0:
                note("watching the camera; Ctrl+C stops")
            yield frame
            if stop.is_set():
                return
    finally:
        signal.signal(signal.SIGINT, previous)
