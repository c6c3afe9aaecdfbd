import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
import webvtt
from pympi.Elan import Eaf

from gesture2vec.formats.corpus import read_corpus
from gesture2vec.formats.elan import read_elan
from gesture2vec.formats.skeleton_files import read_skeleton_file
from gesture2vec.formats.video import read_frames
from gesture2vec.recognition.model import load_model
from gesture2vec.skeleton.transforms import stretch, trim


def assert_at_the_gestures(records, recording):
    assert len(records) == len(recording.events)
    for record, true in zip(records, recording.events, strict=True):
        assert record["start"] < (true.start + true.end) / 2 < record["end"]


def test_recognize_names_and_times_each_gesture(run, recording):
    result = run("recognize", "mine.g2v", "recording.parquet")
    assert result.labels == [event.label for event in recording.events]
    assert list(result.records[0]) == ["start", "end", "label", "score"]
    assert_at_the_gestures(result.records, recording)
    assert run("recognize", "mine.g2v", "recording.parquet", "--sensitivity", "0").labels == []


def test_segment_needs_nothing_enrolled(run, recording):
    assert_at_the_gestures(run("segment", "recording.parquet").records, recording)


def test_a_terminal_gets_a_table(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    header, first, *_ = run("recognize", "mine.g2v", "recording.parquet").out.splitlines()
    assert (header.split(), first.split()[-1]) == (["start", "end", "score", "label"], "wave")


def test_recognize_writes_a_file_an_overlay_and_clips_inside_their_folder(run, recording):
    run("gestures", "mine.g2v", "--rename", "wave", "../x")
    outputs = ["-o", "a.eaf", "--overlay", "a.mp4", "--clips", "cuts"]
    assert run("recognize", "mine.g2v", "recording.parquet", *outputs) == (0, "", "")
    assert [event.label for event in read_elan(Path("a.eaf"))] == 2 * ["../x", "circle", "clap"]
    assert sum(1 for _ in read_frames(Path("a.mp4"))) == len(recording.clip)
    assert len(list(Path("cuts").glob("*/*.parquet"))) == 6


@pytest.mark.parametrize("label", ["=1+1", "a --> b", "<b>", "../x"])
def test_a_label_stays_text_in_every_output_and_file_name(run, label):
    run("enroll", "new.g2v", "--name", label, "examples/wave")
    command = ["recognize", "new.g2v", "examples/wave/0.parquet"]
    for form in ("csv", "vtt", "eaf"):
        run(*command, "-o", f"a.{form}")
    assert run(*command, "--clips", "cuts").labels == [label]
    assert list(pd.read_csv("a.csv")["label"]) == [label.replace("=", "'=")]
    assert [cue.text for cue in webvtt.read("a.vtt")] == [label]
    assert [span[2] for span in Eaf("a.eaf").get_annotation_data_for_tier("gestures")] == [label]
    assert [unquote(path.parent.name) for path in Path("cuts").glob("*/*")] == [label]


def test_several_recordings_events_make_a_segments_table(run):
    run("extract", "examples", "-o", "corpus")
    run("recognize", "mine.g2v", "corpus", "-o", "corpus/segments.csv")
    samples = read_corpus(Path("corpus"))
    assert [[event.label for event in s.segments] for s in samples] == [[s.label] for s in samples]


def test_clustered_folders_enrol_and_recognise_the_same_groups(run):
    groups = run("cluster", "recording.parquet", "-o", "found").labels
    assert groups[:3] == groups[3:] and len(set(groups)) == 3
    run("enroll", "found.g2v", "found")
    assert run("recognize", "found.g2v", "recording.parquet").labels == groups


def test_a_cameras_events_come_at_once_and_ctrl_c_ends_them_cleanly(
    run, recording, monkeypatch, capsys
):
    clip, early = recording.clip, []

    class Tracker:
        """The camera below shows points, so there is nothing to estimate."""

        layout = clip.layout

        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

        def __call__(self, points, seconds):
            return points

    def camera_frames(camera):
        assert camera == "0"
        for points, seconds in zip(clip.points, clip.time, strict=True):
            if seconds > recording.events[1].end + 0.8:
                early.append(capsys.readouterr().out)
                signal.raise_signal(signal.SIGINT)
            yield points, seconds

    monkeypatch.setattr("gesture2vec.pose.tracker.Tracker", Tracker)
    monkeypatch.setattr("gesture2vec.formats.video.camera_frames", camera_frames)
    assert run("recognize", "mine.g2v", "camera", "--format", "vtt") == (0, "", "")
    [text] = early
    assert text.splitlines()[::3] == ["WEBVTT", "wave", "circle"]


def test_extract_adds_to_a_corpus_and_keeps_what_was_typed_into_it(run):
    run("extract", "examples/wave", "-o", "corpus")
    Path("corpus/clips.csv").write_text("clip;label;signer\n0;wave;ann\n1;wave;bo\n")
    assert "3 clips" in run("extract", "examples/wave", "recording.parquet", "-o", "corpus").err
    assert "another clip '0'" in run("extract", "examples/clap", "-o", "corpus").refusal
    rows = [(s.name, s.label, s.signer) for s in read_corpus(Path("corpus"))]
    assert rows == [("0", "wave", "ann"), ("1", "wave", "bo"), ("recording", None, None)]
    run("extract", "examples/clap", "-o", "corpus", "--overwrite")
    clap = read_skeleton_file(Path("examples/clap/0.parquet"))
    np.testing.assert_array_equal(read_corpus(Path("corpus"))[0].clip.points, clap.points)


def test_extract_keeps_apart_inputs_that_have_one_name(run):
    run("extract", "examples/wave", "examples/clap/0.parquet", "-o", "corpus")
    assert [sample.name for sample in read_corpus(Path("corpus"))] == ["wave/0", "1", "clap/0"]


def test_a_pose_file_gives_the_events_of_its_source(run):
    run("extract", "recording.parquet", "-o", "recording.pose")
    from_pose, original = (
        run("recognize", "mine.g2v", f"recording.{end}") for end in ("pose", "parquet")
    )
    assert from_pose.labels == original.labels != []


def test_the_exported_starter_gives_the_librarys_embedding(run, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    assert run("export", "-o", "model.onnx") == (0, "", "wrote model.onnx\n")
    session = onnxruntime.InferenceSession("model.onnx")
    clips = [read_skeleton_file(path) for path in sorted(Path("examples").glob("*/0.parquet"))]
    clips[0].points[:, :33] = clips[1].points[:, 33:] = clips[2].points[..., 2] = np.nan
    points = np.stack([stretch(trim(clip), session.get_inputs()[0].shape[1]) for clip in clips])
    [embedding] = session.run(["embedding"], {"points": points})
    np.testing.assert_allclose(embedding, load_model().embed(clips), atol=1e-4, equal_nan=False)


def test_the_studio_gets_its_options(run, monkeypatch):
    calls = []
    monkeypatch.setattr("gesture2vec.studio.server.serve", lambda *given: calls.append(given))
    run("studio", "mine.g2v", "--port", "9000", "--no-browser")
    assert calls == [(Path("mine.g2v"), None, 9000, False)]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "pydantic", "rich", "torch"}),
        (
            ["recognize", "mine.g2v", "recording.parquet"],
            {"av", "cv2", "pandas", "scipy", "sklearn"},
        ),
    ],
)
def test_quick_commands_import_no_library_that_they_do_not_use(here, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "gesture2vec.cli", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported and not imported & unwanted
