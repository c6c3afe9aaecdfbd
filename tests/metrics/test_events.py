import numpy as np
import pytest

from gesture2vec.metrics.events import event_scores, match_events
from gesture2vec.metrics.overlap import overlap_error
from gesture2vec.metrics.spans import overlaps
from gesture2vec.segmentation.denoise import active_spans
from gesture2vec.skeleton import Clip, Event, Sample


def recording(*segments, seconds=60, start=0):
    time = start + np.arange(seconds * 2) / 2
    return Sample("r", Clip(np.zeros((len(time), 20, 3)), time, "utd-20"), segments=segments)


@pytest.mark.parametrize("seed", range(20))
def test_overlaps_are_those_that_comparing_every_pair_finds(seed):
    rng = np.random.default_rng(seed)
    a, b = (np.cumsum(rng.integers(1, [30, 8], (rng.integers(9), 2)), 1) * 1.0 for _ in "ab")
    b = b[np.argsort(b[:, 0])]
    shared = np.minimum(a[:, None, 1], b[:, 1]) - np.maximum(a[:, None, 0], b[:, 0])
    expected = [(i, j, shared[i, j]) for i, j in np.argwhere(shared > 0)]
    assert list(zip(*overlaps(a, b), strict=True)) == expected


def test_an_event_matches_at_exactly_the_threshold_and_not_below():
    truth = [Event(0.1, 0.7)]
    assert match_events([Event(0.1, 0.4)], truth) == [(Event(0.1, 0.4), truth[0])]
    assert match_events([Event(0.1, 0.39)], truth) == []


def test_a_gesture_takes_only_its_closest_event():
    close, loose = Event(0, 0.9), Event(0, 0.6)
    assert match_events([loose, close], [Event(0, 1)]) == [(close, Event(0, 1))]


def test_scores_of_a_worked_example():
    truth = recording(Event(0, 10, "a"), Event(20, 30, "b"), Event(40, 50, "c"))
    found = [Event(55, 56), Event(1, 11, "a"), Event(20, 33, "a"), Event(49, 52)]
    scores = event_scores([found], [truth], look_ahead=0.5)
    assert (scores.precision, scores.recall, scores.f1) == (2 / 4, 2 / 3, 4 / 7)
    assert scores.named_recall == 1 / 3
    assert scores.false_per_idle_minute == 2
    assert scores.delay == 2.5


def test_invalid_spans_count_neither_as_gestures_nor_as_idle():
    truth = recording(Event(0, 10, "a"), Event(20, 40, "invalid"))
    scores = event_scores([[Event(0, 10), Event(19, 39)]], [truth])
    assert (scores.f1, scores.false_activations, scores.overlap.ratio) == (1, 0, 0)
    assert scores.idle_minutes == 0.5


def test_events_never_match_across_recordings_whenever_their_clocks_start():
    first, second = recording(Event(5000, 5001), start=4990), recording(Event(1, 2))
    assert event_scores([[Event(5000, 5001)], [Event(1, 2)]], [first, second]).f1 == 1
    assert event_scores([[], [Event(1, 2)]], [second, recording()]).f1 == 0


def test_finding_nothing_and_having_no_idle_time_are_scored():
    scores = event_scores([[]], [recording(Event(0, 60))])
    assert (scores.f1, scores.delay, scores.false_per_idle_minute) == (0, None, None)


def walk_the_frames(found, truth):
    """The overlap error as the thesis words it: pair off runs, frame by frame."""
    runs = [np.cumsum(np.diff(side, prepend=side[0]) != 0) for side in (found, truth)]
    paired = [set(), set()]
    for frame in np.flatnonzero(found == truth):
        if all(run[frame] not in done for run, done in zip(runs, paired, strict=True)):
            for run, done in zip(runs, paired, strict=True):
                done.add(run[frame])
    ended = [n in done for run, done in zip(runs, paired, strict=True) for n in range(run[-1])]
    return ended.count(False), ended.count(True)


@pytest.mark.parametrize("seed", range(20))
def test_overlap_error_is_what_walking_the_frames_gives(seed):
    rng = np.random.default_rng(seed)
    found, truth = (np.pad(np.repeat(rng.random(60 // n) < 0.5, n), 1) for n in (2, 5))
    error = overlap_error(*(active_spans(side, np.arange(63)) for side in (found, truth)))
    assert (error.lone_gestures + error.lone_gaps, error.partnered) == walk_the_frames(found, truth)
