import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import ExtraTreeClassifier

from gesture2vec.fewshot import fitted
from gesture2vec.fewshot.dtw import dtw_distances, nearest_example
from gesture2vec.fewshot.nearest import nearest_mean, neighbour_votes, squared_distances


def textbook_dtw(a, b):
    totals = np.full((len(a) + 1, len(b) + 1), np.inf)
    totals[0, 0] = 0
    for (i, j), cost in np.ndenumerate(cdist(a, b)):
        totals[i + 1, j + 1] = cost + min(totals[i, j], totals[i, j + 1], totals[i + 1, j])
    return totals[-1, -1]


def test_dtw_follows_the_textbook_recurrence():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(4, 7, 3)), rng.normal(size=(5, 9, 3))
    np.testing.assert_allclose(dtw_distances(a, b), [[textbook_dtw(x, y) for y in b] for x in a])


def test_dtw_looks_past_timing():
    late, flat, early = np.array([[0, 0, 0, 5, 0], [0, 2, 1, 0, 0], [0, 5, 0, 0, 0.0]])[..., None]
    assert nearest_example(np.array([[flat, flat], [flat * 9, late]]), early[None]) == [1]


def test_the_nearest_mean_goes_by_direction_alone():
    examples = np.array([[[100, 0], [0, 1.0]], [[1, 0.3], [1, 0.3]]])
    assert nearest_mean(examples, np.array([[0.1, 0.1], [50, 1]])).tolist() == [0, 1]


def test_every_k_votes_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    examples, queries, classes = (
        rng.normal(size=(40, 6)),
        rng.normal(size=(60, 6)),
        np.arange(40) % 5,
    )
    ours = neighbour_votes(squared_distances(queries, examples), classes, 12)
    for k, predicted in enumerate(ours, start=1):
        assert (predicted == KNeighborsClassifier(k).fit(examples, classes).predict(queries)).all()


@pytest.mark.parametrize("seed", range(8))
def test_a_vote_that_stops_early_equals_the_full_vote(monkeypatch, seed):
    monkeypatch.setitem(fitted.CLASSIFIERS, "MLP", lambda n: ExtraTreeClassifier(random_state=n))
    rng = np.random.default_rng(seed)
    classes = np.arange(30) % 3
    examples, query = rng.normal(size=(30, 3)) + np.eye(3)[classes], rng.normal(size=(1, 3))
    trees = [ExtraTreeClassifier(random_state=n).fit(examples, classes) for n in range(10)]
    full = np.bincount([tree.predict(query)[0] for tree in trees]).argmax()
    assert fitted.plurality_vote("MLP", examples, classes, query, votes=10, seed=0) == [full]
