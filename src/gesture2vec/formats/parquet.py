"""Our Parquet files: one row a frame, any number of clips, one layout."""

import json
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.skeleton import Clip, Layout, layout_of
from gesture2vec.skeleton.known import describe

VERSION = 1
METADATA_KEY = b"gesture2vec"
MAX_ARRAY_BYTES = 16 * 2**30
# Rows are decoded a few at a time, straight into the result, so that reading needs no second copy.
READ_ROWS = 1024
ROW_GROUP_ROWS = 16_384


def read_parquet(path: Path) -> dict[str, Clip]:
    """A file's clips by name. They are views of one array."""
    with reading(path, "a skeleton Parquet file", "extract it again"), _open(path) as file:
        layout = _layout(file.schema_arrow)
        joints = len(layout.joints)
        points = _read_lists(file, "points", joints * 3).reshape(-1, joints, 3)
        has_confidence = "confidence" in file.schema_arrow.names
        confidence = _read_lists(file, "confidence", joints) if has_confidence else None
        index = file.read(["clip", "time"], use_threads=False).combine_chunks()
        time = _floats(index["time"].combine_chunks(), pa.float64())
        return {
            name: _clip(name, points[rows], time[rows], layout, _known(confidence, rows))
            for name, rows in _rows_by_clip(index["clip"].combine_chunks(), time)
        }


def write_parquet(path: Path, clips: Mapping[str, Clip]) -> None:
    """Write clips of one layout, atomically."""
    layouts = {clip.layout for clip in clips.values()} or {layout_of("mediapipe-75")}
    if len(layouts) > 1:
        raise InputError(f"{path}: one file holds one layout; convert the clips first")
    confident = any(clip.confidence is not None for clip in clips.values())
    schema = _schema(layouts.pop(), confident)
    with (
        replacing(path) as draft,
        pq.ParquetWriter(draft, schema, compression="zstd", write_page_checksum=True) as writer,
    ):
        for group in _row_groups(clips):
            writer.write_table(_table(group, schema))


def _open(path: Path) -> pq.ParquetFile:
    return pq.ParquetFile(
        path,
        read_dictionary=["clip"],
        pre_buffer=False,
        buffer_size=2**16,
        page_checksum_verification=True,
    )


def _layout(schema: pa.Schema) -> Layout:
    if METADATA_KEY not in (schema.metadata or {}):
        raise InputError(
            'no layout; set the schema metadata gesture2vec to {"version": 1, "layout": ...}'
        )
    metadata = json.loads(schema.metadata[METADATA_KEY])
    if metadata["version"] != VERSION:
        raise InputError(f"format version {metadata['version']!r} is unknown; upgrade gesture2vec")
    if missing := {"clip", "time", "points"} - set(schema.names):
        raise InputError(f"no column {min(missing)!r}; it needs clip, time and points")
    return layout_of(metadata["layout"])


def _floats(array: pa.Array, kind: pa.DataType) -> np.ndarray:
    """Numbers, with NaN for null. `to_numpy` is avoided where possible, as it imports pandas."""
    if not (pa.types.is_floating(array.type) or pa.types.is_integer(array.type)):
        raise InputError(f"a column of numbers has type {array.type}; store plain numbers")
    if array.type != kind:
        array = array.cast(kind)
    return array.to_numpy(zero_copy_only=False) if array.null_count else np.from_dlpack(array)


def _read_lists(file: pq.ParquetFile, column: str, width: int) -> NDArray[np.float32]:
    if file.metadata.num_rows * width * 4 > MAX_ARRAY_BYTES:
        raise InputError(f"more than {MAX_ARRAY_BYTES >> 30} GB of points in one file; split it")
    result = np.empty((file.metadata.num_rows, width), np.float32)
    filled = 0
    for batch in file.iter_batches(READ_ROWS, columns=[column], use_threads=False):
        lists = batch.column(0)
        fixed = pa.types.is_fixed_size_list(lists.type) and not lists.null_count
        values = _floats(lists.values if fixed else lists.flatten(), pa.float32())
        ragged = not fixed and lists.value_lengths().unique().to_pylist() != [width]
        if ragged or len(values) != len(lists) * width:
            raise InputError(f"{column} needs {width} numbers in every row; check the layout")
        result[filled : filled + len(lists)] = values.reshape(-1, width)
        filled += len(lists)
    if filled != len(result):
        raise InputError(f"{column} has rows missing; extract it again")
    return result


def _rows_by_clip(
    names: pa.Array, time: NDArray[np.floating]
) -> Iterator[tuple[str, slice | NDArray[np.intp]]]:
    """Each clip's rows in order of time: a slice where they already lie so."""
    if not len(names):
        return
    if not pa.types.is_dictionary(names.type):
        names = names.dictionary_encode()
    codes, spellings = np.from_dlpack(names.indices), names.dictionary.to_pylist()
    order = np.lexsort((time, codes))
    for start, stop in pairwise([0, *np.flatnonzero(np.diff(codes[order])) + 1, len(order)]):
        rows = order[start:stop]
        together = (rows[1:] - rows[:-1] == 1).all()
        yield str(spellings[codes[rows[0]]]), slice(rows[0], rows[-1] + 1) if together else rows


def _known(
    confidence: NDArray[np.float32] | None, rows: slice | NDArray[np.intp]
) -> NDArray[np.float32] | None:
    return None if confidence is None or np.isnan(confidence[rows]).all() else confidence[rows]


def _clip(
    name: str, points: NDArray, time: NDArray, layout: Layout, confidence: NDArray | None
) -> Clip:
    try:
        return Clip(points, time, layout, confidence)
    except InputError as error:
        raise InputError(f"clip {name!r}: {error}") from error


def _schema(layout: Layout, confident: bool) -> pa.Schema:
    joints = len(layout.joints)
    fields = {
        "clip": pa.string(),
        "time": pa.float64(),
        "points": pa.list_(pa.float32(), joints * 3),
    }
    if confident:
        fields["confidence"] = pa.list_(pa.float32(), joints)
    return pa.schema(
        fields, {METADATA_KEY: json.dumps({"version": VERSION, "layout": describe(layout)})}
    )


def _row_groups(clips: Mapping[str, Clip]) -> Iterator[dict[str, Clip]]:
    group: dict[str, Clip] = {}
    rows = 0
    for name, clip in clips.items():
        if not len(clip):
            raise InputError(f"clip {name!r} has no frames; leave it out")
        group[name], rows = clip, rows + len(clip)
        if rows >= ROW_GROUP_ROWS:
            yield group
            group, rows = {}, 0
    if group:
        yield group


def _table(group: dict[str, Clip], schema: pa.Schema) -> pa.Table:
    def lists(arrays: list[NDArray]) -> pa.Array:
        joined = np.concatenate(arrays)
        return pa.FixedSizeListArray.from_arrays(joined.ravel(), joined[0].size)

    clips = list(group.values())
    columns = [
        pa.array(list(group)).take(np.repeat(range(len(clips)), [len(clip) for clip in clips])),
        pa.array(np.concatenate([clip.time for clip in clips])),
        lists([clip.points for clip in clips]),
    ]
    if "confidence" in schema.names:
        columns.append(lists([_confidence_or_nan(clip) for clip in clips]))
    return pa.Table.from_arrays(columns, schema=schema)


def _confidence_or_nan(clip: Clip) -> NDArray[np.float32]:
    if clip.confidence is None:
        return np.full(clip.points.shape[:2], np.nan, np.float32)
    return clip.confidence
