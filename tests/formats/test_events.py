import io
from pathlib import PureWindowsPath

import numpy as np
import pandas as pd
import pytest
import webvtt
from pympi.Elan import Eaf

from gesture2vec.errors import InputError
from gesture2vec.formats.cuts import file_name, write_cuts
from gesture2vec.formats.elan import read_elan
from gesture2vec.formats.events import format_events
from gesture2vec.formats.overlay import COLOURS, write_overlay
from gesture2vec.formats.skeleton_files import read_skeleton_file
from gesture2vec.formats.video import read_frames, write_video
from gesture2vec.skeleton import Clip, Event

LABELS = ["=1+1", "a --> b", "<b>", "../x", 'ΓΕΙΑ, "&amp;"', "NUL", "..", "C:\\x", "-rf"]
EVENTS = [Event(i * 1800.25, i * 1800.25 + 59.9996, label, 0.5) for i, label in enumerate(LABELS)]


def test_pandas_reads_our_json_lines():
    table = pd.read_json(
        io.StringIO(format_events(EVENTS, "jsonl")), lines=True, precise_float=True
    )
    assert [Event(**row) for row in table.to_dict("records")] == EVENTS


def test_pandas_reads_our_csv_and_finds_no_formula():
    table = pd.read_csv(io.StringIO(format_events(EVENTS, "csv")))
    assert list(table) == ["start", "end", "label", "score"]
    assert list(table["label"]) == ["'=1+1", *LABELS[1:-1], "'-rf"]
    assert list(table["end"]) == pytest.approx([event.end for event in EVENTS])


def test_webvtt_reads_our_subtitles_as_plain_text():
    cues = webvtt.from_string(
        format_events([*EVENTS, Event(9e4, 9e4, "a\n\nb"), Event(1e5, 2e5)], "vtt")
    )
    assert [cue.text for cue in cues] == [*LABELS, "a  b", "gesture"]
    assert (cues[2].start, cues[2].end) == ("01:00:00.500", "01:01:00.500")


def test_pympi_reads_our_elan_file(tmp_path):
    path, media = tmp_path / "a.eaf", tmp_path / "my take.mp4"
    path.write_text(format_events([*EVENTS, Event(1, 2, "bell\a")], "eaf", media), encoding="utf-8")
    document = Eaf(path)
    expected = [(round(e.start * 1000), round(e.end * 1000), e.label) for e in EVENTS]
    assert document.get_annotation_data_for_tier("gestures") == expected
    assert document.get_annotation_data_for_tier("gestures-2") == [(1000, 2000, "bell ")]
    assert document.get_linked_files()[0]["MEDIA_URL"] == media.as_uri()


@pytest.mark.parametrize(
    ("format", "text"), [("jsonl", ""), ("csv", "start,end,label,score\n"), ("vtt", "WEBVTT\n")]
)
def test_no_events_still_make_a_valid_file(format, text):
    assert format_events([], format) == text


@pytest.fixture
def annotated():
    document = Eaf()
    document.add_linked_file("file:///C:/side.mp4", mimetype="video/mp4", time_origin="9000")
    document.add_linked_file("file:///C:/my%20take.mp4", mimetype="video/mp4", time_origin="1500")
    document.add_tier("gloss")
    document.add_annotation("gloss", 3000, 3500, "007")
    document.add_annotation("gloss", 1000, 2000, " cafe\u0301")
    return document


def test_elan_times_count_from_the_linked_videos_origin(tmp_path, annotated):
    annotated.to_file(tmp_path / "a.eaf")
    assert read_elan(tmp_path / "a.eaf", "my take.mp4") == (
        Event(2.5, 3.5, "café"),
        Event(4.5, 5, "007"),
    )
    with pytest.raises(InputError, match="different time origins"):
        read_elan(tmp_path / "a.eaf", "other.mp4")


def test_elan_with_two_annotated_tiers_needs_one_named(tmp_path, annotated):
    annotated.add_annotation("default", 0, 9000, "a translation")
    annotated.to_file(tmp_path / "a.eaf")
    with pytest.raises(InputError, match=r"a\.eaf: .*gloss.*rename"):
        read_elan(tmp_path / "a.eaf", "side.mp4")
    annotated.rename_tier("gloss", "gestures")
    annotated.to_file(tmp_path / "b.eaf")
    assert [event.start for event in read_elan(tmp_path / "b.eaf", "side.mp4")] == [10, 12]


@pytest.mark.parametrize("label", [*LABELS, "", "a\0b", "x. ", "Ω" * 500, "/" * 500])
def test_any_label_makes_one_plain_file_name(tmp_path, label):
    name = file_name(label)
    (tmp_path / name).touch()
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert PureWindowsPath(name).parts == (name,) and not PureWindowsPath(name).is_reserved()
    assert name[0] not in ".-" and name[-1] not in ". "


@pytest.fixture
def video(tmp_path):
    """Twenty frames at 10 a second, each 10 levels brighter than the last, and a left hand."""
    write_video(
        tmp_path / "in.mp4", (np.full((240, 320, 3), 10 * i, np.uint8) for i in range(20)), 10
    )
    points = np.full((20, 75, 3), np.nan)
    points[:, 33], points[:, 34] = (0.5, 0.75, 0), (1.25, 0.75, 0)
    return tmp_path / "in.mp4", Clip(points, np.arange(20) / 10)


@pytest.mark.parametrize("remembered", [1, 20])
def test_each_events_video_holds_its_own_frames(tmp_path, video, monkeypatch, remembered):
    monkeypatch.setattr("gesture2vec.formats.cuts.REMEMBERED_FRAMES", remembered)
    source, clip = video
    events = [Event(0.2, 0.5, "../x"), Event(0.5, 0.9), Event(0.7, 1.0, "../x")]
    paths = write_cuts(tmp_path / "out", "in", clip, events, source)
    shown = [[round(frame.mean() / 10) for frame, _ in read_frames(path)] for path in paths]
    assert shown == [[2, 3, 4], [5, 6, 7, 8], [7, 8, 9]]
    assert [path.relative_to(tmp_path / "out").parts[0] for path in paths] == [
        "%2E.%2Fx",
        "gesture",
        "%2E.%2Fx",
    ]


def test_cuts_of_a_skeleton_replace_no_earlier_file(tmp_path, random_clip):
    clips, event = [random_clip(), random_clip()], Event(0.04, 0.12, "wave")
    paths = [write_cuts(tmp_path, "a", clip, [event])[0] for clip in clips]
    for path, clip in zip(paths, clips, strict=True):
        np.testing.assert_array_equal(read_skeleton_file(path).points, clip.points[1:3])


def test_the_overlay_shows_bones_where_they_are_and_a_label_while_it_lasts(tmp_path, video):
    source, clip = video
    write_overlay(tmp_path / "out.mp4", clip, [Event(0.3, 0.6, "ΓΕΙΑ")], source)
    frames = [frame for frame, _ in read_frames(tmp_path / "out.mp4")]
    assert [i for i, frame in enumerate(frames) if frame[:40, :80].std() > 10] == [3, 4, 5]
    rows, columns = np.nonzero(frames[0].max(axis=-1) > 100)
    assert (rows.mean(), columns.min(), columns.max()) == pytest.approx((180, 120, 300), abs=2)


def test_the_overlay_of_a_skeleton_file_fits_any_unit(tmp_path, random_clip):
    clip = random_clip()
    write_overlay(tmp_path / "out.mp4", Clip(clip.points * 900 - 5000, clip.time), [])
    frames = np.array([frame for frame, _ in read_frames(tmp_path / "out.mp4")], dtype=int)
    assert len(frames) == 6
    assert (abs(frames - COLOURS["right_hand"]).max(axis=-1) < 60).mean() > 0.005
