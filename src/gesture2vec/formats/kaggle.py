"""The landmark Parquet of Kaggle's isolated sign language data: one row a landmark and frame."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.clip import ASSUMED_FRAME_SECONDS
from gesture2vec.skeleton.known import MEDIAPIPE_75

COLUMNS = ["frame", "type", "landmark_index", "x", "y", "z"]
PARTS = {"pose": "body", "left_hand": "left_hand", "right_hand": "right_hand"}
MAX_ROWS = 60_000_000  # an hour of MediaPipe's 543 landmarks


def read_kaggle(
    path: Path, *, aspect: float = 1.0, rate: float = 1 / ASSUMED_FRAME_SECONDS
) -> Clip:
    """The clip in a landmark file, which stores neither `aspect` (width / height) nor `rate`."""
    with reading(path, "Kaggle's landmark Parquet", "export it again"):
        table = _without_the_face(path)
        column = {name: table[name].to_numpy() for name in COLUMNS}
        frames, frame = np.unique(column["frame"], return_inverse=True)
        joint = np.zeros(len(table), np.intp)
        for kind, part in PARTS.items():
            rows = column["type"] == kind
            joint[rows] = MEDIAPIPE_75.part(part)[column["landmark_index"][rows].astype(np.uint32)]
        points = np.full((len(frames), len(MEDIAPIPE_75.joints), 3), np.nan, np.float32)
        if not len(table) or np.bincount(frame * points.shape[1] + joint).max() > 1:
            raise InputError("it needs one row for each frame and landmark; keep one clip a file")
        points[frame, joint] = np.stack([column[axis] for axis in "xyz"], 1) * [aspect, 1, aspect]
        # Some exports write zeros, not NaN, for a part that was not found.
        points[(points == 0).all(axis=-1)] = np.nan
        return Clip(points, (frames.astype(np.float64) - frames[0]) / rate, MEDIAPIPE_75)


def _without_the_face(path: Path) -> pa.Table:
    # `pq.read_table` can filter too, but its threads may wait for ever on a damaged file.
    with pq.ParquetFile(path, pre_buffer=False) as file:
        if file.metadata.num_rows > MAX_ROWS:
            raise InputError(f"more than {MAX_ROWS:,} rows; split it")
        batches = file.iter_batches(columns=COLUMNS, use_threads=False)
        kept = [batch.filter(pc.is_in(batch["type"], pa.array(list(PARTS)))) for batch in batches]
    if not kept:
        raise InputError("it has no rows; export it again")
    return pa.Table.from_batches(kept)
