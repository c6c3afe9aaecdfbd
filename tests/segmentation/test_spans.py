import numpy as np
import pytest
import torch

from gesture2vec.corpora.invented import invented_recordings
from gesture2vec.networks.labeller import Labeller, LabellerConfig
from gesture2vec.segmentation.labelling import NOBODY, FrameLabelling, Spans, Verdict


def spans(at_once, in_hindsight=None, hindsight=5):
    """Spans in ticks, from each tick's first probability and the one that it is given later."""
    follower = Spans(LabellerConfig(rate=1, on=0.7, off=0.25, shortest=2, hindsight=hindsight))
    later = at_once if in_hindsight is None else in_hindsight
    rows = ([now, *later[:tick][::-1][:hindsight]] for tick, now in enumerate(at_once))
    events = [follower.push(Verdict(tick, np.array(row))) for tick, row in enumerate(rows)]
    return [(event.start, event.end) for event in events if event]


@pytest.mark.parametrize("hindsight", [0, 3, 30])
@pytest.mark.parametrize("seed", range(5))
def test_a_labeller_that_is_always_right_gives_the_true_spans(hindsight, seed):
    edges = np.random.default_rng(seed).integers(2, 12, 20).cumsum()
    truth = np.searchsorted(edges, np.arange(edges[-1] + 1), side="right") % 2
    assert spans(truth, hindsight=hindsight) == list(zip(edges[::2], edges[1::2], strict=True))


def test_hindsight_moves_a_start_either_way():
    late, early = [0, 0, 0, 1, 1, 0], [0, 1, 1, 1, 1, 0]
    assert spans(late, early) == [(1, 5)]
    assert spans(early, late) == [(3, 5)]


def test_a_span_that_hindsight_denies_is_dropped():
    assert spans([0, 0, 1, 1, 1, 0], [0] * 6) == []


def test_hindsight_never_reaches_into_a_span_that_was_given():
    assert spans([0, 1, 1, 0, 1, 1, 0], [0, 1, 1, 1, 1, 1, 0]) == [(1, 3), (4, 6)]


@pytest.mark.parametrize("doubts", [[0.44] + [1] * 9, [0.3] * 3 + [1] * 9, [0.3] * 20])
def test_later_doubts_do_not_undo_a_sure_start_that_is_out_of_view(doubts):
    assert spans([0, *[1] * 8, *doubts, 0]) == [(1, 9 + len(doubts))]


def test_verdicts_frame_by_frame_are_the_networks_on_the_whole_recording():
    torch.manual_seed(0)
    labeller, clip = Labeller(LabellerConfig(width=8)), invented_recordings(1)[0].clip[:60]
    labelling, config = FrameLabelling(labeller), labeller.config
    verdicts = [v for frame in range(len(clip)) for v in labelling.push(clip[frame : frame + 1])]
    points = torch.tensor(np.concatenate([NOBODY.repeat(config.context, axis=0), clip.points]))
    whole = labeller(points[None])[0, config.frames_ahead :].sigmoid().detach()
    for verdict, row in zip(verdicts, whole, strict=True):
        np.testing.assert_allclose(verdict.probabilities, row[: len(verdict.probabilities)], 1e-4)


def test_a_gap_that_only_hindsight_shows_splits_the_span():
    assert spans([0, *[1] * 9, 0], [0, 1, 1, 1, 1, 0, 1, 1, 1, 1, 0]) == [(1, 5), (6, 10)]
