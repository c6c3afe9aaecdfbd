import numpy as np
import pytest

from gesture2vec.corpora.checks import bad_segments, shared_signers
from gesture2vec.corpora.folders import is_recording, list_recordings, load_folder
from gesture2vec.errors import InputError
from gesture2vec.formats.corpus import write_corpus
from gesture2vec.formats.events import format_events
from gesture2vec.formats.skeleton_files import write_skeleton_file
from gesture2vec.pose.estimators import EstimatorSettings
from gesture2vec.skeleton import Clip, Event, Sample

CLIP = Clip(np.ones((20, 75, 3)), np.arange(20) / 10)


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_folders_give_labels_and_clutter_is_passed_over(tmp_path):
    make(tmp_path, "wave/a.MP4", "wave/cover.jpg", "wave/._a.MP4", "wave/Thumbs.db", ".DS_Store")
    make(
        tmp_path,
        "__MACOSX/wave/a.mp4",
        "cafe\u0301 1/take/1.jpg",
        "007/a.pose",
        "007/a.mov",
        "notes.txt",
    )
    make(tmp_path, "007/b/v_000000000000_keypoints.json", "long v1.2.webm")
    assert {r.name: r.label for r in list_recordings(tmp_path)} == {
        "007/a.mov": "007",
        "007/a.pose": "007",
        "007/b": "007",
        "café 1/take": "café 1",
        "long v1.2": None,
        "wave/a": "wave",
    }


def test_a_table_may_name_files_with_or_without_folder_and_ending(tmp_path):
    make(tmp_path, "wave/a.mp4", "wave/b.mp4", "stop/a.mp4", "c.mp4")
    rows = (
        "clip;Label;Signer;Split\nwave/a;;ann;Train\nb.mp4;;bo;dev\nstop\\a.mp4;;ann;\nc;go;;test"
    )
    (tmp_path / "clips.csv").write_text(rows)
    assert [(r.label, r.signer, r.split) for r in list_recordings(tmp_path)] == [
        ("go", None, "test"),
        ("stop", "ann", None),
        ("wave", "ann", "train"),
        ("wave", "bo", "val"),
    ]
    (tmp_path / "clips.csv").write_text("clip,signer\na,ann")
    with pytest.raises(InputError, match="line 2: 'a' names no single clip"):
        list_recordings(tmp_path)


def test_a_picture_beside_the_labels_does_not_make_a_folder_of_frames(tmp_path):
    make(
        tmp_path,
        "signs/cover.png",
        "signs/wave/a.mp4",
        "take/1.jpg",
        "take/2.jpg",
        "take/depth/1.png",
    )
    assert (is_recording(tmp_path / "signs"), is_recording(tmp_path / "take")) == (False, True)


def test_nested_folders_are_not_guessed_at(tmp_path):
    make(tmp_path, "train/wave/a.mp4")
    with pytest.raises(InputError, match="which folder is its label"):
        list_recordings(tmp_path)


def test_segments_come_from_the_folders_table_or_from_a_file_beside(tmp_path):
    make(tmp_path, "a.mp4", "day 2/b.mp4", "c.mp4", "d.mp4")
    events = (Event(0.5, 1, "wave"),)
    (tmp_path / "segments.csv").write_text("clip,label,start,end\na,wave,0.5,1")
    (tmp_path / "day 2" / "b.eaf").write_text(format_events(events, "eaf"))
    (tmp_path / "c.csv").write_text("clip,label,start,end\nc.mp4,wave,0.5,1")
    (tmp_path / "d.csv").write_text(format_events(events, "csv"))
    assert [(r.label, r.segments) for r in list_recordings(tmp_path)] == [(None, events)] * 4


def test_a_corpus_and_a_plain_folder_load_alike_and_bad_segments_stop_both(tmp_path):
    def load(name):
        return load_folder(tmp_path / name, EstimatorSettings(), tmp_path / "cache")

    write_skeleton_file(tmp_path / "plain" / "a.parquet", CLIP)
    write_corpus(tmp_path / "corpus", [Sample("a", CLIP)])
    for name in ("plain", "corpus"):
        (tmp_path / name / "segments.csv").write_text("clip,label,start,end\na,x,1,2")
        [sample] = load(name)
        assert (sample.name, len(sample.clip), sample.segments) == ("a", 20, (Event(1, 2, "x"),))
        (tmp_path / name / "segments.csv").write_text("clip,label,start,end\na,x,10,20")
        with pytest.raises(InputError, match=f"{name}: clip 'a'.*outside the recording's 2.00 s"):
            load(name)


@pytest.mark.parametrize(
    ("spans", "flaw"),
    [
        ([(0, 1), (1, 2)], None),
        ([(0.9, 2), (0, 1)], "overlaps"),
        ([(1, 0.5)], "does not end"),
        ([(-1, 1)], "outside"),
    ],
)
def test_segments_are_checked(spans, flaw):
    flaws = bad_segments([Sample("a", CLIP, segments=tuple(Event(*span) for span in spans))])
    assert [flaw in line for line in flaws] == ([True] if flaw else [])


def test_a_signer_on_both_sides_is_named():
    people = [
        ("ann", "train"),
        ("ann", "test"),
        ("bo", "val"),
        ("bo", "test"),
        (None, "train"),
        (None, "test"),
    ]
    [flaw] = shared_signers([Sample("a", CLIP, "x", *person) for person in people])
    assert "'ann'" in flaw
