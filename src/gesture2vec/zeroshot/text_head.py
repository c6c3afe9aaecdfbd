"""Train a text head on descriptions generated from the clips themselves."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn import functional as F

from gesture2vec.corpora.gestures import gesture_clips
from gesture2vec.errors import InputError
from gesture2vec.networks.facts import measure_facts
from gesture2vec.networks.text_head import TextHead, TextHeadConfig
from gesture2vec.skeleton import Layout, Sample
from gesture2vec.skeleton.known import MEDIAPIPE_75, describe
from gesture2vec.training.loop import Task, TrainingSettings, fit
from gesture2vec.zeroshot.captions import Caption, caption
from gesture2vec.zeroshot.sentences import embed_sentences

RAREST, COMMONEST = 0.04, 0.9
WORDING_NOISE = 1.0  # stands in for the words that the generator does not know
STRAY_FACTS = 0.03  # so that words are also met in company that the corpus lacks


class TextHeadSettings(TrainingSettings):
    """The loop's settings, and the captions': every clip gets one, and more up to `captions`."""

    head: TextHeadConfig = TextHeadConfig()
    captions: PositiveInt = 12_000
    epochs: PositiveInt = 15
    batch: PositiveInt = 128
    learning_rate: PositiveFloat = 1e-2
    review_every: PositiveInt = 5


class Reading(Task):
    """Tell which facts a caption states."""

    sentences: Tensor
    stated: Tensor

    def __init__(self, head: TextHead, sentences: Tensor, captions: Sequence[Caption]) -> None:
        super().__init__()
        self.head, self.examples = head, len(captions)
        stated = [[fact in each.facts for fact in head.config.facts] for each in captions]
        self.register_buffer("sentences", sentences, persistent=False)
        self.register_buffer("stated", torch.tensor(stated).float(), persistent=False)

    def forward(self, batch: Tensor) -> Tensor:
        vectors = self.head.standardise(self.sentences[batch])
        logits = self.head.reader(vectors + WORDING_NOISE * torch.randn_like(vectors))
        return F.binary_cross_entropy_with_logits(logits, self.stated[batch])


def train_text_head(
    samples: Sequence[Sample],
    settings: TextHeadSettings | None = None,
    checkpoint: Path | None = None,
    layout: Layout = MEDIAPIPE_75,
) -> TextHead:
    """Train on labelled clips and labelled segments. The labels themselves are not read."""
    settings = settings or TextHeadSettings()
    if not (clips := [sample.clip for sample in gesture_clips(samples)]):
        raise InputError("a text head needs labelled clips or segments, and there are none")
    facts = measure_facts(clips, layout)
    truth = torch.stack(list(facts.values()), 1)
    base_rates = truth.nanmean(0).nan_to_num(0.2).clamp(RAREST, COMMONEST)
    captions = _captions(list(facts), truth.numpy(), base_rates.numpy(), settings)
    sentences = embed_sentences([each.text for each in captions], settings.head.sentence_model)

    torch.manual_seed(settings.seed)
    fitted = {
        "layout": describe(layout),
        "facts": tuple(facts),
        "sentence_dimensions": sentences.shape[1],
    }
    head = TextHead(settings.head.model_copy(update=fitted))
    head.base_rates = base_rates
    fit(Reading(head, torch.from_numpy(sentences), captions), settings, checkpoint)
    return head


def _captions(
    names: list[str], truth: np.ndarray, base_rates: np.ndarray, settings: TextHeadSettings
) -> list[Caption]:
    rng = np.random.default_rng(settings.seed)
    truth = np.resize(truth, (max(settings.captions, len(truth)), len(names)))
    # Most clips show hands alone, and words for places must be learnt all the same.
    chance = rng.random(truth.shape)
    holds = np.where(np.isnan(truth), chance < base_rates, truth > 0.5) | (chance < STRAY_FACTS)
    return [caption({names[i]: 1 / base_rates[i] for i in row.nonzero()[0]}, rng) for row in holds]
