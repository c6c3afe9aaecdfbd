"""Seeded few-shot episodes: which clips are the examples, and which the queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gesture2vec.errors import InputError
from gesture2vec.metrics.accuracy import class_weights

Indices = NDArray[np.intp]
UNKNOWN = -1


@dataclass(frozen=True)
class Episode:
    """Positions of clips: `examples` (ways, shots) and `queries`, whose ways are `targets`."""

    examples: Indices
    queries: Indices
    targets: Indices

    @property
    def example_targets(self) -> Indices:
        """The way of each of `examples.ravel()`."""
        return np.repeat(np.arange(len(self.examples)), self.examples.shape[1])

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """Each query's share of the episode's accuracy, in which classes count equally."""
        return class_weights(self.targets)

    def fewer_queries(self, each: int) -> "Episode":
        """The episode with at most `each` queries a class."""
        rank = np.arange(len(self.targets)) - np.searchsorted(self.targets, self.targets)
        return Episode(self.examples, self.queries[rank < each], self.targets[rank < each])


@dataclass(frozen=True)
class Episodes:
    """Episodes of one shape, and what the corpus allowed.

    Attributes:
        classes: how many classes had enough clips to take part.
        signers_apart: whether a query's signer, where known, made none of its examples.
    """

    episodes: list[Episode]
    ways: int
    shots: int
    classes: int
    signers_apart: bool


class TooFewClips(InputError):
    """The corpus cannot give episodes with this many shots."""


def draw_episodes(
    labels: ArrayLike,
    signers: Iterable[str | None] | None = None,
    *,
    shots: int,
    ways: int = 13,
    count: int = 1000,
    queries: int = 20,
    seed: int = 0,
) -> Episodes:
    """Draw episodes of up to `ways` classes, with up to `queries` queries a class.

    An episode keeps one signer out of its examples, and its queries are the other clips of its
    classes whose signers made no example. A corpus whose signers cannot be kept apart, such as one
    person's, is drawn as if they were unknown.
    """
    classes = np.unique(np.asarray(labels), return_inverse=True)[1]
    unknown = np.full(len(classes), UNKNOWN)
    people = unknown if signers is None else _numbered(list(signers))
    pool = _Pool(classes, people, shots, ways)
    if pool.ways < 2:
        pool = _Pool(classes, unknown, shots, ways)
    if pool.ways < 2:
        raise TooFewClips(
            f"{shots}-shot scoring needs two classes with {shots + 1} clips each; add clips"
        )
    rng = np.random.default_rng([seed, shots])
    return Episodes(
        [pool.draw(rng).fewer_queries(queries) for _ in range(count)],
        ways=pool.ways,
        shots=shots,
        classes=len(pool.askable),
        signers_apart=any((pool.signers[clips] != UNKNOWN).any() for clips in pool.askable),
    )


def positions_by_group(groups: ArrayLike) -> list[Indices]:
    """The positions of each distinct value, in the values' sorted order."""
    _, numbers, sizes = np.unique(np.asarray(groups), return_inverse=True, return_counts=True)
    return np.split(np.argsort(numbers, kind="stable"), np.cumsum(sizes)[:-1]) if len(sizes) else []


def _numbered(signers: Sequence[str | None]) -> Indices:
    numbers = {name: n for n, name in enumerate(sorted({s for s in signers if s}))}
    return np.array([numbers[signer] if signer else UNKNOWN for signer in signers], dtype=np.intp)


class _Pool:
    """A corpus's clips by class and signer."""

    def __init__(self, classes: Indices, signers: Indices, shots: int, ways: int) -> None:
        self.classes, self.signers, self.shots = classes, signers, shots
        self.members = positions_by_group(classes)
        sizes = np.bincount(classes)
        # For each signer, the classes that have enough examples without that signer's clips.
        self.usable = {UNKNOWN: np.flatnonzero(sizes > shots)}
        for signer in np.unique(signers[signers != UNKNOWN]):
            own = np.bincount(classes[signers == signer], minlength=len(sizes))
            self.usable[signer] = np.flatnonzero(sizes - own >= shots)
        present = {signer: self.usable[signer] for signer in np.unique(signers)}
        self.ways = min(ways, max(map(len, present.values()), default=0))
        can_ask = np.zeros(len(classes), dtype=bool)
        for signer, usable in present.items():
            if len(usable) >= self.ways:
                can_ask |= (signers == signer) & np.isin(classes, usable)
        self.askable = [clips[can_ask[clips]] for clips in self.members if can_ask[clips].any()]
        if len(self.askable) < 2:
            self.ways = 0

    def draw(self, rng: np.random.Generator) -> Episode:
        # Starting from one query, in a class drawn evenly, leaves no episode without a query.
        first = rng.choice(self.askable[rng.integers(len(self.askable))])
        signer, own = self.signers[first], self.classes[first]
        usable = self.usable[signer]
        others = rng.choice(usable[usable != own], self.ways - 1, replace=False)
        ways = [rng.permutation(self.members[n]) for n in np.sort(np.append(others, own))]
        kept_back = (c == first if signer == UNKNOWN else self.signers[c] == signer for c in ways)
        examples = np.array(
            [c[~back][: self.shots] for c, back in zip(ways, kept_back, strict=True)]
        )
        clips = np.concatenate(ways)
        shown = self.signers[examples]
        free = ~np.isin(clips, examples) & ~np.isin(self.signers[clips], shown[shown != UNKNOWN])
        targets = np.repeat(np.arange(self.ways), [len(c) for c in ways])
        return Episode(examples, clips[free], targets[free])
