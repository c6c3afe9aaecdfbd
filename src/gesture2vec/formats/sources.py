"""One recording or camera, as a user names it."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from gesture2vec.errors import InputError
from gesture2vec.formats.corpus import is_corpus, read_corpus
from gesture2vec.formats.read import read
from gesture2vec.formats.skeleton_files import is_skeleton_file
from gesture2vec.skeleton import Clip, clean_label

if TYPE_CHECKING:
    from gesture2vec.formats.video import Frame


class Source:
    """A video, a skeleton file, a clip in a corpus, or a camera: `camera`, a number or a device."""

    def __init__(self, name: str, clip: str | None = None) -> None:
        self.path, self._clip = Path(name), clip
        self.camera: str | None = None
        if self.path.is_char_device() or (
            not self.path.exists() and (name == "camera" or name.isdecimal())
        ):
            self.camera = "0" if name == "camera" else name
        elif not self.path.exists():
            raise InputError(f"{name}: no such file or folder; check the path")
        self.has_pictures = not (is_corpus(self.path) or is_skeleton_file(self.path))

    @property
    def video(self) -> Path | None:
        """The video or folder of frames, if that is what this is."""
        return self.path if self.has_pictures and self.camera is None else None

    def frames(self) -> Iterator[tuple["Frame", float]]:
        """The pictures with their times, as they come."""
        # Imported here, so that a skeleton file does not wait for the video libraries.
        from gesture2vec.formats.video import camera_frames, read_frames

        return read_frames(self.path) if self.camera is None else camera_frames(self.camera)

    def read(self) -> Clip:
        """The whole skeleton."""
        if self.camera is not None:
            raise InputError(f"camera {self.camera}: this needs a whole recording; give a file")
        if not is_corpus(self.path):
            return read(self.path)
        wanted = None if self._clip is None else clean_label(self._clip)
        clips = [s.clip for s in read_corpus(self.path) if wanted in (None, s.name)]
        if len(clips) != 1:
            raise InputError(
                f"{self.path}: {len(clips)} clips match; give --clip one name from clips.csv"
            )
        return clips[0]
