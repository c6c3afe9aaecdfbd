"""One clip for each event, as `<label>/<file>`: the layout that enrolment reads."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path, PureWindowsPath
from zlib import crc32

from gesture2vec.formats.annotations import in_order
from gesture2vec.formats.events import UNNAMED
from gesture2vec.formats.guards import printable
from gesture2vec.formats.parquet import write_parquet
from gesture2vec.formats.video import Frame, read_frames, write_timed_video
from gesture2vec.skeleton import Clip, Event
from gesture2vec.skeleton.transforms import TIME_TOLERANCE, crop

MAX_NAME_BYTES = 200
REMEMBERED_FRAMES = 20
# What some system reads as a path or an option, hides, or drops from the end of a name.
_UNSAFE = re.compile(r'[/\\:*?"<>|]|^[.\-~ ]|[. ]$')


def write_cuts(
    folder: Path, name: str, clip: Clip, events: Sequence[Event], video: Path | None = None
) -> list[Path]:
    """Cut each event out of `video`, or else out of `clip`. No file is replaced."""
    reel = _Reel(video) if video else None
    paths = []
    for event in in_order(events):
        if not len(piece := crop(clip, event.start, event.end)):
            continue
        place = folder / file_name(event.label or UNNAMED)
        stem = f"{file_name(name.replace('/', '-'))}-{event.start:07.2f}s"
        path = _unused(place, stem, ".mp4" if reel else ".parquet")
        if reel:
            frames = reel.span(piece.time[0], piece.time[-1])
            write_timed_video(path, frames, 1 / piece.frame_seconds)
        else:
            shifted = Clip(piece.points, piece.time - piece.time[0], piece.layout, piece.confidence)
            write_parquet(path, {path.stem: shifted})
        paths.append(path)
    return paths


def file_name(text: str) -> str:
    """`text` as one plain name on any system, with unsafe characters as in a URL: `a%2Fb`."""
    name = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", printable(text))
    if len(name.encode()) > MAX_NAME_BYTES:  # the checksum keeps two long labels apart
        start = name.encode()[: MAX_NAME_BYTES - 9].decode(errors="ignore")
        name = f"{start}-{crc32(name.encode()):08x}"
    return f"_{name}" if not name or PureWindowsPath(name).is_reserved() else name


def _unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


class _Reel:
    """A video that is decoded once for spans that come in order and overlap little."""

    def __init__(self, path: Path) -> None:
        self.path, self.frames = path, read_frames(path)
        self.recent: deque[tuple[Frame, float]] = deque(maxlen=REMEMBERED_FRAMES)

    def span(self, first: float, last: float) -> Iterator[tuple[Frame, float]]:
        """The frames from time `first` to time `last`, timed from the first."""
        if self.recent and self.recent[0][1] > first + TIME_TOLERANCE:
            self.frames = read_frames(self.path)
            self.recent.clear()
        for frame, seconds in chain(list(self.recent), self._further()):
            if seconds > first - TIME_TOLERANCE:
                yield frame, max(seconds - first, 0)
            if seconds > last - TIME_TOLERANCE:
                return

    def _further(self) -> Iterator[tuple[Frame, float]]:
        for frame in self.frames:
            self.recent.append(frame)
            yield frame
