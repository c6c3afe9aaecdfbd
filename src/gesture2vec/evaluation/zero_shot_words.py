"""A text head on gestures that it knows from descriptions alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import comb

from gesture2vec.corpora.descriptions import read_descriptions
from gesture2vec.corpora.gestures import gesture_clips
from gesture2vec.errors import InputError
from gesture2vec.metrics.accuracy import Estimate
from gesture2vec.networks.text_head import TextHead
from gesture2vec.skeleton import Sample
from gesture2vec.zeroshot.sentences import embed_sentences


@dataclass(frozen=True)
class WordScores:
    """Classes weigh alike, and the interval is over classes, as each has one description.

    Attributes:
        accuracy: among the true description and `ways` - 1 others, averaged over every choice.
        accepted: how often a clip scores 0.5 or more with its own description.
        wrongly_accepted: how often it does with another class's.
    """

    ways: int
    accuracy: Estimate
    accepted: float
    wrongly_accepted: float
    by_class: dict[str, float]

    def summary(self) -> dict[str, float]:
        figures = {
            f"{self.ways}_way": self.accuracy.mean,
            "interval": self.accuracy.interval,
            "accepted": self.accepted,
            "wrongly_accepted": self.wrongly_accepted,
        }
        return {name: round(value, 4) for name, value in figures.items()}


def evaluate_text_head(
    head: TextHead, samples: Sequence[Sample], descriptions: Path, ways: int = 5
) -> WordScores:
    """Score the samples' gestures against each class's first sentence in a descriptions file."""
    described, samples = read_descriptions(descriptions).descriptions, gesture_clips(samples)
    labels = sorted({str(sample.label) for sample in samples})
    if missing := [label for label in labels if label not in described]:
        raise InputError(f"{descriptions}: class {missing[0]!r} is not described; describe it")
    if len(labels) < 2:
        raise InputError(f"{descriptions}: scoring needs clips of two classes or more")
    sentences = embed_sentences([described[c][0] for c in labels], head.config.sentence_model)
    scores = head.scores([sample.clip for sample in samples], sentences)
    own = np.array([[sample.label == label for label in labels] for sample in samples])
    ways, others = min(ways, len(labels)), len(labels) - 1
    beaten = (scores < scores[own][:, None]).sum(1)
    right = comb(beaten, ways - 1) / comb(others, ways - 1)
    means = own.T / own.sum(0)[:, None]
    return WordScores(
        ways,
        Estimate.of(means @ right),
        float(np.mean(means @ (scores[own] >= 0.5))),
        float(np.mean(means @ ((scores >= 0.5) & ~own).sum(1)) / others),
        dict(zip(labels, (means @ right).tolist(), strict=True)),
    )
