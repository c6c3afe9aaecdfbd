"""The thesis's heads that are fitted to the examples, at scikit-learn's default settings."""

import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from gesture2vec.fewshot.nearest import Vectors

FittedHead = Literal["SVC", "GaussianNB", "RandomForest", "MLP"]

CLASSIFIERS: dict[FittedHead, Callable[[int], Any]] = {
    "SVC": lambda seed: SVC(),
    "GaussianNB": lambda seed: GaussianNB(),
    "RandomForest": lambda seed: RandomForestClassifier(random_state=seed),
    "MLP": lambda seed: MLPClassifier(random_state=seed),
}
# These give the same fit every time, so one fit is their whole vote.
DETERMINISTIC = ("SVC", "GaussianNB")


def head_title(head: FittedHead, votes: int) -> str:
    """The head as the thesis's tables name it."""
    return f"{'MLP(100)' if head == 'MLP' else head}[{votes}]"


def plurality_vote(
    head: FittedHead,
    examples: Vectors,
    classes: NDArray[np.intp],
    queries: Vectors,
    votes: int,
    seed: int,
) -> NDArray[np.intp]:
    """The class that most of `votes` fits give each query. Fitting stops once none can change."""
    tally = np.zeros((len(queries), classes.max() + 1), dtype=np.intp)
    for left in reversed(range(1 if head in DETERMINISTIC else votes)):
        classifier = CLASSIFIERS[head](seed * votes + left)
        with _few_examples():
            tally[np.arange(len(queries)), classifier.fit(examples, classes).predict(queries)] += 1
        second, first = np.sort(tally, axis=1)[:, -2:].T
        if (first - second > left).all():
            break
    return tally.argmax(axis=1)


def out_of_bag_vote(examples: Vectors, classes: NDArray[np.intp], votes: int) -> NDArray[np.intp]:
    """Each example's class according to `votes` forests' worth of trees that never saw it.

    One tree in e draws no copy of a given example, so one large forest leaves them all out.
    """
    forest = CLASSIFIERS["RandomForest"](0)
    forest.set_params(n_estimators=round(forest.n_estimators * votes * math.e), oob_score=True)
    with _few_examples():
        return forest.fit(examples, classes).oob_decision_function_.argmax(axis=1)


@contextmanager
def _few_examples() -> Iterator[None]:
    """Skip the checks that cost more than a small fit, and the warnings that each one gives."""
    with warnings.catch_warnings(), config_context(skip_parameter_validation=True):
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        yield
