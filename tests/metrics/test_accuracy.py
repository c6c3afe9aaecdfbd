import numpy as np
import pytest
from sklearn import metrics

from gesture2vec.metrics.accuracy import Estimate, classification_scores, top_k_accuracy


@pytest.mark.parametrize("seed", range(3))
def test_scores_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    targets = np.append(np.arange(8), rng.geometric(0.4, 300).clip(max=7))
    logits = rng.normal(size=(len(targets), 8)) + np.eye(8)[targets]
    ours, predicted = classification_scores(logits, targets, list("abcdefgh")), logits.argmax(1)
    assert ours.top1 == pytest.approx(metrics.accuracy_score(targets, predicted))
    assert ours.top5 == pytest.approx(metrics.top_k_accuracy_score(targets, logits, k=5))
    assert ours.macro == pytest.approx(metrics.balanced_accuracy_score(targets, predicted))
    matrix = metrics.confusion_matrix(targets, predicted)
    assert ours.confusion == [(t, p, matrix[t, p]) for t, p in np.argwhere(matrix)]


@pytest.mark.parametrize("value", [0.0, np.nan])
def test_a_network_that_tells_nothing_apart_scores_nothing(value):
    assert top_k_accuracy(np.full((4, 9), value), [0, 1, 2, 3], k=5) == 0


def test_outputs_past_the_labels_share_one_column_of_errors():
    scores = classification_scores(np.eye(5)[[0, 2, 4]], [0, 1, 1], ["a", "b"])
    assert scores.confusion == [(0, 0, 1), (1, 2, 2)]
    assert scores.macro == 0.5


def test_the_interval_holds_the_true_mean_95_times_in_100():
    estimates = map(Estimate.of, np.random.default_rng(0).random((1000, 200)))
    assert np.mean([abs(e.mean - 0.5) < e.interval for e in estimates]) == pytest.approx(0.95, 0.02)
