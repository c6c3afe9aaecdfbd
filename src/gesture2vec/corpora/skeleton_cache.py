"""Skeletons that were already extracted, kept by what they were made from."""

import hashlib
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.video import video_files
from gesture2vec.pose.estimators import EstimatorSettings
from gesture2vec.skeleton import Clip

# Raise this with any change that gives a video other points.
REVISION = 2
# Pruning touches nothing else, in case the folder is shared with a user's files.
OUR_FILES = re.compile(r"([0-9a-f]{64}|\.draft-[0-9a-f]{32})\.npz")


class SkeletonCache:
    """One file a video, named by the video's content and the estimator's settings."""

    def __init__(self, folder: Path, settings: EstimatorSettings, folder_rate: float) -> None:
        self._folder = folder
        self._recipe = f"{REVISION} {settings.name} {settings.every_frame} {folder_rate:g}".encode()

    def key(self, video: Path) -> str:
        digest = hashlib.sha256(self._recipe)
        for path in video_files(video):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def load(self, key: str) -> Clip | None:
        """The kept skeleton; None when there is none, or a damaged one."""
        try:
            with (self._folder / f"{key}.npz").open("rb") as file, np.load(file) as kept:
                return Clip(kept["points"], kept["time"], str(kept["layout"]))
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
            return None

    def save(self, key: str, clip: Clip) -> None:
        try:
            with replacing(self._folder / f"{key}.npz") as draft:
                np.savez(draft, points=clip.points, time=clip.time, layout=clip.layout.name)
        except OSError as error:
            raise InputError(
                f"{self._folder}: cannot be written ({error.strerror}); "
                "make room and run again, which continues from here"
            ) from error

    def keep_only(self, keys: Iterable[str]) -> None:
        kept = set(keys)
        for path in self._folder.glob("*.npz"):
            if OUR_FILES.fullmatch(path.name) and path.stem not in kept:
                path.unlink(missing_ok=True)
