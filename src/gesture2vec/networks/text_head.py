"""How well a clip fits a description.

A linear layer reads, from a sentence's vector, which facts the sentence states. The facts are
measured in the clip, and each stated one counts for or against it: the rarer, the more for.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PositiveInt
from torch import Tensor, nn

from gesture2vec.errors import InputError
from gesture2vec.networks.facts import measure_facts
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip, layout_of


class TextHeadConfig(Settings):
    """The sentence model, the facts that the head reads, and how it weighs them."""

    sentence_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    sentence_dimensions: PositiveInt = 384
    layout: str | dict[str, Any] = "mediapipe-75"
    facts: tuple[str, ...] = ()
    slip: float = Field(default=0.25, gt=0, lt=1, description="how often a stated fact is missed")
    margin: float = Field(default=0.7, description="the evidence, in nats, that scores 0.5")


class TextHead(nn.Module):
    """Needs no text model and no embedding network, only the sentences' vectors."""

    base_rates: Tensor

    def __init__(self, config: TextHeadConfig) -> None:
        super().__init__()
        self.config = config
        self.standardise = nn.BatchNorm1d(config.sentence_dimensions, affine=False)
        # A hidden layer reads generated captions better, and free wording worse.
        self.reader = nn.Linear(config.sentence_dimensions, len(config.facts))
        nn.init.constant_(self.reader.bias, -3)  # a sentence states few facts
        self.register_buffer("base_rates", torch.full((len(config.facts),), 0.5))

    @torch.no_grad()
    def stated(self, sentences: NDArray[np.floating]) -> Tensor:
        """The probability that each sentence states each fact, (sentences, facts)."""
        if sentences.shape[1:] != (self.config.sentence_dimensions,):
            raise InputError(
                f"sentence vectors of shape {sentences.shape} are not from "
                f"{self.config.sentence_model}; describe the gestures again"
            )
        vectors = torch.tensor(sentences, dtype=torch.float32)
        return self.reader(self.eval().standardise(vectors)).sigmoid()

    def scores(self, clips: Sequence[Clip], sentences: NDArray[np.floating]) -> NDArray[np.float32]:
        """(clips, sentences), from 0 to 1, where 0.5 and more is a fit."""
        if not len(clips):
            return np.empty((0, len(sentences)), dtype=np.float32)
        evidence = self.evidence(self.measure(clips), self.stated(sentences))
        return (evidence - self.config.margin).sigmoid().numpy()

    def measure(self, clips: Sequence[Clip]) -> Tensor:
        """How true each fact is of each clip, (clips, facts)."""
        facts = measure_facts(clips, layout_of(self.config.layout))
        return torch.stack([facts[name] for name in self.config.facts], 1)

    def evidence(self, truth: Tensor, stated: Tensor) -> Tensor:
        """The log-likelihood ratio of a described gesture to any gesture, (clips, sentences)."""
        # What the clip cannot show counts a little against it.
        likelihood = (truth / self.base_rates).nan_to_num(0.5)
        return (self.config.slip + (1 - self.config.slip) * likelihood).log() @ stated.T
