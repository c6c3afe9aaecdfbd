import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter

from gesture2vec.errors import InputError
from gesture2vec.evaluation.folds import folds
from gesture2vec.evaluation.segmentation import (
    Found,
    SegmentationResults,
    SegmentSettings,
    Tuning,
    score_segmentation,
    tune_segmentation,
)
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.metrics.events import event_scores
from gesture2vec.segmentation.detectors import energy_detector
from gesture2vec.segmentation.search import Setting, grid_search
from gesture2vec.segmentation.windows import Steps, WindowScores
from gesture2vec.skeleton import Clip, Event, Sample

SEGMENTS = (Event(1, 2, "a"), Event(4, 6, "b"))
LABELS = [f"class {n}" for n in range(60)]
SETTINGS = SegmentSettings()


def recording(name, signer=None, split=None, rate=10):
    time = np.arange(8 * rate) / rate
    points = np.zeros((len(time), 20, 3))
    points[:, 4, 0] = 1  # the left shoulder
    points[:, 6, 0] = np.cumsum(in_gesture(time)) / rate  # the left wrist
    return Sample(name, Clip(points, time, "utd-20"), None, signer, split, SEGMENTS)


def in_gesture(time):
    return sum((event.start <= time) & (time < event.end) for event in SEGMENTS) > 0


def window_scores(recordings, idle_class):
    """Sure of class 0 in gestures and of `idle_class` between them."""
    logits = {}
    for r in recordings:
        sure = np.eye(61)[np.where(in_gesture(r.clip.time), 0, idle_class)]
        logits[r.name] = Steps(np.append(r.clip.time, r.clip.end), 9 * sure)
    return WindowScores(LABELS, 1.0, logits)


def evaluate(recordings, scores, kappa=8, **others):
    tuning = tune_segmentation(recordings, scores, SETTINGS)
    return tuning, score_segmentation(
        recordings, scores, tuning, SETTINGS, tau=0.007, kappa=kappa, others=others
    )


def names(fold):
    return "".join(r.name for r in fold.tune), "".join(r.name for r in fold.test)


def test_folds_follow_the_split_then_the_signers_then_the_recordings():
    by_split = [recording("a", "x", "tune"), recording("b", "y", "test"), recording("c", "z")]
    assert [names(fold) for fold in folds(by_split)] == [("ac", "b")]
    by_signer = [recording("a", "x"), recording("b", "y"), recording("c", "x")]
    assert [names(fold) for fold in folds(by_signer)] == [("b", "ac"), ("ac", "b")]
    tests = [names(fold)[1] for fold in folds([recording(name, "x") for name in "abcdefg"])]
    assert tests == ["af", "bg", "c", "d", "e"]


@pytest.mark.parametrize(
    ("segments", "cause"), [((), "no recording has"), ((Event(1, 3), Event(2, 4)), "overlaps")]
)
def test_missing_or_flawed_annotations_are_refused(segments, cause):
    with pytest.raises(InputError, match=cause):
        folds([replace(recording("a"), segments=segments)])


def test_each_method_finds_what_its_signal_shows_at_another_frame_rate():
    recordings = [recording("a", "x", "tune", rate=15), recording("b", "y", "test", rate=50)]
    scores = {"entropic": window_scores(recordings, 7), "background": window_scores(recordings, 60)}
    tuning, results = evaluate(recordings, scores, labeller=Found({"b": [Event(1, 2)]}))
    assert tuning.folds[0].masked == ["class 7"]
    assert {name: row["f1"] for name, row in results.summary().items()} == {
        "labeller": 0.6667,
        "entropic": 0,
        "entropic_configured": 0,
        "entropic_masked": 1,
        "background": 1,
        "background_configured": 1,
        "motion_energy": 1,
    }
    for result, kind in ((tuning, Tuning), (results, SegmentationResults)):
        assert TypeAdapter(kind).validate_json(TypeAdapter(kind).dump_json(result)) == result


def test_the_scored_recordings_play_no_part_in_tuning():
    tune, test = recording("a", split="tune"), recording("b", split="test")
    other = replace(test, segments=(Event(6, 8, "c"),))
    assert evaluate([tune, test], {})[0] == evaluate([tune, other], {})[0]


def test_a_lone_recording_is_scored_at_the_configured_values_only():
    recordings = [recording("a")]
    _, results = evaluate(recordings, {"standard": window_scores(recordings, 7)}, kappa=59)
    assert list(results.summary()) == ["standard_configured"]
    assert "Nothing was tuned" in results.notes[0]
    assert "lets every window pass" in results.notes[1]


def test_the_search_scores_a_setting_as_scoring_each_recording_does(shared):
    recordings, detector = (
        read_corpus(shared / "corpora" / "slides")[:12],
        energy_detector((0.2, 0.3)),
    )
    search = grid_search(detector, recordings, "f1")
    setting = Setting(search.thresholds.values[20], search.variants.values[2])
    scores = event_scores([detector.find(r, setting) for r in recordings], recordings)
    assert 0 < search.f1[2][20] == round(scores.f1, 4)
    assert search.overlap_error[2][20] == round(scores.overlap.ratio, 4)


def test_a_new_threshold_and_its_report_load_no_network_library():
    modules = "gesture2vec.evaluation.segmentation, gesture2vec.report.main"
    code = f"import sys, {modules}; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
