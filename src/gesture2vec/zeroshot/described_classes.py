"""Our zero-shot method: name a clip among classes, of which some have words and no examples.

Clips and sentences meet in the facts that a text head measures. A description is compared with
a clip twice: by the head, which learnt from generated captions, and through a ridge regression
from the seen classes' descriptions to their mean facts. Seen classes are also judged by their
examples, and inner folds find the offset that makes seen and unseen classes compete fairly.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PositiveFloat, PositiveInt
from sklearn.covariance import shrunk_covariance
from sklearn.linear_model import Ridge

from gesture2vec.fewshot.nearest import squared_distances, unit
from gesture2vec.metrics.harmonic import harmonic_mean
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip, Sample
from gesture2vec.training.classifier import common_layout
from gesture2vec.zeroshot.sentences import embed_sentences
from gesture2vec.zeroshot.text_head import TextHeadSettings, train_text_head

Array = NDArray[np.floating]
OFFSETS = np.linspace(-3, 1, 41)


class DescribedSettings(Settings):
    """The text head, the weight of its evidence beside the ridge's cosine, and the inner folds."""

    text_head: TextHeadSettings = TextHeadSettings(captions=4000, epochs=30)
    evidence_weight: PositiveFloat = 0.3
    ridge: PositiveFloat = 0.3
    shrinkage: float = Field(default=0.3, gt=0, le=1, description="of the facts' covariance")
    inner_folds: PositiveInt = 16


@dataclass(frozen=True)
class Scores:
    """The method's parts, each (clips, classes). `examples` is 0 for a class that has none."""

    captions: Array
    ridge: Array
    examples: Array
    seen: NDArray[np.bool_]

    def total(self, offset: float) -> Array:
        return self.captions + self.ridge + self.examples + offset * self.seen


class DescribedClasses:
    """Learns from `samples` and from their own classes' `texts`, and from nothing else."""

    def __init__(
        self,
        samples: Sequence[Sample],
        texts: Mapping[str, Sequence[str]],
        settings: DescribedSettings,
    ) -> None:
        self.settings = settings
        self.head = train_text_head(samples, settings.text_head, layout=common_layout(samples))
        self.truth = self.head.measure([sample.clip for sample in samples]).numpy()
        self.labels = np.array([sample.label for sample in samples])
        self.offset = self._calibrate(samples, self._embed(texts))

    def scores(self, clips: Sequence[Clip], texts: Mapping[str, Sequence[str]]) -> Scores:
        """A column for each class of `texts`, which includes the seen ones."""
        everything = np.ones(len(self.labels), dtype=bool)
        return self._scores(everything, self.head.measure(clips).numpy(), self._embed(texts))

    def _embed(self, texts: Mapping[str, Sequence[str]]) -> dict[str, Array]:
        model = self.head.config.sentence_model
        return {label: embed_sentences(own, model) for label, own in texts.items()}

    def _scores(self, learnt: NDArray[np.bool_], truth: Array, words: dict[str, Array]) -> Scores:
        """Score the facts of clips, knowing only the `learnt` training clips."""
        known, labels = np.nan_to_num(self.truth[learnt]), self.labels[learnt]
        means = {c: known[labels == c].mean(0) for c in words if c in labels}
        facts, seen = np.nan_to_num(truth), np.array([label in means for label in words])
        stated = torch.stack([self.head.stated(own).mean(0) for own in words.values()])
        evidence = self.head.evidence(torch.from_numpy(truth), stated).numpy()
        examples = np.zeros_like(evidence)
        examples[:, seen] = self._closeness(facts, means, known - [means[c] for c in labels])
        ridge = self._resemblance(facts, means, words)
        return Scores(self.settings.evidence_weight * evidence, ridge, examples, seen)

    def _resemblance(self, facts: Array, means: dict[str, Array], words: dict[str, Array]) -> Array:
        """The cosine to the facts that each class's words lead one to expect."""
        centre = np.mean(list(means.values()), axis=0)
        sentences = np.concatenate([words[label] for label in means])
        targets = [means[label] - centre for label in means for _ in words[label]]
        ridge = Ridge(self.settings.ridge).fit(sentences, targets)
        expected = ridge.predict([own.mean(0) for own in words.values()])
        return unit(facts - centre) @ unit(expected).T

    def _closeness(self, facts: Array, means: dict[str, Array], deviations: Array) -> Array:
        """Minus the log of each seen class's squared Mahalanobis distance, from their mean."""
        covariance = deviations.T @ deviations / len(deviations) + 1e-4 * np.eye(facts.shape[1])
        precision = np.linalg.inv(shrunk_covariance(covariance, self.settings.shrinkage))
        whiten = np.linalg.cholesky(precision)
        distances = squared_distances(facts @ whiten, np.array(list(means.values())) @ whiten)
        logs = np.log(distances + 1e-6)
        return logs.mean(1, keepdims=True) - logs

    def _calibrate(self, samples: Sequence[Sample], words: dict[str, Array]) -> float:
        """The best offset when a quarter of the seen classes and of the people are held out."""
        rng = np.random.default_rng(self.settings.text_head.seed)
        people = np.array([sample.signer or sample.name for sample in samples])
        if len(set(people)) == 1:
            people = np.array([sample.name for sample in samples])
        right, was_seen = [], []
        for _ in range(self.settings.inner_folds):
            asked = _quarter(people, rng)
            learnt = ~asked & ~_quarter(self.labels, rng)
            if learnt.any():
                scores = self._scores(learnt, self.truth[asked], words)
                answers = [scores.total(offset).argmax(1) for offset in OFFSETS]
                right.append(np.array(list(words))[answers] == self.labels[asked])
                was_seen.append(np.isin(self.labels[asked], self.labels[learnt]))
        hits, seen = np.concatenate(right, axis=1), np.concatenate(was_seen)
        return float(OFFSETS[harmonic_mean(hits[:, seen].mean(1), hits[:, ~seen].mean(1)).argmax()])


def _quarter(groups: NDArray[np.str_], rng: np.random.Generator) -> NDArray[np.bool_]:
    names = np.unique(groups)
    return np.isin(groups, rng.choice(names, max(len(names) // 4, 1), replace=False))
