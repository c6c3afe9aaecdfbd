import errno
import itertools
import json
import os
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gesture2vec.errors import InputError
from gesture2vec.formats import parquet
from gesture2vec.formats.corpus import read_corpus, write_corpus
from gesture2vec.formats.parquet import read_parquet, write_parquet
from gesture2vec.skeleton import Event, Sample

PAIR = {"name": "pair", "joints": ["left_wrist", "right_wrist"]}


def content(samples):
    def arrays(clip):
        return (
            clip.points.tobytes(),
            clip.time.tolist(),
            clip.layout,
            np.asarray(clip.confidence).tolist(),
        )

    return [(replace(sample, clip=None), arrays(sample.clip)) for sample in samples]


@pytest.fixture
def samples(random_clip):
    return [
        Sample("007", random_clip(confident=True), "NA", "1.0", "train"),
        Sample("-x/ΓΕΙΑ", random_clip(1), "=1+1"),
        Sample("long", random_clip(40, PAIR), segments=(Event(0.1, 0.5, "a,b"), Event(0.5, 1))),
    ]


def foreign_file(path, metadata=None, **columns):
    """A file as other programs write it: lists of any length, of doubles."""
    metadata = metadata or {"version": 1, "layout": PAIR}
    pq.write_table(pa.table(columns, metadata={"gesture2vec": json.dumps(metadata)}), path)
    return path


def test_a_corpus_reads_back_as_it_was_written(tmp_path, samples, monkeypatch):
    monkeypatch.setattr(parquet, "ROW_GROUP_ROWS", 4)
    monkeypatch.setattr(parquet, "READ_ROWS", 3)
    write_corpus(tmp_path, samples)
    assert content(read_corpus(tmp_path)) == content(samples)
    write_corpus(tmp_path, [])
    assert read_corpus(tmp_path) == []


def test_a_written_file_has_the_documented_schema(tmp_path, random_clip):
    clip = random_clip()
    write_parquet(tmp_path / "a.parquet", {"a": clip})
    table = pq.read_table(tmp_path / "a.parquet")
    assert table.schema.types == [pa.string(), pa.float64(), pa.list_(pa.float32(), 225)]
    assert json.loads(table.schema.metadata[b"gesture2vec"]) == {
        "version": 1,
        "layout": "mediapipe-75",
    }
    np.testing.assert_array_equal(np.stack(table.to_pandas()["points"]), clip.points.reshape(6, -1))


def test_real_corpora_have_the_clips_and_segments_that_their_authors_state(shared):
    slides = read_corpus(shared / "corpora" / "slides")
    assert (len(slides), sum(len(sample.segments) for sample in slides)) == (82, 761)
    row = (
        pq.read_table(shared / "corpora/slides/skeletons/part-000.parquet")
        .slice(0, 1)
        .to_pylist()[0]
    )
    first = next(sample for sample in slides if sample.name == row["clip"])
    np.testing.assert_array_equal(first.clip.points[0].ravel(), np.float32(row["points"]))


def test_rows_may_lie_in_any_order_and_in_any_file(tmp_path):
    (tmp_path / "skeletons").mkdir()
    (tmp_path / "clips.csv").write_text("clip,label\n1,x\n2,y\n")
    for name, clips, times in [("a", [1, 2, 1], [2, 0, 0]), ("b", [1], [1])]:
        points = [[float(time)] * 5 + [None] for time in times]
        foreign_file(
            tmp_path / "skeletons" / f"{name}.parquet", clip=clips, time=times, points=points
        )
    first, second = read_corpus(tmp_path)
    assert first.clip.time.tolist() == first.clip.points[:, 0, 0].tolist() == [0, 1, 2]
    assert np.isnan(second.clip.points[0, 1, 2])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"metadata": {"version": 2, "layout": PAIR}}, "upgrade gesture2vec"),
        ({"metadata": {"version": 1, "layout": "kinect"}}, "unknown layout"),
        ({"points": [[0.0] * 3, [0.0] * 3]}, "6 numbers in every row"),
        ({"points": [[0.0] * 3, [0.0] * 9]}, "6 numbers in every row"),
        ({"time": [0.0, 0.0]}, "clip 'a': time must"),
        ({"time": pa.array([0, 40], pa.duration("ms"))}, "store plain numbers"),
    ],
)
def test_a_file_that_breaks_the_format_is_refused_by_name(tmp_path, change, message):
    columns = {"clip": ["a", "a"], "time": [0.0, 0.1], "points": [[0.0] * 6] * 2} | change
    with pytest.raises(InputError, match=f"bad.parquet: .*{message}"):
        read_parquet(foreign_file(tmp_path / "bad.parquet", **columns))


def test_a_mistyped_split_or_a_repeated_clip_is_refused(tmp_path, samples):
    write_corpus(tmp_path, samples[:1])
    for rows, message in [
        ("007,a,trian", "line 2: split is"),
        ("007,a,\n007,b,", "also on line 2"),
    ]:
        (tmp_path / "clips.csv").write_text(f"clip,label,split\n{rows}")
        with pytest.raises(InputError, match=message):
            read_corpus(tmp_path)


def test_a_write_keeps_other_files_and_columns_and_drops_stale_ones(tmp_path, samples):
    write_corpus(tmp_path, samples)
    others = [tmp_path / "descriptions.yaml", tmp_path / "skeletons" / "notes.txt"]
    for path in others:
        path.write_text("mine")
    (tmp_path / "clips.csv").write_text("clip,label,age\n007,old,31\n")
    write_corpus(tmp_path, samples[:1])
    assert content(read_corpus(tmp_path)) == content(samples[:1])
    assert [path.read_text() for path in others] == ["mine", "mine"]
    assert (
        tmp_path / "clips.csv"
    ).read_text() == "clip,label,signer,split,age\n007,NA,1.0,train,31\n"


def test_a_write_does_not_replace_the_table_of_a_folder_of_videos(tmp_path, samples):
    (tmp_path / "segments.csv").write_text("mine")
    with pytest.raises(InputError, match="choose another folder"):
        write_corpus(tmp_path, samples)
    assert (tmp_path / "segments.csv").read_text() == "mine"


def test_a_write_that_stops_at_any_step_leaves_the_old_corpus_or_the_new(
    tmp_path, samples, monkeypatch
):
    old, new, outcomes = samples, [replace(samples[0], label="new")], []
    for stop in itertools.count():
        write_corpus(tmp_path, old)
        steps = itertools.count()

        def failing(function, steps=steps, stop=stop):
            def call(*args, **kwargs):
                if next(steps) == stop:
                    raise OSError(errno.ENOSPC, "No space left on device")
                return function(*args, **kwargs)

            return call

        with monkeypatch.context() as patch:
            for name in ("fsync", "rename", "replace", "unlink", "rmdir"):
                patch.setattr(os, name, failing(getattr(os, name)))
            try:
                write_corpus(tmp_path, new)
                break
            except OSError:
                pass
        outcomes.append([content(old), content(new)].index(content(read_corpus(tmp_path))))
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}


def test_a_flipped_bit_among_the_points_is_noticed(tmp_path, random_clip):
    path = tmp_path / "a.parquet"
    write_parquet(path, {"a": random_clip(40)})
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    with pytest.raises(InputError, match="checksum"):
        read_parquet(path)
