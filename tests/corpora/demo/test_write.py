import csv
from collections import Counter

import numpy as np
import pytest
from joblib import parallel_config

from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.gsl_layout import BOUNDARIES
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.takes import isolated
from gesture2vec.corpora.demo.vocabulary import GLOSSES, MISSPELLINGS, UNSEEN
from gesture2vec.corpora.demo.write import DemoSize, write_signs, write_streams, write_unseen
from gesture2vec.corpora.folders import list_recordings
from gesture2vec.corpora.gsl import sign_of
from gesture2vec.formats.video import read_frames
from gesture2vec.pose.tracker import Tracker

SMALL = DemoSize(glosses=2, recordings=3, gestures=2, clips=2, streams=2)


def write_all(folder, workers):
    with parallel_config("threading" if workers > 1 else "sequential"):
        write_signs(folder / "signs", SMALL)
        write_unseen(folder / "unseen", SMALL)
        write_streams(folder / "streams", SMALL)
    return folder


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return write_all(tmp_path_factory.mktemp("demo"), workers=1)


def test_the_same_bytes_come_with_any_number_of_workers(demo, tmp_path):
    assert contents(write_all(tmp_path, workers=2)) == contents(demo)


def test_each_clip_is_a_copy_of_its_sentences_frames_at_the_true_boundaries(demo):
    signs = demo / "signs"
    rows = list(csv.DictReader((signs / BOUNDARIES).read_text().splitlines()))
    assert len(rows) == SMALL.glosses * SMALL.recordings
    for row in rows:
        clip = sorted((signs / "GSL_isol" / row["clip"]).iterdir())
        sentence = sorted((signs / "GSL_continuous" / row["sentence"]).iterdir())
        assert 0 < int(row["start"]) < int(row["end"]) < len(sentence)
        inside = sentence[int(row["start"]) : int(row["end"])]
        assert [path.read_bytes() for path in clip] == [path.read_bytes() for path in inside]


def test_the_gsl_rules_merge_each_misspelling_and_keep_the_glosses_apart():
    assert len({sign_of(gloss) for gloss in GLOSSES} - {None}) == len(GLOSSES) >= 30
    for gloss, spellings in MISSPELLINGS.items():
        assert {sign_of(spelling) for spelling in spellings} == {sign_of(gloss)}


def test_no_unseen_gesture_is_a_training_sign():
    assert len(set(UNSEEN.values()) - set(GLOSSES.values())) == 13


def test_unseen_gestures_read_as_a_folder_with_labels_and_signers(demo):
    found = Counter((each.label, each.signer) for each in list_recordings(demo / "unseen"))
    assert found == {(g, s): 1 for g in ("wave", "swipe left") for s in ("signer8", "signer9")}


def test_streams_read_with_their_splits_and_with_segments_inside_the_video(demo):
    recordings = list_recordings(demo / "streams")
    assert [recording.split for recording in recordings] == ["tune", "test"]
    for recording in recordings:
        assert sorted(event.label for event in recording.segments) == ["swipe left", "wave"]
        assert recording.segments[-1].end < max(time for _, time in read_frames(recording.path))


@pytest.mark.parametrize(("signer", "label"), [(1, "wave"), (4, "peace"), (6, "thumbs up")])
def test_mediapipe_finds_the_joints_where_they_were_drawn(signer, label):
    truth = isolated(label, signer, label, margin=0).clip[:5]
    with Tracker() as tracker:
        seen = tracker.track(
            zip(draw_clip(truth, numbered_signer(signer)), truth.time, strict=True)
        )
    error = np.linalg.norm((seen.points - truth.points)[..., :2], axis=-1)
    shoulders = truth.layout.indices(["left_shoulder", "right_shoulder"])
    assert error[:, shoulders].mean() < 0.04
    assert error[:, truth.layout.part("right_hand")].mean() < 0.02
