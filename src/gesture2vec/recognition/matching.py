"""Scores for a query against enrolled examples, where one half is the edge of acceptance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gesture2vec.fewshot.nearest import Vectors, unit
from gesture2vec.networks.network import Network
from gesture2vec.recognition.described import Description
from gesture2vec.recognition.examples import Example

Mirror = bool | Literal["auto"]

# In units of closeness. Chosen on classes held out of the training corpora.
PATH_SLACK = 0.2  # how far the cosine of the arms' paths may fall short of the closeness
USUAL_AGREEMENT = 0.45  # between two examples of a gesture, until its own examples say more
STRICTNESS = 0.8  # the share of the examples' own agreement that a query must reach,
LENIENCY = 0.14  # less this
SOFTNESS = 0.15  # closeness past the threshold that takes a score from 0.5 to 0.73
MIRROR_MARGIN = 0.15  # so that a symmetric gesture does not lose to its own mirror image


@dataclass(frozen=True)
class Gesture:
    """What defines one gesture."""

    examples: tuple[Example, ...] = ()
    mirror: Mirror = "auto"
    descriptions: tuple[Description, ...] = ()

    @property
    def held(self) -> bool:
        """Whether most of its examples are poses."""
        return 2 * sum(example.held for example in self.examples) > len(self.examples)


def closeness(network: Network, a: Vectors, b: Vectors) -> Vectors:
    """Embeddings compared, (len(a), len(b)): 1 when equal, 0 where unrelated gestures end.

    The handed stream alone is compared when either side has no hands. Otherwise it can still
    object, since one hand shape in another place is another gesture.
    """
    levels, first = network.config.thresholds, -network.streams[-1].dimensions
    whole = (a @ b.T - levels.whole) / (1 - levels.whole)
    path = unit(a[:, first:]) @ unit(b[:, first:]).T
    path_alone = (path - levels.handed) / (1 - levels.handed)
    with_hands = np.outer(a[:, :first].any(axis=1), b[:, :first].any(axis=1))
    return np.where(with_hands, np.minimum(whole, path + PATH_SLACK), path_alone)


def threshold(agreement: Vectors) -> Vectors:
    """The closeness that a query needs. Examples that agree well make their gesture strict."""
    return (STRICTNESS * agreement - LENIENCY).clip(min=0)


class Matcher:
    """The gestures that have examples, with their thresholds and what `mirror="auto"` means."""

    def __init__(
        self, network: Network, gestures: Mapping[str, Gesture], counter: Sequence[Example]
    ) -> None:
        self.network = network
        shown = {label: gesture for label, gesture in gestures.items() if gesture.examples}
        self.labels = list(shown)
        self.sizes = np.array([len(gesture.examples) for gesture in shown.values()], dtype=np.intp)
        self.starts = self.sizes.cumsum() - self.sizes
        self.owners = np.repeat(np.arange(len(shown)), self.sizes)
        self.views = self._stack([e for gesture in shown.values() for e in gesture.examples])
        self.counter = self._stack(counter)[:, 0]
        self.mirrors = np.array([g.mirror is True for g in shown.values()], dtype=bool)
        self.thresholds = threshold(self.agreement())
        if shown:
            free = np.array([g.mirror == "auto" and not _directed(g) for g in shown.values()])
            self.mirrors |= free & ~self._mirror_is_taken()
            self.thresholds = threshold(self.agreement())

    def scores(self, queries: Vectors) -> Vectors:
        """(queries, gestures), between 0 and 1."""
        if not self.labels:
            return np.zeros((len(queries), 0))
        accepted, mirrored = self._to_examples(queries)
        nearest = self._best(accepted)
        rival = np.where(self.mirrors, -np.inf, self._best(mirrored) - MIRROR_MARGIN)
        counter = self._nearest_counter_example(queries)
        # A nearer counter-example, or a mirror image that does not count, takes the query away.
        lead = nearest - np.maximum(rival, counter[:, None])
        margin = np.minimum(self._pooled(accepted) - self.thresholds, 3 * lead)
        return _score(margin)

    def not_countered(self, queries: Vectors) -> Vectors:
        """The most that each query may score by a description, given the counter-examples."""
        return _score(3 * (USUAL_AGREEMENT - self._nearest_counter_example(queries)))

    def agreement(self) -> Vectors:
        """How close each gesture's examples are to each other, drawn towards the usual if few."""
        totals = np.full(len(self.labels), USUAL_AGREEMENT)
        for gesture, (start, size) in enumerate(zip(self.starts, self.sizes, strict=True)):
            if size > 1:
                own = self.views[start : start + size]
                views = own.swapaxes(0, 1)[: 1 + self.mirrors[gesture]]
                pairs = np.max([closeness(self.network, own[:, 0], view) for view in views], axis=0)
                others = pairs[~np.eye(size, dtype=bool)].reshape(size, -1)
                totals[gesture] += (size - 1) * ((others.mean(1) + others.max(1)) / 2).mean()
        return totals / np.maximum(self.sizes, 1)

    def _nearest_counter_example(self, queries: Vectors) -> Vectors:
        return closeness(self.network, queries, self.counter).max(1, initial=-np.inf)

    def _to_examples(self, queries: Vectors) -> tuple[Vectors, Vectors]:
        """Closeness to each example in the views that count, and to its mirror image."""
        given, mirrored = (closeness(self.network, queries, self.views[:, v]) for v in range(2))
        return np.where(self.mirrors[self.owners], np.maximum(given, mirrored), given), mirrored

    def _best(self, to_examples: Vectors) -> Vectors:
        return np.maximum.reduceat(to_examples, self.starts, axis=1)

    def _pooled(self, to_examples: Vectors) -> Vectors:
        """The mean averages out noise, and the nearest allows for two ways to make a gesture."""
        mean = np.add.reduceat(to_examples, self.starts, axis=1) / self.sizes
        return (mean + self._best(to_examples)) / 2

    def _mirror_is_taken(self) -> NDArray[np.bool_]:
        """Whether each gesture's mirror image resembles another gesture or a counter-example."""
        images = self.views[:, 1]
        to_others = self._pooled(closeness(self.network, images, self.views[:, 0]))
        to_others[np.arange(len(images)), self.owners] = -np.inf
        to_counter = closeness(self.network, images, self.counter)
        nearest = np.hstack([to_others, to_counter]).max(axis=1)
        return np.add.reduceat(nearest, self.starts) / self.sizes > self.thresholds + SOFTNESS

    def _stack(self, examples: Sequence[Example]) -> Vectors:
        nothing = np.zeros((0, 2, self.network.dimensions), dtype=np.float32)
        return np.concatenate([nothing, *(example.vectors for example in examples)])


def _score(margin: Vectors) -> Vectors:
    return (1 + np.tanh(margin / SOFTNESS / 2)) / 2


def _directed(gesture: Gesture) -> bool:
    return 2 * sum(example.directed for example in gesture.examples) >= len(gesture.examples)
