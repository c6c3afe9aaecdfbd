"""One model's embeddings of labelled clips."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.fewshot.episodes import positions_by_group
from gesture2vec.fewshot.nearest import Vectors
from gesture2vec.segmentation.windows import Infer
from gesture2vec.skeleton import Sample

KINDS = ("A", "B", "C")


@dataclass(frozen=True)
class Embeddings:
    """One row a clip. An unknown signer is the empty string."""

    features: Vectors
    logits: Vectors
    names: NDArray[np.str_]
    labels: NDArray[np.str_]
    signers: NDArray[np.str_]

    def kind(self, letter: str) -> Vectors:
        """The thesis's embedding A (the pooled feature), B (the logits) or C (both)."""
        if letter == "C":
            return np.hstack([self.features, self.logits])
        return {"A": self.features, "B": self.logits}[letter]

    def __getitem__(self, rows: NDArray[np.intp]) -> "Embeddings":
        return Embeddings(**{name: column[rows] for name, column in vars(self).items()})

    def __len__(self) -> int:
        return len(self.labels)

    def save(self, path: Path) -> None:
        """Write a .npz file."""
        with replacing(path) as draft:
            np.savez(draft, **vars(self))

    @classmethod
    def load(cls, path: Path) -> "Embeddings":
        """Read what `save` wrote."""
        with np.load(path) as columns:
            return cls(**columns)


def embed_samples(infer: Infer, samples: Sequence[Sample]) -> Embeddings:
    """Embed labelled samples, one row each, with a network's `infer`."""
    if not samples or any(sample.label is None for sample in samples):
        raise InputError("few-shot scoring needs isolated clips, each with a label")
    features, logits = infer([sample.clip for sample in samples])
    if not (np.isfinite(features).all() and np.isfinite(logits).all()):
        raise InputError("the model gives NaN, so its training diverged; lower the learning rate")
    return Embeddings(
        features,
        logits,
        names=np.array([sample.name for sample in samples]),
        labels=np.array([sample.label for sample in samples]),
        signers=np.array([sample.signer or "" for sample in samples]),
    )


def few_positions(labels: ArrayLike, each: int, classes: int | None = None) -> NDArray[np.intp]:
    """A seeded choice of up to `each` clips a class, from up to `classes` classes, in order."""
    rng = np.random.default_rng(0)
    groups = positions_by_group(labels)
    chosen = [rng.permutation(groups[n])[:each] for n in rng.permutation(len(groups))[:classes]]
    return np.sort(np.concatenate(chosen)) if chosen else np.empty(0, np.intp)


def few_of_each(samples: Sequence[Sample], each: int) -> list[Sample]:
    """A seeded choice of up to `each` labelled samples a class."""
    labelled = [sample for sample in samples if sample.label is not None]
    return [labelled[n] for n in few_positions([str(s.label) for s in labelled], each)]
