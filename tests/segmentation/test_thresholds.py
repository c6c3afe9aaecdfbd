from itertools import groupby

import numpy as np
import pytest

from gesture2vec.metrics.overlap import overlap_error
from gesture2vec.segmentation.denoise import active_spans, denoise
from gesture2vec.segmentation.gap import background_like, pronounced_gap, softmax

RATE = 15


@pytest.fixture(scope="module")
def ninja(shared):
    with np.load(shared / "thesis" / "ninja-sentences.npz") as arrays:
        truth = arrays["truth"][7:] > 0
        models = {name: arrays[name][: len(truth)] for name in ("entropic", "background")}
    return models | {"truth": truth}


def counts(active, truth, minimum):
    edges = np.arange(len(truth) + 1) / RATE
    found = denoise(active_spans(active, edges), minimum / RATE, minimum / RATE)
    error = overlap_error(found, active_spans(truth, edges), edges[-1])
    return error.lone_gestures + error.lone_gaps, error.partnered


def test_the_thesis_authors_entropic_outputs_give_its_overlap_error(ninja):
    assert counts(pronounced_gap(ninja["entropic"], 0.007, 8), ninja["truth"], 3) == (10, 192)


def test_the_thesis_authors_outputs_with_two_classes_masked(ninja):
    masked = softmax(np.log(ninja["entropic"] + 1e-30), [34, 150])
    assert counts(pronounced_gap(masked, 0.0055, 16), ninja["truth"], 4) == (14, 184)


def test_the_thesis_authors_background_class(ninja):
    lone, partnered = counts(ninja["background"][:, 334] < 0.071, ninja["truth"], 4)
    # We leave a short gap at a recording's end open; closing it would give 155.
    assert (lone, partnered) == (30, 157)


def test_the_classes_that_the_thesis_masks_by_name_are_among_the_three_found_from_data(ninja):
    idle, gestures = (ninja["entropic"][ninja["truth"] == side].mean(0) for side in (False, True))
    assert {34, 150} < set(background_like(idle, gestures, 3))


@pytest.mark.parametrize("kappa", [0, 3, 8, 18, 19, 40])
@pytest.mark.parametrize("tau", [1e-6, 0.007, 0.3])
def test_pronounced_gap_is_equation_3_1_with_k_counted_from_zero(tau, kappa):
    rng = np.random.default_rng(0)
    probabilities = softmax(rng.normal(size=(300, 20)) * rng.uniform(0, 9, (300, 1)))
    held = np.cumsum(-np.sort(-(probabilities.astype(float) ** 2)), axis=1)
    k = (held >= (1 - tau) * held[:, -1:]).argmax(axis=1)
    assert (pronounced_gap(probabilities, tau, kappa) == (k <= kappa)).all()


def test_a_window_with_nobody_in_it_is_never_a_gesture():
    assert not pronounced_gap(softmax(np.full((1, 5), np.nan)), 0.9, 40).any()


def denoise_frames(frames, gesture_min, gap_min):
    for n in range(1, max(gesture_min, gap_min) + 1):
        for kind, longest in ((True, min(n, gesture_min)), (False, min(n, gap_min))):
            runs = [list(run) for _, run in groupby(frames)]
            frames = [v != (v == kind and len(run) <= longest) for run in runs for v in run]
    return np.array(frames)


@pytest.mark.parametrize("rate", [15, 30, 60])
@pytest.mark.parametrize("minima", [(0, 0), (3, 3), (4, 2), (2, 6)])
def test_denoising_follows_the_thesis_at_any_frame_rate(minima, rate):
    rng = np.random.default_rng(0)
    frames = np.pad(np.repeat(np.arange(200) % 2 == 0, rng.integers(1, 9, 200)), 9)
    fine = np.repeat(frames, rate // RATE)
    ours = denoise(active_spans(fine, np.arange(len(fine) + 1) / rate), *np.divide(minima, RATE))
    expected = active_spans(denoise_frames(frames, *minima), np.arange(len(frames) + 1) / RATE)
    np.testing.assert_allclose(ours, expected)
